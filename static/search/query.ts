import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { splitSymbol } from "../../lib/protocol/subject.ts";
import { isRouteName } from "../../lib/protocol/system.ts";

/** What was typed into the search, taken apart. */
export interface Query {
  /** What to look for among paths and titles. It is empty for `#NAME`. */
  text: string;
  /** From `FILE#NAME`. */
  symbol?: string;
  /** From `FILE:10`, `FILE:10:5`, `FILE:10-20` or `FILE#L10-L20`. */
  lines?: { start: number; end: number };
}

const LINES = /^(.+?)(?::|#L)([1-9]\d*)(?:-L?([1-9]\d*)|:\d+)?:?$/;

/** An absolute path, also one from another machine's checkout, as its longest ending that the repo has. */
function relative(typed: string, index: GraphIndex | undefined): string {
  if (index?.has(typed)) return typed;
  const path = typed.replaceAll("\\", "/").replace(/^(\.\/|file:\/\/)/, "");
  if (!/^(\/|[a-z]:\/)/i.test(path)) return path;
  const steps = path.split("/").filter(Boolean);
  const endings = steps.map((_, at) => steps.slice(at).join("/"));
  const isInstalled = steps.includes("node_modules");
  return endings.find((ending) => !isInstalled && index?.has(ending)) ?? path;
}

export function parseQuery(typed: string, index: GraphIndex | undefined): Query {
  if (typed.trim() === "") return { text: "" };
  // `get /items/:id` is the route `GET /items/{id}`. Letter case does not count in a search.
  if (isRouteName(typed.trim().toUpperCase())) return { text: typed.trim().replace(/\/:(\w+)/g, "/{$1}") };
  const whole = relative(typed.trim(), index);
  if (index?.has(whole)) return { text: whole };
  const [, file, start, end = start] = LINES.exec(whole) ?? [];
  if (file) {
    const [first, last] = [Number(start), Number(end)].sort((a, b) => a - b);
    return { text: relative(file, index), lines: { start: first, end: last } };
  }
  if (whole.startsWith("#")) return { text: "", symbol: whole.slice(1) };
  const [text = whole, symbol] = splitSymbol(whole, (path) => index?.has(path) ?? false) ?? [];
  return { text: relative(text, index), symbol };
}
