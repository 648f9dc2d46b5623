import type { Explorer } from "../explorer.ts";
import { mainParts } from "../map/mod.ts";
import { summariesOf } from "../notes/summaries.ts";
import { ancestorsOf } from "../protocol/paths.ts";
import { followedEnds, followedSymbol } from "../protocol/citations.ts";
import { traceKey } from "../protocol/flow.ts";
import type { Panel } from "../protocol/panel.ts";
import type { ExportData } from "../protocol/export.ts";
import type { Callers, Site } from "../protocol/symbols.ts";

export type Notes = Omit<ExportData, "workers">;

/** A version kept for review is not yet part of the notes, and a diff shows lines that were never cited. */
function published(panel: Panel): Panel {
  const citations = Object.entries(panel.citations).map(([key, state]) => [key, { ...state, diff: undefined }]);
  return { ...panel, kept: [], citations: Object.fromEntries(citations) };
}

function withoutSource(callers: Callers): Callers {
  const bare = (site: Site): Site => ({ ...site, snippet: "" });
  return { ...callers, sites: callers.sites.map(bare), unresolved: callers.unresolved.map(bare) };
}

/** What an export holds. It has no source but the cited lines: problems quote source, so they stay behind too. */
export async function collectNotes(
  { repo, graph, system, panels: saved, symbols }: Explorer,
): Promise<{ notes: Notes; skipped: string[] }> {
  const { index } = await graph.current();
  const { panels, problems } = await saved.current();
  const skipped = problems.map(({ message }) => message);
  const callers: Notes["callers"] = {};
  const traces: Notes["traces"] = {};
  for (const { blocks = [], citations, title } of panels.values()) {
    for (const block of blocks.filter((block) => block.type === "callers" || block.type === "trace")) {
      try {
        if (block.type === "callers") {
          const symbol = followedSymbol(block.symbol, citations);
          callers[symbol] = withoutSource(await symbols.callers(symbol, 1, system));
        } else {
          const ends = followedEnds(block, citations);
          traces[traceKey(ends)] = await symbols.trace(ends.from, ends.to, system);
        }
      } catch {
        const what = block.type === "callers" ? `callers of ${block.symbol}` : `trace from ${block.from}`;
        skipped.push(`Cannot draw the ${what} in "${title}"`);
      }
    }
  }
  const folders = new Set(index.graph.modules.flatMap(({ id, kind }) => kind === "asset" ? [] : ancestorsOf(id)));
  const notes = {
    name: repo.name,
    graph: { ...index.graph, problems: [] },
    system: await system.currentOrNone(),
    summaries: summariesOf(repo, index, [...folders.union(new Set(mainParts(index)))]),
    panels: [...panels.values()].map(published),
    callers,
    traces,
  };
  // The text of a panel or of a fault may spell out where the repo is on this machine.
  const root = JSON.stringify(repo.root).slice(1, -1);
  const portable = JSON.stringify(notes).replace(new RegExp(`(?<![\\w.-])${RegExp.escape(root)}(/|\\\\\\\\)`, "g"), "");
  return { notes: JSON.parse(portable), skipped };
}
