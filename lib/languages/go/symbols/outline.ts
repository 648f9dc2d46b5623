import type { CodeSymbol, SymbolKind } from "../../../protocol/symbols.ts";
import { fullName, isExported } from "../syntax/file.ts";
import type { Declared, Source } from "../types/program.ts";

function kindOf({ kind, term, file }: Declared): SymbolKind {
  if (kind === "function" || kind === "variable") return kind;
  if (kind === "method" || kind === "requirement") return "method";
  return kind === "field" ? "property" : file.terms[term][0] === "interface" ? "interface" : "type";
}

/** A file's symbols in source order. Type parameters and the members of types with no name are none. */
export function symbolsOf(file: Source): Map<Declared, CodeSymbol> {
  const named = file.declared.filter(({ container, name }) => container !== undefined && name !== "_");
  const counts = new Map<string, number>();
  const locals = new Set(file.declared.filter(({ local }) => local).map(fullName));
  named.sort((a, b) => a.position - b.position);
  return new Map(named.map((declared) => {
    const [name, { line, endLine, container = "" }] = [fullName(declared), declared];
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const isLocal = locals.has(name) || locals.has(container);
    if (isLocal) locals.add(name);
    return [declared, {
      file: file.path,
      name: count > 1 ? `${name}~${count}` : name,
      kind: kindOf(declared),
      line,
      endLine,
      exported: !isLocal && isExported(declared.name),
      ...isLocal && { local: true },
    }];
  }));
}
