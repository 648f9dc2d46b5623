import type { ExportFingerprint } from "../../../protocol/symbols.ts";
import { hashOf } from "../../../repo/mod.ts";
import { isInit } from "../imports/modules.ts";
import type { Binding, Node, PythonFile } from "../syntax/file.ts";
import { isAssignedElsewhere } from "../syntax/symbols.ts";
import { child } from "../syntax/nodes.ts";
import { importUsesOf } from "./summary.ts";

const STRING = /^(\w*)("""|'''|["'])([^]*)\2$/;

function isDocstring({ type, parent }: Node): boolean {
  return type === "string" && parent?.type === "block";
}

/** What a node adds to the meaning of its children: its keywords and operators, or its text. */
function tokenOf(node: Node, text: string): string {
  if (node.type === "string") return text.slice(node.start, node.end).replace(STRING, "$1 $3").replaceAll("\r", "");
  const ends = [node.start, ...node.children.flatMap(({ start, end }) => [start, end]), node.end];
  const gaps = ends.flatMap((start, at) => at % 2 === 0 ? [text.slice(start, ends[at + 1])] : []);
  return `${node.type} ${gaps.join("\n").replace(/#.*|[\s\\(),;]/g, "")}`;
}

/** Comments, docstrings, layout, quotes and spare brackets do not count. */
function fingerprint(roots: Node[], leftOut: Set<Node>, text: string): string {
  const tokens: string[] = [];
  const open = roots.toReversed();
  for (let node = open.pop(); node; node = open.pop()) {
    const children = node.type === "string"
      ? []
      : node.children.filter((one) => !leftOut.has(one) && !isDocstring(one));
    tokens.push(`${tokenOf(node, text)} ${children.length}`);
    for (const inner of children.reverse()) open.push(inner);
  }
  return hashOf(tokens.join("\n"));
}

/** The part of a declaration that its users cannot see. */
function bodyOf(binding: Binding): Node[] {
  const body = binding.kind === "function" || binding.kind === "class"
    ? child(binding.body.node, "body")
    : child(binding.statement, "right");
  return body && binding.kind !== "typeAlias" ? [body] : [];
}

/** Each name that a module offers and each public member, with hashes that tell a changed signature from a changed body. */
export function fingerprintsOf(file: PythonFile): ExportFingerprint[] {
  const listed = [...file.symbols].filter(([symbol, [{ scope, statement }]]) =>
    scope.kind === "module" || (symbol.exported && file.declared.get(statement) === symbol)
  );
  const declarations = listed.flatMap(([, bindings]) => bindings).filter((one) => !isAssignedElsewhere(one));
  const separate = new Set(declarations.map(({ statement }) => statement));
  const own = listed.map(([{ name, kind, line }, all]): ExportFingerprint => {
    const bindings = all.filter((one) => !isAssignedElsewhere(one));
    const bodies = bindings.flatMap(bodyOf);
    const signature = fingerprint(bindings.map(({ statement }) => statement), new Set(bodies), file.text);
    return { name, kind, line, signature, body: fingerprint(bodies, separate, file.text) };
  });
  const passed = importUsesOf(file).flatMap(({ reexports, line, specifier: body }) =>
    reexports.filter(({ as }) => as !== "*" && (isInit(file.path) || file.all?.names.has(as)))
      .map(({ name, as }): ExportFingerprint => ({ name: as, kind: "reexport", line, signature: name, body }))
  );
  return [...own, ...passed];
}
