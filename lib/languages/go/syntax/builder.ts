import { Lines } from "../../../text/lines.ts";
import { type Declaration, type Term, type TermId, UNKNOWN_TERM, type Use } from "./file.ts";
import type { Node } from "../../syntax_tree.ts";

/** Equal terms have equal keys. To join a whole term is slow, so the common kinds are spelled out. */
function keyOf(term: Term): string {
  if (term[0] === "name") return term[1];
  if (term[0] === "select") return `${term[1]}.${term[2]}`;
  if (term[0] === "call") return `${term[1]}${term[3] ? "[" : "("}${term[2].length === 1 ? term[2][0] : term[2]}`;
  return term.length === 2 ? `${term[0]} ${term[1]}` : `|${term.join("|")}`;
}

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
  readonly #locals = new Map<string, { term: TermId; position: number; order: number }[]>();
  /** The local names in the order that they were bound. Those of the current scope start at `#scopeStart`. */
  readonly #bound: string[] = [];
  #scopeStart = 0;

  /** `onLocal` is told of each use of a local name, and where that is declared. No term keeps these places. */
  constructor(readonly text: string, private readonly onLocal?: (use: Node, declaredAt: number) => void) {
    this.lines = new Lines(text);
    this.term(["unknown"]);
  }

  textOf({ start, end }: Node): string {
    return this.text.slice(start, end);
  }

  term(term: Term): TermId {
    const id = this.#ids.getOrInsert(keyOf(term), this.terms.length);
    if (id === this.terms.length) this.terms.push(term);
    return id;
  }

  use(term: TermId, position: number, around: TermId = UNKNOWN_TERM): TermId {
    this.uses.push([term, position, this.lines.numberAt(position), around]);
    return term;
  }

  /** Returns the declaration's place. Its term is often set later, since it may mention the declaration. */
  declare(name: Node, { start, end }: Node, rest: Pick<Declaration, "kind" | "term"> & Partial<Declaration>): number {
    const [line, endLine] = [this.lines.numberAt(name.start), this.lines.numberAt(Math.max(name.start, end - 1))];
    const place = { position: name.start, start, end, line, endLine };
    return this.declarations.push({ name: this.textOf(name), ...place, ...rest }) - 1;
  }

  /** A name that this scope already has stays what it was, as `err` does in a second `x, err :=`. */
  bind(node: Node, term: TermId): void {
    const name = this.textOf(node);
    const locals = this.#locals.getOrInsert(name, []);
    if ((locals.at(-1)?.order ?? -1) >= this.#scopeStart) return;
    locals.push({ term, position: node.start, order: this.#bound.length });
    this.#bound.push(name);
  }

  local(name: string, node: Node): TermId | undefined {
    const local = this.#locals.get(name)?.at(-1);
    if (local) this.onLocal?.(node, local.position);
    return local?.term;
  }

  /** The names that `read` binds are forgotten when it returns. */
  scope<Result>(read: () => Result): Result {
    const outer = this.#scopeStart;
    this.#scopeStart = this.#bound.length;
    const result = read();
    for (const name of this.#bound.splice(this.#scopeStart)) this.#locals.get(name)?.pop();
    this.#scopeStart = outer;
    return result;
  }
}
