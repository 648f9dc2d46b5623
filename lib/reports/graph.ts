import type { GraphIndex } from "../model/graph_index.ts";
import { isWithin, parentOf, ROOT, tidyPath } from "../model/paths.ts";
import { count, firstOf } from "../model/words.ts";
import type { Edge, Module, Problem } from "../protocol/graph.ts";
import { type Section, withinBudget } from "./budget.ts";

/** Each distinct key with how often it occurs, most frequent first. */
function tally(keys: string[]): [key: string, amount: number][] {
  return [...Map.groupBy(keys, (key) => key)]
    .map(([key, all]): [string, number] => [key, all.length])
    .sort((a, b) => b[1] - a[1]);
}

function isCode({ kind, role }: Module): boolean {
  return kind !== "asset" && role === "source";
}

/** The child of a folder that holds a path. */
function childOf(folder: string, path: string): string {
  const slash = path.indexOf("/", folder === ROOT ? 0 : folder.length + 1);
  return slash < 0 ? path : path.slice(0, slash);
}

/** Splits a folder into its children, and opens any that holds most of the code, as `src` or `packages` does. */
function partsOf(folder: string, modules: Module[], whole: number = modules.length): [string, Module[]][] {
  return [...Map.groupBy(modules, ({ id }) => childOf(folder, id))].flatMap(([part, inside]) =>
    inside.length > 1 && inside.length > whole * 0.6 ? partsOf(part, inside, whole) : [[part, inside]]
  );
}

function partTexts(index: GraphIndex, folder: string, code: Module[], edges: Edge[]): string[] {
  const linesOf = (modules: Module[]): number => modules.reduce((sum, { lines }) => sum + lines, 0);
  const parts = partsOf(folder, code).map(([part, inside]) => ({ part, inside, lines: linesOf(inside) }));
  const partOf = new Map(parts.flatMap(({ part, inside }) => inside.map(({ id }) => [id, part])));
  const outgoing = Map.groupBy(edges, ({ from }) => partOf.get(from));
  return parts.sort((a, b) => b.lines - a.lines).map(({ part, inside, lines }) => {
    const targets = tally(
      (outgoing.get(part) ?? []).flatMap(({ to }) => partOf.get(to) ?? []).filter((to) => to !== part),
    );
    const uses = firstOf(targets.map(([target, amount]) => amount > 1 ? `${target} (${amount})` : target), 4).join(
      ", ",
    );
    const size = index.module(part) ? part + "  " : `${part}/  ${count(inside.length, "module")}, `;
    return `${size}${count(lines, "line")}${uses && `; imports ${uses}`}`;
  });
}

function summary(index: GraphIndex, path: string): string {
  const module = index.module(path);
  if (module) {
    const traits = [module.role, count(module.lines, "line"), ...module.barrel ? ["only re-exports"] : []];
    return `${path}: ${traits.join(", ")}${module.kind === "script" ? "" : "; no import data for this kind of file"}`;
  }
  const modules = index.modulesIn(path);
  const kinds = tally(modules.map(({ kind, role }) => kind === "asset" ? "not code" : role));
  const foreign = modules.filter(({ kind }) => kind === "other").length;
  const edges = index.graph.edges.filter(({ from }) => isWithin(from, path));
  return `${path === ROOT ? "The repo" : `${path}/`} has ${count(modules.length, "file")}` +
    `${kinds.length > 0 ? ` (${kinds.map(([kind, amount]) => `${amount} ${kind}`).join(", ")})` : ""}` +
    ` with ${count(edges.length, "import")} of the repo's own files.` +
    (foreign > 0 ? ` There is no import data for ${count(foreign, "file")} in other languages.` : "");
}

/** A file's neighbours one by one, source before tests. A folder's are counted by their folders. */
function neighbours(index: GraphIndex, path: string, edges: Edge[], end: "from" | "to"): string[] {
  const rank = (edge: Edge): number => Number(index.module(edge[end])?.role !== "source");
  if (index.module(path)) {
    return edges.toSorted((a, b) => rank(a) - rank(b))
      .map((edge) => `${edge[end]}${edge.kind === "runtime" ? "" : ` (${edge.kind})`}`);
  }
  return tally(edges.map((edge) => parentOf(edge[end]))).map(([folder, amount]) =>
    `${folder}/  ${count(amount, "import")}`
  );
}

export function listSection(title: string, noun: string, items: string[], weight?: number): Section {
  return { title, noun, items: items.map((item) => `  ${item}`), weight };
}

export function problemText({ file, line, message }: Problem): string {
  return `${file}${line ? `:${line}` : ""}  ${message}`;
}

function cycleText(cycle: string[]): string {
  return `${count(cycle.length, "module")}: ${firstOf(cycle, 4).join(", ")}`;
}

function importersText([name, amount]: [string, number]): string {
  return amount > 1 ? `${name}  ${count(amount, "importer")}` : name;
}

/** An overview of the repo, or of one folder or file, in about `limit` tokens. */
export function graphText(index: GraphIndex, typed: string = ROOT, limit?: number): string {
  const path = index.has(typed) ? typed : tidyPath(typed);
  if (!index.has(path)) throw new Error(`Cannot describe "${typed}": the repo has no such file or folder`);
  const { edges, entryPoints, cycles, problems, workspace } = index.graph;
  const within = (id: string): boolean => isWithin(id, path);
  const all = index.modulesIn(path);
  const code = all.some(isCode) ? all.filter(isCode) : all;
  const ids = new Set(code.map(({ id }) => id));
  const inner = edges.filter(({ from, to }) => ids.has(from) && ids.has(to));
  const popular = tally(inner.map(({ to }) => to)).filter(([, amount]) => amount > 1).slice(0, 10);
  const members = workspace.filter(({ folder }) => folder !== path && within(folder));
  const packages = tally(code.flatMap(({ packages }) => packages));
  const loops = cycles.runtime.filter((cycle) => cycle.some(within));
  return withinBudget([
    summary(index, path),
    listSection("Entry points:", "entry point", entryPoints.filter(within), 0.5),
    listSection("Parts, largest first:", "part", index.module(path) ? [] : partTexts(index, path, code, inner), 4),
    listSection("Imports:", "import", neighbours(index, path, index.imports(path), "to"), 2),
    listSection("Imported by:", "importer", neighbours(index, path, index.importers(path), "from"), 2),
    listSection("Most imported:", "module", popular.map(importersText)),
    listSection("Packages of the repo:", "package", members.map(({ name, folder }) => `${name}  ${folder}/`)),
    listSection("Outside packages:", "package", packages.map(importersText), 0.5),
    listSection("Cycles, leaving type-only imports aside:", "cycle", loops.map(cycleText)),
    listSection("Problems:", "problem", problems.filter(({ file }) => within(file)).map(problemText)),
  ], limit);
}
