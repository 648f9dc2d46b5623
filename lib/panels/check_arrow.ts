import { dependencyCaveats } from "../protocol/caveats.ts";
import type { Module } from "../protocol/graph.ts";
import { isWithin } from "../protocol/paths.ts";
import { formatSubject } from "../protocol/subject.ts";
import { firstOf, messageOf } from "../text/words.ts";
import type { Arrow, ArrowState, Memory } from "../protocol/panel.ts";
import type { Site } from "../protocol/symbols.ts";
import type { Symbols } from "../symbols/mod.ts";
import { placeOf } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";
import { followPath } from "./follow.ts";

type End = ReturnType<typeof placeOf>;

/** Where the code is not read, an arrow can be neither confirmed nor refuted. */
const UNCHECKED = Symbol("unchecked");

/** What is wrong with an arrow, if anything is. */
type Fault = string | typeof UNCHECKED | undefined;

function importFault({ index }: CodeView, from: End, to: End): Fault {
  const joins = (a: End, b: End): boolean =>
    index.imports(a.path).some((edge) => isWithin(edge.to, b.path)) ||
    index.importers(b.path).some((edge) => isWithin(edge.from, a.path));
  if (joins(from, to)) return undefined;
  if (joins(to, from)) return "the import runs the other way";
  const isUnknown = dependencyCaveats(index.modulesIn(from.path), index.modulesIn(to.path)).length > 0;
  return isUnknown ? UNCHECKED : "there is no such import";
}

async function callFault({ index }: CodeView, symbols: Symbols, from: End, to: End): Promise<Fault> {
  const [sources, targets] = [index.modulesIn(from.path), index.modulesIn(to.path)];
  const isUnread = (modules: Module[]): boolean => modules.length > 0 && !modules.some(({ language }) => language);
  if (isUnread(sources) || isUnread(targets)) return UNCHECKED;
  const { sites, unresolved } = await symbols.callers(formatSubject(to));
  const calls = sites.filter(({ kind }) => kind !== "reference");
  const caller = from.kind === "path" && index.has(from.path) ? undefined : await symbols.find(formatSubject(from));
  const isCaller = ({ file, line }: Site): boolean =>
    caller ? file === caller.file && line >= caller.line && line <= caller.endLine : isWithin(file, from.path);
  if (calls.some(isCaller)) return undefined;
  if (unresolved.some(isCaller) || sources.some(({ partial }) => partial)) return UNCHECKED;
  const real = [...new Set(calls.map(({ file, enclosing }) => enclosing ? `${file}#${enclosing}` : file))];
  return `the compiler finds no such call; its callers are ${firstOf(real, 5).join(", ") || "none"}`;
}

/** Checks an `imports` arrow against the graph and a `calls` arrow against the compiler. */
export async function checkArrow(code: CodeView, arrow: Arrow, memory?: Memory): Promise<ArrowState> {
  const { symbols } = code;
  if (arrow.kind === "other") return { status: "unchecked" };
  if (arrow.kind === "calls" && !symbols) return { status: "checking" };
  const [from, to] = await Promise.all([arrow.from, arrow.to].map(async (name) => {
    const place = placeOf(code, name);
    return { ...place, path: (memory && await followPath(code, place.path, memory)) ?? place.path };
  }));
  // The end of a call may also be a bare name.
  const missing = [from, to].find(({ kind, path }) =>
    (arrow.kind === "imports" || kind === "symbol") && !code.index.has(path)
  );
  if (missing) return { status: "broken", problem: code.index.explainMissing(missing.path) };
  const problem = arrow.kind === "calls" && symbols
    ? await callFault(code, symbols, from, to).catch(messageOf)
    : importFault(code, from, to);
  if (typeof problem === "string") return { status: "broken", problem };
  return { status: problem === UNCHECKED ? "unchecked" : "holds", paths: [from.path, to.path] };
}
