// It is installed under another name because dependency-cruiser loads any `svelte` that it finds, at every scan.
import { parse } from "svelte-parser/compiler";
import { type Generated, isIdentifier } from "./generated.ts";

/** The contents of scripts and styles, which may be in a language that only a preprocessor reads. */
const NOT_MARKUP = /^([ \t]*<(script|style)(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'>])*>)([^]*?)(?=<\/\2\s*>)/gm;

interface Span {
  start: number;
  end: number;
}

interface Fragment {
  nodes: Node[];
}

type Part = "expression" | "test" | "key" | "tag" | "context" | "error" | "declaration";
type Branch = "fragment" | "consequent" | "alternate" | "body" | "fallback" | "pending" | "then" | "catch";

/** What we read of Svelte's nodes. Its own types only load under its own name. */
interface Node extends Span, Partial<Record<Part, Span | null>>, Partial<Record<Branch, Fragment | null>> {
  type: string;
  name?: string;
  index?: string;
  parameters?: Span[];
  attributes?: Node[];
  /** An attribute's parts, or the pattern of an `await` block. */
  value?: true | Node | Node[] | null;
}

class MarkupWriter {
  constructor(private code: Generated) {}

  fragment(fragment: Fragment | null | undefined): void {
    this.code.write("{");
    for (const node of fragment?.nodes ?? []) this.#node(node);
    this.code.write("}");
  }

  #node(node: Node): void {
    const { type, name = "", start, expression } = node;
    const values = node.value === true ? [] : [node.value ?? []].flat();
    switch (type) {
      case "Text":
      case "LetDirective":
        return;
      case "ConstTag":
      case "DeclarationTag":
        return void this.#copy(node.declaration).write(";");
      case "EachBlock":
        this.code.write("for (const ");
        this.#copy(node.context, "$item").write(" of (");
        this.#copy(expression).write(`)) { const ${node.index ?? "$index"} = 0;`);
        this.#statement(node.key);
        this.fragment(node.body);
        this.code.write("}");
        return this.fragment(node.fallback);
      case "AwaitBlock":
        this.code.write("{ const ");
        this.#copy(values[0], "$value").write(" = await (");
        this.#copy(expression).write(");");
        this.fragment(node.then);
        this.code.write("}");
        this.#function(node.error ? [node.error] : [], node.catch);
        return this.fragment(node.pending);
      case "SnippetBlock":
        this.code.write("const ");
        this.#copy(expression).write(" = ");
        return this.#function(node.parameters ?? [], node.body);
      case "Component":
        this.code.render(name, start + 1).write(";");
        break;
      case "SvelteComponent":
        if (expression) {
          this.code.render(this.code.source.slice(expression.start, expression.end), expression.start).write(";");
        }
        break;
      case "UseDirective":
      case "TransitionDirective":
      case "AnimateDirective":
        // Svelte calls the function that such a directive names, with arguments of its own.
        if (name.split(".").every(isIdentifier)) {
          this.code.write("(").quote(name, this.code.source.indexOf(":", start) + 1).write(" as any)();");
        }
    }
    for (const part of [type === "SvelteComponent" ? null : expression, node.test, node.tag]) this.#statement(part);
    for (const child of [...values, ...node.attributes ?? []]) this.#node(child);
    const lets = node.attributes?.filter(({ type }) => type === "LetDirective")
      .map((one) => one.expression ?? { start: one.start + "let:".length, end: one.end }) ?? [];
    if (lets.length > 0) return this.#function(lets, node.fragment);
    for (const branch of [node.fragment, node.consequent, node.alternate]) if (branch) this.fragment(branch);
  }

  #function(parameters: Span[], body: Fragment | null | undefined): void {
    this.code.write("async (");
    for (const parameter of parameters) this.#copy(parameter).write(",");
    this.code.write(") => ");
    this.fragment(body);
    this.code.write(";");
  }

  #statement(expression: Span | null | undefined): void {
    if (expression) this.code.write("[").copy(expression.start, expression.end).write("];");
  }

  #copy(span: Span | null | undefined, otherwise = ""): Generated {
    return span ? this.code.copy(span.start, span.end) : this.code.write(otherwise);
  }
}

/** Writes the statements that a Svelte file's markup stands for. */
export function writeTemplate(code: Generated): void {
  // The parser drops a byte order mark, which would move every offset.
  const source = code.source.replace(/^\uFEFF/, " ");
  const markup = source.replace(NOT_MARKUP, (all, opening: string) => opening.padEnd(all.length));
  new MarkupWriter(code).fragment(parse(markup, { modern: true }).fragment);
}
