import { dependencyCaveats } from "../protocol/caveats.ts";
import type { Module } from "../protocol/graph.ts";
import { isWithin } from "../protocol/paths.ts";
import { codeOf, holds, routeSubject } from "../protocol/routes.ts";
import { formatSubject } from "../protocol/subject.ts";
import { firstOf, messageOf } from "../text/words.ts";
import type { Arrow, ArrowState, Memory } from "../protocol/panel.ts";
import type { PathSubject as End, RouteSubject } from "../protocol/subject_schema.ts";
import type { Site } from "../protocol/symbols.ts";
import type { Place } from "../protocol/system.ts";
import type { Symbols } from "../symbols/mod.ts";
import type { CodeView } from "./code_view.ts";
import { followPath } from "./follow.ts";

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

/** The lines of the symbol or the handlers that an arrow starts at. A file or a folder has none. */
async function rangesOf(
  code: CodeView,
  symbols: Symbols,
  from: End,
): Promise<(Place & { endLine: number; name?: string })[] | undefined> {
  if (from.kind === "route") return (await code.routes(from.name)).map(codeOf);
  return from.kind === "path" && code.index.has(from.path) ? undefined : [await symbols.find(formatSubject(from))];
}

/** A route calls its handler, named as a symbol or by its file, and whatever the handler calls. */
async function routeCallFault(code: CodeView, symbols: Symbols, from: RouteSubject, to: End): Promise<Fault> {
  const handlers = (await code.routes(from.name)).flatMap(({ handler }) => handler ?? []);
  if (handlers.length === 0) return UNCHECKED;
  if (to.kind === "path" && handlers.some(({ file }) => isWithin(file, to.path))) return undefined;
  const target = to.kind === "route" ? undefined : await symbols.find(formatSubject(to));
  const isHandler = target && handlers.some(({ file, name }) => file === target.file && name === target.name);
  return isHandler ? undefined : await callFault(code, symbols, from, to);
}

async function callFault(code: CodeView, symbols: Symbols, from: End, to: End): Promise<Fault> {
  const { index } = code;
  const [sources, targets] = [index.modulesIn(from.path), index.modulesIn(to.path)];
  const isUnread = (modules: Module[]): boolean => modules.length > 0 && !modules.some(({ language }) => language);
  if (isUnread(sources) || isUnread(targets)) return UNCHECKED;
  const { sites, unresolved } = await symbols.callers(formatSubject(to), 1, { of: () => code.system() });
  const calls = sites.filter(({ kind }) => kind !== "reference");
  const ranges = await rangesOf(code, symbols, from);
  // A decorator may stand above the first line of the symbol that it belongs to.
  const encloses = ({ file, name }: { file: string; name?: string }, site: Site): boolean =>
    name !== undefined && site.file === file && site.enclosing === name;
  const isCaller = (site: Site): boolean =>
    ranges?.some((range) => holds(range, site) || encloses(range, site)) ?? isWithin(site.file, from.path);
  if (calls.some(isCaller)) return undefined;
  if (unresolved.some(isCaller) || sources.some(({ partial }) => partial)) return UNCHECKED;
  const real = [...new Set(calls.map(({ file, enclosing }) => enclosing ? `${file}#${enclosing}` : file))];
  const denial = to.kind === "route"
    ? "there is no such request; its clients"
    : "the compiler finds no such call; its callers";
  return `${denial} are ${firstOf(real, 5).join(", ") || "none"}`;
}

/** An arrow's end where it is now. It fails for a route that is not served. */
async function endOf(code: CodeView, name: string, memory?: Memory): Promise<End> {
  const place = code.place(name);
  if (place.kind === "route") return (await code.routes(place.name)).map(routeSubject).at(0) ?? place;
  return { ...place, path: (memory && await followPath(code, place.path, memory)) ?? place.path };
}

/** Checks an `imports` arrow against the graph, and a `calls` arrow against the compiler and the routes. */
export function checkArrow(code: CodeView, arrow: Arrow, memory?: Memory): Promise<ArrowState> {
  return stateOf(code, arrow, memory).catch((error) => ({ status: "broken", problem: messageOf(error) }));
}

async function stateOf(code: CodeView, arrow: Arrow, memory?: Memory): Promise<ArrowState> {
  const { symbols } = code;
  if (arrow.kind === "other") {
    // An end may be another service's route, so only one that the repo once served has to exist.
    for (const end of [arrow.from, arrow.to]) if (memory?.routes?.includes(end)) await code.routes(end);
    return { status: "unchecked" };
  }
  if (arrow.kind === "calls" && !symbols) return { status: "checking" };
  const [from, to] = await Promise.all([arrow.from, arrow.to].map((name) => endOf(code, name, memory)));
  if (arrow.kind === "imports" && (from.kind === "route" || to.kind === "route")) {
    return { status: "broken", problem: 'a route has no imports; draw a request as "calls"' };
  }
  // The end of a call may also be a bare name.
  const missing = [from, to].find(({ kind, path }) =>
    (arrow.kind === "imports" || kind === "symbol") && !code.index.has(path)
  );
  if (missing) return { status: "broken", problem: code.index.explainMissing(missing.path) };
  const problem = arrow.kind === "calls" && symbols
    ? await (from.kind === "route" ? routeCallFault(code, symbols, from, to) : callFault(code, symbols, from, to))
    : importFault(code, from, to);
  if (typeof problem === "string") return { status: "broken", problem };
  return { status: problem === UNCHECKED ? "unchecked" : "holds", paths: [from.path, to.path] };
}
