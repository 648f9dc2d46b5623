import { isExported } from "../syntax/file.ts";
import type { Checker } from "./checker.ts";
import { type Meaning, NOT_KNOWN, NOTHING, typeOf, valueOf } from "./meaning.ts";
import type { Imported, Source } from "./program.ts";
import { basic, NO_BINDINGS, UNKNOWN } from "./types.ts";

const BUILTIN: Meaning = { mode: "builtin", type: UNKNOWN, declared: NOTHING };
const ANY = typeOf({ kind: "interface", members: [], embeds: [], bindings: NO_BINDINGS });

const PREDECLARED = new Map<string, Meaning>([
  ...`bool string error int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr float32 float64 complex64
    complex128`.split(/\s+/).map((name): [string, Meaning] => [name, typeOf(basic(name))]),
  ...`append cap clear close complex copy delete imag len make max min new panic print println real recover`
    .split(" ").map((name): [string, Meaning] => [name, BUILTIN]),
  ["byte", typeOf(basic("uint8"))],
  ["rune", typeOf(basic("int32"))],
  ["nil", NOT_KNOWN],
  ["any", ANY],
  ["comparable", ANY],
]);

const unforeseen = new WeakMap<Source, Imported | undefined>();

/** What `package.name` means. */
export function qualified(checker: Checker, file: Source, imported: Imported, name: string): Meaning {
  const { scope, isOutside, spec: { path } } = imported;
  const found = scope?.find(name, file) ?? NOTHING;
  if (found.length > 0) return { ...checker.declared(found), imported };
  if (isOutside) return { ...valueOf({ kind: "outside", path, name, args: [] }), imported };
  return { ...NOT_KNOWN, imported, ...scope?.isWhole && { isMissing: true } };
}

/** What a name means that no function around it declares. */
export function unqualified(checker: Checker, file: Source, name: string): Meaning {
  const imported = file.qualifier(name);
  if (imported) return { mode: "package", type: UNKNOWN, declared: NOTHING, imported };
  const own = file.scope.find(name, file);
  if (own.length > 0) return checker.declared(own);
  const predeclared = PREDECLARED.get(name);
  if (predeclared) {
    const known = name === "error" ? file.program.outside("builtin")?.find(name, file) : undefined;
    return known ? checker.declared(known) : predeclared;
  }
  // The known parts of an outside package mention others of its names.
  if (file.isOutside) return typeOf({ kind: "outside", path: file.scope.folder, name, args: [] });
  const dotted = isExported(name) ? file.imports.filter(({ spec }) => spec.alias === ".") : [];
  const source = dotted.find(({ scope }) => scope?.declares(name)) ??
    dotted.find(({ scope, isOutside }) => isOutside || !scope);
  if (source) return qualified(checker, file, source, name);
  return file.scope.isWhole ? { ...NOT_KNOWN, isMissing: true } : NOT_KNOWN;
}

/** An outside package may have a name that its path does not show. This is the first import that no name matches. */
export function unforeseenImport(file: Source): Imported | undefined {
  return unforeseen.getOrInsertComputed(file, () => {
    const named = new Set(file.terms.flatMap((term) => term[0] === "name" ? file.qualifier(term[1]) ?? [] : []));
    return file.imports.find((imported) => !imported.spec.alias && !imported.scope && !named.has(imported));
  });
}
