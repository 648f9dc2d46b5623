import { Lines } from "../../../text/lines.ts";
import type { Declaration, Term, TermId, Use } from "./file.ts";
import type { Node } from "../../syntax_tree.ts";

/** Collects a file's terms, declarations and uses, and knows which local names are in scope on the way. */
export class Builder {
  readonly terms: Term[] = [];
  readonly declarations: Declaration[] = [];
  readonly uses: Use[] = [];
  readonly lines: Lines;
  /** The name of the top-level declaration that is being read. */
  enclosing = "";
  readonly #ids = new Map<string, TermId>();
  /** What each local name stands for and where it is declared, the innermost last. */
  readonly #locals = new Map<string, { term: TermId; position: number }[]>();
  #boundHere = new Set<string>();

  /** `onLocal` is told of each use of a local name, and where that is declared. No term keeps these places. */
  constructor(readonly text: string, private readonly onLocal?: (use: Node, declaredAt: number) => void) {
    this.lines = new Lines(text);
    this.term(["unknown"]);
  }

  textOf({ start, end }: Node): string {
    return this.text.slice(start, end);
  }

  term(term: Term): TermId {
    // Most terms are names, and joining is the slow part.
    const key = term[0] === "name" ? term[1] : term[0] === "select" ? `${term[1]}.${term[2]}` : `|${term.join("|")}`;
    const id = this.#ids.getOrInsert(key, this.terms.length);
    if (id === this.terms.length) this.terms.push(term);
    return id;
  }

  use(term: TermId, position: number, around?: TermId): TermId {
    const line = this.lines.numberAt(position);
    this.uses.push(around === undefined ? [term, position, line] : [term, position, line, around]);
    return term;
  }

  /** Returns the declaration's place. Its term is often set later, since it may mention the declaration. */
  declare(
    name: Node,
    whole: Node,
    rest: Omit<Declaration, "name" | "position" | "start" | "end" | "line" | "endLine">,
  ): number {
    const { start, end } = whole;
    const [line, endLine] = [this.lines.numberAt(name.start), this.lines.numberAt(Math.max(name.start, end - 1))];
    const place = { position: name.start, start, end, line, endLine };
    return this.declarations.push({ name: this.textOf(name), ...place, ...rest }) - 1;
  }

  /** A name that this scope already has stays what it was, as `err` does in a second `x, err :=`. */
  bind(node: Node, term: TermId): void {
    const name = this.textOf(node);
    if (this.#boundHere.has(name)) return;
    this.#locals.getOrInsert(name, []).push({ term, position: node.start });
    this.#boundHere.add(name);
  }

  local(name: string, node: Node): TermId | undefined {
    const local = this.#locals.get(name)?.at(-1);
    if (local) this.onLocal?.(node, local.position);
    return local?.term;
  }

  /** The names that `read` binds are forgotten when it returns. */
  scope<Result>(read: () => Result): Result {
    const outer = this.#boundHere;
    this.#boundHere = new Set();
    const result = read();
    for (const name of this.#boundHere) this.#locals.get(name)?.pop();
    this.#boundHere = outer;
    return result;
  }
}
