import type { RuleCheck } from "../../graph/mod.ts";
import { importCaveats } from "../../protocol/caveats.ts";
import type { Finding, Place, Violation } from "../../protocol/changes.ts";
import type { Edge } from "../../protocol/graph.ts";
import { nameOf } from "../../protocol/paths.ts";
import { count, firstOf, listed } from "../../text/words.ts";
import type { Comparison, Found } from "../comparison.ts";
import { compareStructure, cycleLookUp, newViolationsOf } from "../structure.ts";
import { problemsFound } from "./problems.ts";
import { code } from "./wording.ts";

/** Folders that lie deeper than this below their package are details of a part, not parts. */
const PART_DEPTH = 3;

type Ends = Pick<Edge, "from" | "to">;

function placeOf({ from, to }: Ends, { now }: Comparison): Place {
  const line = now.files.get(from)?.imports.find(({ specifier, target }) =>
    target.type === "file" ? target.path === to : specifier === to || to.includes(`node_modules/${specifier}/`)
  )?.line;
  return { file: from, line, ...from !== to && { note: `imports ${to}` } };
}

function cycleFindings(rings: string[][], comparison: Comparison): Finding[] {
  const wasCyclic = cycleLookUp(comparison.before.graph.cycles.runtime.map((cycle) => cycle.map(comparison.rename)));
  const { fresh = [], tangled = [] } = Object.groupBy(
    rings,
    ([from, to]) => wasCyclic({ from, to }) ? "tangled" : "fresh",
  );
  const chain = (ring: string[]): string =>
    [...firstOf(ring.map((file) => code(nameOf(file))), 6), code(nameOf(ring[0]))].join(" → ");
  const each = (ring: string[]): Finding => ({
    kind: "cycle",
    text: `New cycle: ${chain(ring)}`,
    places: ring.map((from, at) => placeOf({ from, to: ring[(at + 1) % ring.length] }, comparison)),
  });
  // Where everything already reaches everything, nearly every new import closes a ring.
  const together: Finding = {
    kind: "cycle",
    text: `${count(tangled.length, "new cycle")} among files that were in one already`,
    places: tangled.map((ring) => ({
      ...placeOf({ from: ring[0], to: ring[1] }, comparison),
      note: chain(ring).replaceAll("`", ""),
    })),
  };
  return [...fresh.map(each), ...tangled.length > 1 ? [together] : tangled.map(each)];
}

function violationFindings(violations: Violation[], comparison: Comparison): Finding[] {
  return [...Map.groupBy(violations, ({ rule }) => rule)].map(([rule, all]) => {
    const [{ severity, comment }] = all;
    const reason = comment ? `: ${comment.replace(/\s+/g, " ")}` : "";
    const places = all.map((violation) => placeOf(violation, comparison));
    return { kind: "violation", text: `Breaks the rule ${code(rule)} (${severity})${reason}`, places };
  });
}

/** The two folders, side by side in one parent, that an import runs between. */
function partsOf({ from, to }: Ends): Ends | undefined {
  const [source, target] = [from, to].map((file) => file.split("/").slice(0, -1));
  const shared = source.findIndex((name, at) => name !== target[at]);
  if (shared < 0 || shared >= target.length) return undefined;
  return { from: source.slice(0, shared + 1).join("/"), to: target.slice(0, shared + 1).join("/") };
}

/** Parts that were both there at the base, and of which one now rests on the other. */
function dependencyFindings(added: Edge[], comparison: Comparison): Finding[] {
  const { before, now } = comparison;
  const isCode = ({ from, to }: Ends): boolean =>
    [from, to].every((file) => comparison.isSource(file) && now.index.module(file)?.kind !== "asset");
  const isPart = (folder: string): boolean => {
    const home = now.graph.workspace.findLast((one) => folder.startsWith(`${one.folder}/`))?.folder;
    return before.index.has(folder) && folder.slice(home ? home.length + 1 : 0).split("/").length <= PART_DEPTH;
  };
  const crossing = added.filter(isCode).flatMap((edge) => {
    const parts = partsOf(edge);
    return parts && isPart(parts.from) && isPart(parts.to) ? [{ edge, parts }] : [];
  });
  return [...Map.groupBy(crossing, ({ parts }) => JSON.stringify(parts)).values()].flatMap((all): Finding[] => {
    const [{ parts: { from, to } }] = all;
    const existed = before.index.imports(from).some((edge) =>
      edge.to.startsWith(`${to}/`) && comparison.isSource(edge.from)
    );
    const text = `${code(from)} now depends on ${code(to)}${
      all.every(({ edge }) => edge.kind === "type") ? ", for types" : ""
    }`;
    return existed ? [] : [{ kind: "dependency", text, places: all.map(({ edge }) => placeOf(edge, comparison)) }];
  });
}

/** What the two graphs tell, which needs no compiler. */
export async function structureFound(comparison: Comparison, rules: RuleCheck): Promise<Found[]> {
  const { before, now, rename, files } = comparison;
  const structure = compareStructure(before.graph, now.graph, rename);
  const { violations, notice, file: config } = await rules.of(now);
  const newViolations = newViolationsOf(
    violations.length > 0 ? (await rules.of(before)).violations : [],
    violations,
    rename,
  );
  const modules = files.flatMap(({ file }) => comparison.moduleOf(file) ?? []);
  const ruled = [...now.projects.all].flatMap(([{ id }, { checkRules }]) => checkRules ? [id] : []);
  const unruled = modules.filter(({ language }) => config && language && !ruled.includes(language)).map(({ id }) => id);
  return [await problemsFound(comparison), {
    ...structure,
    // A file that cannot be read may well have its imports still.
    removedEdges: structure.removedEdges.filter(({ from }) => !now.files.get(rename(from))?.facts.unreadable),
    newViolations,
    findings: [
      ...cycleFindings(structure.newCycles, comparison),
      ...violationFindings(newViolations, comparison),
      ...dependencyFindings(structure.addedEdges, comparison),
    ],
    checked: ["imports", "cycles", ...config ? ["rules"] : []],
    caveats: [
      ...structure.caveats,
      ...comparison.caveats,
      ...files.length > 0 ? notice?.split("\n") ?? [] : [],
      ...unruled.length > 0 ? [`The rules in ${config} do not apply to the language of ${listed(unruled)}.`] : [],
      // Schemas and migrations are findings of their own, and import nothing that could break.
      ...importCaveats(modules.filter(({ id }) => !/\.(sql|prisma|proto|graphql|gql)$/.test(id))),
    ],
  }];
}
