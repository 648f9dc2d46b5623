import { child, childrenIn } from "../../syntax_tree.ts";
import type { ImportedName, Node, Parameter } from "./file.ts";

export { child };

/** The text of a string literal that has no placeholder. */
export function stringValue(node: Node | undefined, text: string): string | undefined {
  if (node?.type !== "string") return undefined;
  return /^[ru]?("""|'''|["'])([^]*)\1$/i.exec(text.slice(node.start, node.end))?.[2];
}

/** `a.b.c` for a chain of names, and nothing for any other expression. */
export function dottedName(node: Node | undefined): string | undefined {
  if (node?.type === "named_expression") return node.children[0].name;
  if (node?.type !== "attribute") return node?.name || undefined;
  const object = dottedName(node.children[0]);
  return object && `${object}.${node.children[1]?.name}`;
}

/** The name that an expression ends in: `b` in `a.b`, and in `a.b[int]`. */
export function lastName(node: Node | undefined): Node | undefined {
  if (node?.type === "subscript") return lastName(node.children[0]);
  return node?.type === "attribute" ? node.children[1] : node?.name ? node : undefined;
}

/** The expression that a name stands for: the name itself, or `a.b` for its `b`. */
export function expressionOf(name: Node): Node {
  return name.parent?.type === "attribute" && name.parent.children[1] === name ? name.parent : name;
}

/** The operator between the first two operands. */
export function operatorOf({ children: [left, right] }: Node, text: string): string {
  return text.slice(left.end, right?.start).replace(/#.*|[\\()]/g, "").trim().replace(/\s+/g, " ");
}

/** What stands in the brackets of `a[b, c]`. */
export function subscriptsOf(node: Node): Node[] {
  return node.children.slice(1);
}

export function argumentsOf(call: Node): Node[] {
  const list = child(call, "arguments");
  return list?.type === "argument_list" ? list.children : list ? [list] : [];
}

/** The value of `name=…` among some arguments. */
export function keywordIn(args: Node[] | undefined, name: string): Node | undefined {
  return args?.find(({ type, children }) => type === "keyword_argument" && children[0].name === name)?.children[1];
}

export function basesOf(definition: Node): Node[] {
  return child(definition, "superclasses")?.children.filter(({ type }) => type !== "keyword_argument") ?? [];
}

/** The expressions after each `@` of a definition. */
export function decoratorsOf(statement: Node | undefined): Node[] {
  return statement?.children.flatMap(({ type, children }) => type === "decorator" ? children : []) ?? [];
}

/** `route` for `app.route("/")`, and for `app.route` as a decorator may have it. */
export function calledName(node: Node): string {
  return lastName(node.type === "call" ? node.children[0] : node)?.name ?? "";
}

/** The parameters of a `def` or a lambda. */
export function parametersOf(definition: Node): Parameter[] {
  const parameters: Parameter[] = [];
  let passing: Parameter["passing"] = "either";
  for (const item of child(definition, "parameters")?.children ?? []) {
    if (item.type === "positional_separator") { for (const parameter of parameters) parameter.passing = "position"; }
    const head = item.type.endsWith("_parameter") ? item.children[0] : item;
    const star = head.type === "list_splat" ? "*" : head.type === "dictionary_splat_pattern" ? "**" : undefined;
    const node = star ? head.children[0] : head;
    const [annotation, fallback] = [child(item, "type"), child(item, "value")];
    if (node?.name) parameters.push({ node, name: node.name, passing: star ?? passing, annotation, fallback });
    if (star || item.type === "keyword_separator") passing = "keyword";
  }
  return parameters;
}

/** Each name that an import statement binds, with what it stands for. */
export function importsIn(statement: Node, text: string): [name: Node, ImportedName][] {
  const source = child(statement, "module_name");
  const from = source && text.slice(source.start, source.end).replace(/[\s\\]/g, "");
  return statement.children.filter((item) => item !== source && item.type !== "ERROR").map((item) => {
    const [original, alias] = item.type === "aliased_import" ? item.children : [item];
    const written = dottedName(original) ?? "*";
    const what = from ? { module: from, member: written } : { module: written, bindsTop: !alias };
    let name = alias ?? original;
    while (name.type === "attribute") [name] = name.children;
    return [name, { kind: "import", ...what }];
  });
}

/** An `if` with its `elif` and `else` clauses, each with its test and its block. */
export function branchesOf(statement: Node): [test: Node | undefined, block: Node | undefined][] {
  return [statement, ...childrenIn(statement, "alternative")]
    .map((clause) => [child(clause, "condition"), child(clause, "consequence") ?? child(clause, "body")]);
}
