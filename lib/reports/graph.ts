import type { GraphIndex } from "../protocol/graph_index.ts";
import { isWithin, ROOT } from "../protocol/paths.ts";
import { count, firstOf } from "../text/words.ts";
import type { Edge, Module, Problem } from "../protocol/graph.ts";
import { listSection, withinBudget } from "./budget.ts";
import { oneLine, quotePath, quotePlace } from "./quote.ts";

export function problemText(problem: Problem): string {
  return `${quotePlace(problem)}  ${oneLine(problem.message)}`;
}

export function targetText({ to, kind }: Edge): string {
  return `-> ${quotePath(to)}${kind === "runtime" ? "" : ` (${kind})`}`;
}

function moduleText(index: GraphIndex, { id, role, kind, packages }: Module): string {
  const traits = [...role === "source" ? [] : [role], ...kind === "other" ? ["no import data"] : []];
  return [
    quotePath(id) + (traits.length > 0 ? ` (${traits.join(", ")})` : ""),
    ...index.imports(id).map(targetText),
    ...packages.length > 0 ? [`packages: ${packages.join(", ")}`] : [],
  ].join("\n    ");
}

/** Each module of the repo, or of a folder, with its imports; then the cycles and problems. `limit` is in tokens. */
export function graphText(index: GraphIndex, typed: string = ROOT, limit: number = Infinity): string {
  const path = index.require(typed);
  const within = (id: string): boolean => isWithin(id, path);
  const all = index.modulesIn(path);
  const code = all.filter(({ kind }) => kind !== "asset");
  const edges = index.graph.edges.filter(({ from }) => within(from));
  const problems = index.graph.problems.filter(({ file }) => within(file));
  const cycles = index.graph.cycles.runtime.filter((cycle) => cycle.some(within));
  return withinBudget([
    listSection("Modules:", "module", code.map((module) => moduleText(index, module)), 4),
    listSection(
      "Cycles, leaving type-only imports aside:",
      "cycle",
      cycles.map((cycle) => `${count(cycle.length, "module")}: ${firstOf(cycle.map(quotePath), 4).join(", ")}`),
    ),
    listSection("Problems:", "problem", problems.map(problemText)),
    code.length === 0 ? "There is no code here, apart from any that git ignores." : "",
    // Last, where it is still on the screen after a long list.
    [
      count(code.length, "module"),
      count(all.length - code.length, "other file"),
      count(edges.length, "import"),
      count(problems.length, "problem"),
    ].join(", "),
  ], limit);
}
