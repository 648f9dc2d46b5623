import type { Snapshot } from "../../graph/mod.ts";
import type { ChangedExport, Finding, Place } from "../../protocol/changes.ts";
import { isWithin } from "../../protocol/paths.ts";
import type { Offered, Symbols } from "../../symbols/mod.ts";
import type { Comparison, Found } from "../comparison.ts";
import { code, codes } from "./wording.ts";

/** The modules that other repos can import, by the name of their package. */
function publicModulesOf({ linkers, graph }: Snapshot): Map<string, string[]> {
  const modules = [...linkers.values()].flatMap(({ linker }) => linker.publicModules?.() ?? []);
  const packageOf = (file: string): string =>
    graph.workspace.findLast(({ folder }) => isWithin(file, folder))?.name ?? "";
  return Map.groupBy(new Set(modules), packageOf);
}

type Named = Place & { note: string };

function findingsOf(owner: string, before: Offered[], now: Offered[], exports: ChangedExport[]): Finding[] {
  const [old, fresh] = [before, now].map((all) => {
    const names = new Map(all.filter(({ isPrivate }) => !isPrivate).map((one) => [one.as, one]));
    return new Map([...names].filter(([as]) => names.has(as.split(".")[0])));
  });
  const placeOf = ({ as, file, line }: Offered): Named => ({ file, line, note: as });
  const origins = new Map(
    [...fresh.values()].filter(({ as }) => old.has(as)).map(({ file, name, as }) => [`${file}#${name}`, as]),
  );
  // A method of Go is offered by itself, and one of a class with its class.
  const standing = new Set([...before, ...now].map(({ file, name }) => `${file}#${name}`));
  const kept = exports.flatMap((changed) => {
    const [head, ...members] = standing.has(`${changed.file}#${changed.name}`)
      ? [changed.name]
      : changed.name.split(".");
    const as = origins.get(`${changed.file}#${head}`);
    const place: Named = { file: changed.file, line: changed.line, note: [as, ...members].join(".") };
    return as ? [{ ...changed, place, isMember: members.length > 0 }] : [];
  });
  const members = (wanted: ChangedExport["change"]): Named[] =>
    kept.filter(({ change, isMember }) => isMember && change === wanted).map(({ place }) => place);
  // The methods of a type that came or went as a whole are no news.
  const onlyIn = (one: Map<string, Offered>, other: Map<string, Offered>): Named[] =>
    [...one.values()].filter(({ as }) => !other.has(as) && (!as.includes(".") || other.has(as.split(".")[0]))).map(
      placeOf,
    );
  const lost = [...onlyIn(old, fresh), ...members("removed")];
  const groups: [string, Named[]][] = [
    ["loses", lost.map((place) => ({ ...place, old: true }))],
    [
      "changes",
      kept.filter(({ change, compatible }) => change === "signature" && !compatible).map(({ place }) => place),
    ],
    ["gains", [...onlyIn(fresh, old), ...members("added")]],
  ];
  return groups.filter(([, places]) => places.length > 0).map(([verb, places]) => ({
    kind: "api",
    text: `The public API of ${code(owner)} ${verb} ${codes(places.map(({ note }) => note))}`,
    places,
  }));
}

/** What the repo's published packages offer to others, where that differs. */
export async function publicApiFound(
  comparison: Comparison,
  exports: ChangedExport[],
  symbols: Symbols,
): Promise<Found> {
  const [before, now] = [comparison.before, comparison.now].map(publicModulesOf);
  if (before.size === 0) return {};
  const mayDiffer = exports.some(({ change }) => change !== "body") ||
    JSON.stringify([...before]) !== JSON.stringify([...now]);
  if (!mayDiffer) return { checked: ["public APIs"] };
  const fresh = await symbols.offered([...now.values()].flat());
  const old = await symbols.offered([...before.values()].flat(), comparison.revision);
  const findings = [...before].flatMap(([owner, modules]) =>
    findingsOf(
      owner,
      modules.flatMap((file) => old.get(file) ?? []),
      (now.get(owner) ?? []).flatMap((file) => fresh.get(file) ?? []),
      exports,
    )
  );
  return { findings, checked: ["public APIs"] };
}
