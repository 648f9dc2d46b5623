import type { Callers, CodeSymbol } from "../../../protocol/symbols.ts";
import { byPlace } from "../../../protocol/system.ts";
import type { Compilation } from "../compiler/compilation.ts";
import { type Declared, declaredName } from "../syntax/recognise.ts";
import { DEFAULT } from "../../language.ts";
import { memberCaveats, syntaxCaveats } from "./caveats.ts";
import { addComponentMembers } from "./component_members.ts";
import { addComputedCalls, addImplementations, addLookalikes } from "./dispatch.ts";
import { markupSites } from "./markup.ts";
import { Mentions } from "./mentions.ts";
import { reachTest } from "./platforms.ts";
import { isFileLocal, unrelatedBundles } from "./scope.ts";
import { flowOf } from "./seeds.ts";
import type { ValueFlow } from "./value_flow.ts";
import { Untyped } from "./untyped.ts";
import { listed } from "../../../text/words.ts";

/** The names by which other files know the symbol itself. */
function publicWords({ holders }: ValueFlow, declared: Declared): string[] {
  const name = declaredName(declared.nodes[0]);
  const own = name && (declared.exported || !isFileLocal(name)) ? [name.text] : [];
  const held = holders.filter(({ files, word, access: { sure, depth, via } }) =>
    !files && sure && depth === 0 && (!via || word === name?.text)
  );
  return [...new Set([...own, ...held.map(({ word }) => word)])].filter((word) =>
    word !== DEFAULT && word !== "exports"
  );
}

/** Every use of a symbol in the repo. */
export async function callersOf(symbol: CodeSymbol, compilation: Compilation): Promise<Callers> {
  const [parsed, declared] = await compilation.declarationOf(symbol);
  const mentions = Mentions.in(compilation).without(unrelatedBundles(parsed, compilation));
  const name = declaredName(declared.nodes[0]);
  // Its name will be searched for, and the compiler can fetch those files while it answers the first questions.
  const [flow] = await Promise.all([
    flowOf(parsed, declared, compilation, mentions),
    name && !isFileLocal(name) && mentions.of(name.text),
  ]);
  if (name) await addImplementations(flow, name);
  await addComponentMembers(flow);
  const words = publicWords(flow, declared);
  const untyped = new Untyped(flow, declared);
  await Promise.all(words.map((word) => untyped.add(word)));
  if (name) await Promise.all([addLookalikes(flow, name.text), addComputedCalls(flow)]);

  const searched = new Set([symbol.file, ...words.flatMap((word) => mentions.filesWith(word))]);
  const sites = flow.findings.sites(true).filter(reachTest(symbol.file, compilation.workspace));
  return {
    symbol,
    sites,
    unresolved: [...flow.findings.sites(false), ...await markupSites(flow)].sort(byPlace),
    caveats: [
      ...await memberCaveats(flow, declared, sites.some(({ kind }) => kind !== "reference")),
      ...await syntaxCaveats([...searched], compilation),
      ...mentions.missed.size > 0
        ? [`Not searched, as minified code that does not import it: ${listed(mentions.missed)}.`]
        : [],
    ],
  };
}
