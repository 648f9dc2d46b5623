import { createHash } from "node:crypto";
import { type LiveGraph } from "../lib/graph/mod.ts";
import { isComponent } from "../lib/languages/javascript/embedded.ts";
import { compareText } from "../lib/text/words.ts";
import type { CodeSymbol } from "../lib/protocol/symbols.ts";
import type { Symbols } from "../lib/symbols/mod.ts";

/** Functions, methods and classes of a repo's source modules. The same seed draws the same ones. */
export async function drawSymbols(
  graph: LiveGraph,
  symbols: Symbols,
  amount: number,
  seed: string,
): Promise<CodeSymbol[]> {
  const { modules } = (await graph.current()).graph;
  const sources = modules.filter(({ id, role, language }) =>
    role === "source" && language === "javascript" && !isComponent(id)
  );
  const all: CodeSymbol[] = [];
  for (const { id } of sources) all.push(...(await symbols.outline(id)).symbols);
  return all.filter(({ kind, name }) =>
    ["function", "method", "class"].includes(kind) && !name.endsWith(".constructor")
  )
    .map((symbol) => ({
      symbol,
      lot: createHash("sha1").update(`${seed} ${symbol.file}#${symbol.name}`).digest("hex"),
    }))
    .sort((a, b) => compareText(a.lot, b.lot)).slice(0, amount).map(({ symbol }) => symbol);
}
