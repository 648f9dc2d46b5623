import type { Place } from "../../../protocol/system.ts";
import type { Node, PythonFile } from "../syntax/file.ts";
import { isBinding, type Meaning } from "../types/names.ts";
import type { Program } from "../types/program.ts";

function nodeAt(root: Node, position: number): Node {
  const inner = root.children.find(({ start, end }) => start <= position && position < end);
  return inner ? nodeAt(inner, position) : root;
}

function meaningsAt(node: Node, file: PythonFile, program: Program): Meaning[] {
  if (node.flow) return program.meaningsOf(node);
  const own = file.bindings.find((binding) => binding.node === node);
  if (own) return program.names.follow(own, own.name);
  // What is left is the module's name in an import, or the name before `as`.
  const imports = file.bindings.filter((one) => one.kind === "import").filter(({ statement }) =>
    statement.start <= node.start && node.end <= statement.end
  );
  const aliased = imports.find(({ node: { parent } }) =>
    parent?.type === "aliased_import" && parent.start <= node.start && node.end <= parent.end
  );
  if (aliased) return program.names.follow(aliased, aliased.name);
  const named = imports.findLast((one) => one.node.start <= node.start) ?? imports[0];
  return named ? [program.names.moduleAt(file.path, named.module)] : [];
}

/** Where the name at a position is declared. A module is declared on its first line. */
export function definitionAt(path: string, position: number, program: Program): Place | undefined {
  const file = program.file(path);
  const node = file && nodeAt(file.scope.node, position);
  if (!file || !node?.name) return undefined;
  for (const meaning of meaningsAt(node, file, program)) {
    if (isBinding(meaning)) {
      const home = meaning.scope.file;
      if (home !== program.stubs) return { file: home.path, line: home.lines.numberAt(meaning.node.start) };
    } else if (meaning[0]?.kind === "module" && meaning[0].place.file) return { file: meaning[0].place.file, line: 1 };
  }
}
