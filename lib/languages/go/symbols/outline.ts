import type { CodeSymbol, SymbolKind } from "../../../protocol/symbols.ts";
import { type Declaration, type GoFile, isExported } from "../syntax/file.ts";

/** `Type.method`, or a plain name. */
export function fullName({ container, name }: Declaration): string {
  return container ? `${container}.${name}` : name;
}

function kindOf({ kind, term }: Declaration, { terms }: GoFile): SymbolKind {
  if (kind === "function" || kind === "variable") return kind;
  if (kind === "method" || kind === "requirement") return "method";
  return kind === "field" ? "property" : terms[term][0] === "interface" ? "interface" : "type";
}

/** A file's symbols in source order, each with its place in `declarations`. */
export function symbolsOf(file: string, syntax: GoFile): Map<number, CodeSymbol> {
  const named = [...syntax.declarations.entries()].filter(([, { container, name }]) =>
    container !== undefined && name !== "_"
  )
    .sort(([, a], [, b]) => a.position - b.position);
  const counts = new Map<string, number>();
  const locals = new Set(syntax.declarations.filter(({ local }) => local).map(fullName));
  return new Map(named.map(([place, declaration]) => {
    const [name, { line, endLine, container = "" }] = [fullName(declaration), declaration];
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const isLocal = locals.has(name) || locals.has(container);
    if (isLocal) locals.add(name);
    return [place, {
      file,
      name: count > 1 ? `${name}~${count}` : name,
      kind: kindOf(declaration, syntax),
      line,
      endLine,
      exported: !isLocal && isExported(declaration.name),
      ...isLocal && { local: true },
    }];
  }));
}
