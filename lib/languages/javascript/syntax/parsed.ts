import * as ast from "tsnative/ast";
import { clip } from "../../../text/words.ts";
import type { CodeSymbol, Site, SiteKind } from "../../../protocol/symbols.ts";
import { declarationsOf } from "./declarations.ts";
import { Lines } from "../../../text/lines.ts";
import { type Generated, OriginalLines } from "../markup/generated.ts";
import type { Markup } from "../markup/mod.ts";
import { nameNodeOf, walk } from "./nodes.ts";
import type { Declared } from "./recognise.ts";

/** A module's syntax tree, and how its nodes read in an answer. */
export class Parsed {
  readonly lines: Lines | OriginalLines;
  readonly #generated?: Generated;
  readonly #text: string;
  #declarations?: Declared[];
  #byNode?: Map<ast.Node, Declared>;

  /** `text` is the file as it is saved. The tree may leave parts of it out, and go on with code for its markup. */
  constructor(readonly file: string, readonly source: ast.SourceFile, { text, generated }: Markup & { text: string }) {
    this.#generated = generated;
    this.#text = text;
    this.lines = generated ? new OriginalLines(generated) : new Lines(text);
  }

  /** Without those that only the code for its markup needs, whose names start with `$`. */
  get declarations(): Declared[] {
    this.#declarations ??= declarationsOf(this.source).filter(({ name, nodes }) =>
      !(name.startsWith("$") && this.isGlue(nodes[0]))
    );
    return this.#declarations;
  }

  /** Whether the parser had to guess. A fault in a JSDoc type does not count. */
  get hasSyntaxError(): boolean {
    const { JSDoc, ThisNodeHasError, ThisNodeOrAnySubNodesHasError } = ast.NodeFlags;
    const holdsError = ({ flags }: ast.Node): boolean =>
      (flags & ThisNodeOrAnySubNodesHasError) > 0 && !(flags & JSDoc);
    return holdsError(this.source) && walk(this.source, holdsError).some(({ flags }) => flags & ThisNodeHasError);
  }

  /** Whether a node stands for nothing in the file, as it was only written to hold the code for markup together. */
  isGlue(node: ast.Node): boolean {
    return this.#generated?.isGlue(node.getStart()) ?? false;
  }

  declaredBy(node: ast.Node): Declared | undefined {
    this.#byNode ??= new Map(this.declarations.flatMap((declared) => declared.nodes.map((own) => [own, declared])));
    return this.#byNode.get(node);
  }

  /** What to call a declaration: the symbol's full name if it is one. */
  label(declaration: ast.Node): string | undefined {
    return this.declaredBy(declaration)?.name ?? nameNodeOf(declaration)?.text;
  }

  /** The innermost symbol that holds a node. */
  enclosing(node: ast.Node): Declared | undefined {
    const holder = ast.findAncestor(node, (around) => this.declaredBy(around) !== undefined);
    return holder && this.declaredBy(holder);
  }

  symbol({ name, kind, nodes, exported, local }: Declared): CodeSymbol {
    const [line, endLine] = [
      this.lines.numberAt(nodes[0].getStart()),
      this.lines.numberAt(Math.max(...nodes.map(({ end }) => end))),
    ];
    return { file: this.file, name, kind, line, endLine, exported, ...local && { local } };
  }

  site(node: ast.Node, kind: SiteKind): Site {
    const enclosing = this.enclosing(node)?.name;
    return { file: this.file, kind, ...this.lines.place(node.getStart()), ...enclosing && { enclosing } };
  }

  /** A node's text on one line. */
  quote(node: ast.Node, most: number): string {
    const text = node.pos < (this.#generated?.offset ?? Infinity) ? this.#text : this.source.text;
    return clip(text.slice(node.getStart(), node.end).replace(/\s+/g, " "), most);
  }
}
