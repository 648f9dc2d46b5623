import type { Snapshot } from "../../graph/mod.ts";
import { languageOf } from "../../languages/mod.ts";
import type { ChangedExport, Finding, Place } from "../../protocol/changes.ts";
import { isWithin, parentOf } from "../../protocol/paths.ts";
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
  const [old, fresh] = [before, now].map((all) =>
    new Map(all.filter(({ isPrivate }) => !isPrivate).map((one) => [one.as, one]))
  );
  // Where a folder is a package, a method may stand in any of its files.
  const homeOf = (file: string): string => languageOf(file)?.foldersArePackages ? parentOf(file) : file;
  const origins = new Map(
    [...fresh.values()].filter(({ as }) => old.has(as)).map(({ file, name, as }) => [`${homeOf(file)}#${name}`, as]),
  );
  const kept = exports.filter(({ isPrivate }) => !isPrivate).flatMap((changed) => {
    const [head, ...members] = changed.name.split(".");
    const as = origins.get(`${homeOf(changed.file)}#${head}`);
    const place: Named = { file: changed.file, line: changed.line, note: [as, ...members].join(".") };
    return as ? [{ ...changed, place, isMember: members.length > 0 }] : [];
  });
  const [gone, come] = ["removed", "added"].map((wanted) =>
    kept.filter(({ change, isMember }) => isMember && change === wanted).map(({ place }) => place)
  );
  const namesIn = (all: Map<string, Offered>, members: Named[]): Named[] => [
    ...[...all.values()].map(({ as, file, line }) => ({ file, line, note: as })),
    ...members,
  ];
  const onlyIn = (one: Named[], other: Named[]): Named[] => {
    const others = new Set(other.map(({ note }) => note));
    return one.filter(({ note }) => !others.has(note));
  };
  const [had, has] = [namesIn(old, gone), namesIn(fresh, come)];
  const groups: [string, Named[]][] = [
    ["loses", onlyIn(had, has).map((place) => ({ ...place, old: true }))],
    [
      "changes",
      kept.filter(({ change, compatible }) => change === "signature" && !compatible).map(({ place }) => place),
    ],
    ["gains", onlyIn(has, had)],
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
  const reshaped = [...new Set(exports.filter(({ change }) => change !== "body").map(({ file }) => file))];
  const hasSameModules = JSON.stringify([...before]) === JSON.stringify([...now]);
  if (hasSameModules && reshaped.length === 0) return { checked: ["public APIs"] };
  // A library may have thousands of public modules, and one that passes on nothing of a changed file is as it was.
  const affected = hasSameModules
    ? new Set([
      ...await symbols.withBarrels(reshaped),
      ...await symbols.withBarrels(reshaped.map((file) => comparison.pathBefore(file)), comparison.revision),
    ])
    : undefined;
  const asked = (modules: typeof now): string[] =>
    [...modules.values()].flat().filter((file) => affected?.has(file) ?? true);
  const fresh = await symbols.offered(asked(now));
  const old = await symbols.offered(asked(before), comparison.revision);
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
