import { useComputed } from "@preact/signals";
import { isRouteName } from "../../lib/protocol/system.ts";
import type { Answer } from "../state/answer.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { parseQuery } from "./query.ts";
import { LOOSE_RANK, searcher } from "./ranking.ts";
import { candidatesOf, rankDoc, rankSymbol, type Result, textRows } from "./results.tsx";

/** Loose matches only fill up a short list. Close ones are all listed, up to a limit. */
const FEW_RESULTS = 12;
const MOST_RESULTS = 100;
const CLOSE_RANK = 3;
const SHORTEST_TEXT = 3;
const LONGEST_NAME = 300;
const FEW_LINES = 5;

interface Results {
  best: Result[];
  /** Whether close matches were left out. */
  more: boolean;
  /** The files whose text matches. */
  lit: string[];
  /** Why the text could not be searched. */
  error?: string;
  /** Whether a result may still arrive that would come first. */
  waiting: boolean;
  /** Whether the first result is so close that no symbol is likely to beat it. */
  settled: boolean;
}

/** The files, folders, panels, symbols and lines that match. Nothing is prepared until the search is `active`. */
export function useResults(typed: string, active: boolean): Results {
  const app = useApp();
  const prepared = useComputed(() => searcher(candidatesOf(app)));
  const search = active ? prepared.value : undefined;
  const index = app.graph.index.value;
  const { text, symbol, lines } = parseQuery(typed, index);
  const name = symbol ?? (lines || text.includes("/") || text.length < 2 ? undefined : text);
  const asks = app.backend.live && name !== undefined && name.length <= LONGEST_NAME;
  const inOneFile = symbol !== undefined && index?.module(text) !== undefined;
  const outline = useAnswer("outline", asks && inOneFile ? { path: text } : undefined);
  const anywhere = useAnswer("searchSymbols", asks && !inOneFile ? { query: name } : undefined);
  const query = typed.trim();
  const asksText = app.backend.live && query.length >= SHORTEST_TEXT && query.length <= LONGEST_NAME;
  const inText = useAnswer("searchText", asksText ? { query } : undefined);
  const docs = useAnswer("searchDocs", asksText ? { query } : undefined);

  const has = (whole: string, part: string): boolean => whole.toLowerCase().includes(part.toLowerCase());
  const symbols = outline.value?.symbols.filter((each) => has(each.name, symbol ?? "")) ??
    anywhere.value?.filter(({ file }) => symbol === undefined || has(file, text)) ?? [];
  const paths = search && text !== "" && !(asks && symbol !== undefined) ? search(text, MOST_RESULTS + 1) : [];
  const ranked = [
    ...paths.filter(([{ isFolder, panel, route }]) => !lines || !(isFolder || panel || route)),
    ...symbols.map((each) => rankSymbol(each, name ?? "")),
    ...(docs.value ?? []).map(rankDoc),
  ].sort((a, b) => a[1] - b[1]);
  const close = ranked.filter(([, rank]) => rank <= CLOSE_RANK).length;
  const answer = inOneFile ? outline : anywhere;
  const { named = [], loose = [] } = Object.groupBy(
    ranked.slice(0, Math.min(MOST_RESULTS, Math.max(FEW_RESULTS, close))).map(([result, rank]) => ({
      ...result,
      lines,
      rank,
    })),
    ({ rank }) => rank < LOOSE_RANK ? "named" : "loose",
  );
  const isPending = ({ value, error }: Answer<unknown>): boolean => !value && !error;
  const awaitsRoutes = isRouteName(query) && !app.graph.system.value;
  return {
    best: [...named, ...textRows(inText.value, named.length < FEW_RESULTS ? FEW_LINES : 0), ...loose],
    lit: inText.value?.files.map(({ file }) => file) ?? [],
    error: inText.error,
    more: close > MOST_RESULTS,
    waiting: !index || awaitsRoutes || (asks && isPending(answer)) ||
      (asksText && named.length === 0 && [inText, docs].some(isPending)),
    settled: close > 0,
  };
}
