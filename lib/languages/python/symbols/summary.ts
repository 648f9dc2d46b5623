import { EVERYTHING, type Import, type ImportUse, type Summary } from "../../language.ts";
import { isInit, submoduleOf } from "../imports/modules.ts";
import type { Binding, ImportedName, Node, PythonFile } from "../syntax/file.ts";
import { isDunder, isRegistered } from "../syntax/symbols.ts";
import { child, expressionOf } from "../syntax/nodes.ts";

/** The names that are read on their own, and not after a dot. */
function readsOf(file: PythonFile, name: string): Node[] {
  return file.uses.get(name)?.filter((use) => expressionOf(use) === use) ?? [];
}

/** What is taken from a module that is read by a chain of names: the next name, or everything. */
function takenFrom(reads: Node[], chain: string[]): string[] {
  return reads.flatMap((read) => {
    let node = read;
    for (const name of chain) {
      if (node.parent?.type !== "attribute" || node.parent.children[1]?.name !== name) return [];
      node = node.parent;
    }
    return [node.parent?.type === "attribute" ? node.parent.children[1]?.name : EVERYTHING];
  });
}

/** The names that only a star import can have brought. */
function freeNames(file: PythonFile): string[] {
  const local = new Set(file.bindings.filter(({ scope }) => scope.kind === "module").map(({ name }) => name));
  return [...file.uses.keys()].filter((name) =>
    !local.has(name) && readsOf(file, name).some(({ scope }) => !scope?.bindings.has(name) || scope.kind === "class")
  );
}

/**
 * One file's syntax cannot tell whether `from a import b` takes a name or a module, so both readings are given. The
 * graph has a target for the true one only.
 */
function usesOf(binding: Binding & ImportedName, file: PythonFile): Omit<ImportUse, "line" | "snippet" | "typeOnly">[] {
  const { name, module, member, bindsTop, scope } = binding;
  if (member === EVERYTHING) {
    return [{ specifier: module, uses: freeNames(file), reexports: [{ name: EVERYTHING, as: EVERYTHING }] }];
  }
  const reads = readsOf(file, name);
  const isOffered = scope.kind === "module" && (isInit(file.path) || file.all?.names.has(name) || reads.length === 0);
  if (!member) {
    return [{ specifier: module, uses: takenFrom(reads, bindsTop ? module.split(".").slice(1) : []), reexports: [] }];
  }
  return [
    {
      specifier: module,
      uses: reads.length > 0 || !isOffered ? [member] : [],
      reexports: isOffered ? [{ name: member, as: name }] : [],
    },
    { specifier: submoduleOf(module, member), uses: isOffered ? [EVERYTHING] : takenFrom(reads, []), reexports: [] },
  ];
}

export function importUsesOf(file: PythonFile, links: Import[] = []): ImportUse[] {
  const typeOnly = new Set(links.filter(({ kind }) => kind === "type").map(({ line }) => line));
  const merged = new Map<string, ImportUse>();
  for (const binding of file.bindings) {
    if (binding.kind !== "import") continue;
    const place = file.lines.place(binding.statement.start);
    for (const { specifier, uses, reexports } of usesOf(binding, file)) {
      const blank = { specifier, ...place, typeOnly: typeOnly.has(place.line), uses: [], reexports: [] };
      const known = merged.getOrInsert(`${place.line} ${specifier}`, blank);
      known.uses = [...new Set([...known.uses, ...uses])];
      known.reexports.push(...reexports);
    }
  }
  return [...merged.values()];
}

export function summaryOf(file: PythonFile, links: Import[]): Summary {
  const top = [...file.symbols].filter(([, [{ scope }]]) => scope.kind === "module");
  // Python has no word for "not exported", so only a function or class that its own file has no use for can be unused.
  const isUsedHere = ([first]: Binding[]): boolean =>
    (first.kind !== "function" && first.kind !== "class") || isRegistered(first.body) || isDunder(first.name) ||
    file.uses.has(first.name) || (first.kind === "class" && child(first.body.node, "superclasses") !== undefined);
  return {
    symbols: [...file.symbols.keys()].sort((a, b) => a.line - b.line),
    exports: new Map(top.map(([symbol, [{ name }]]) => [name, symbol.name])),
    imports: importUsesOf(file, links),
    usedImplicitly: top.filter(([, bindings]) => isUsedHere(bindings)).map(([{ name }]) => name),
  };
}
