import type { Callers, CodeSymbol, Site } from "../../../protocol/symbols.ts";
import type { Compilation } from "../compiler/compilation.ts";
import { type Declared, declaredName } from "../syntax/recognise.ts";
import { DEFAULT } from "../syntax/exports.ts";
import { memberCaveats, strayCaveats, syntaxCaveats, unreadCaveats } from "./caveats.ts";
import { addComputedCalls, addImplementations, addLookalikes } from "./dispatch.ts";
import { byPlace } from "./findings.ts";
import { markupSites } from "./markup.ts";
import { Meanings } from "./meanings.ts";
import { isFileLocal } from "./scope.ts";
import { traceOf } from "./seeds.ts";
import type { Trace } from "./value_flow.ts";
import { Untyped } from "./untyped.ts";

/** The names by which other files know the symbol itself. */
function publicWords({ holders }: Trace, declared: Declared): string[] {
  const name = declaredName(declared.nodes[0]);
  const own = name && (declared.exported || !isFileLocal(name)) ? [name.text] : [];
  const held = holders.filter(({ files, word, route: { sure, depth, via } }) =>
    !files && sure && depth === 0 && (!via || word === name?.text)
  );
  return [...new Set([...own, ...held.map(({ word }) => word)])].filter((word) =>
    word !== DEFAULT && word !== "exports"
  );
}

/** Every use of a symbol in the repo. */
export async function callersOf(symbol: CodeSymbol, compilation: Compilation): Promise<Callers> {
  const [parsed, declared] = await compilation.declarationOf(symbol);
  const trace = await traceOf(parsed, declared, compilation, new Meanings(compilation.checker));
  const name = declaredName(declared.nodes[0]);
  if (name) await addImplementations(trace, name);
  const words = publicWords(trace, declared);
  const untyped = new Untyped(trace, declared);
  await Promise.all(words.map((word) => untyped.add(word)));
  if (name) await Promise.all([addLookalikes(trace, name.text), addComputedCalls(trace)]);

  const searched = new Set([symbol.file, ...words.flatMap((word) => compilation.filesWith(word))]);
  const withRole = (site: Site): Site =>
    compilation.workspace.index.module(site.file)?.role === "test" ? { ...site, inTest: true } : site;
  const sites = trace.findings.sites(true).map(withRole);
  return {
    symbol,
    sites,
    unresolved: [...trace.findings.sites(false), ...await markupSites(trace)].sort(byPlace).map(withRole),
    caveats: [
      ...await memberCaveats(trace, declared, sites.some(({ kind }) => kind !== "reference")),
      ...await syntaxCaveats([...searched], compilation),
      ...strayCaveats([symbol.file], compilation.workspace),
      ...unreadCaveats(compilation.workspace),
    ],
  };
}
