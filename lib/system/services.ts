import type { FoundUse } from "../languages/http/reader.ts";
import { languageOf } from "../languages/mod.ts";
import { KNOWN_SERVICES, type KnownService, ORMS, serviceAt, SQL_ENGINES } from "../languages/services/table.ts";
import { isWithin, parentOf, sharedDepth } from "../protocol/paths.ts";
import { type OutsideRequest, type Place, type Service, SERVICE_KINDS, sortedPlaces } from "../protocol/system.ts";
import { compareText } from "../text/words.ts";
import type { Mention } from "./service_configs.ts";

const ANY_DATABASE: KnownService = { name: "SQL database", kind: "database" };

/** The lines that tell which database a library such as an ORM talks to in a file: the surest, and of those the nearest. */
function enginesFor({ service: orm, file }: FoundUse, mentions: Mention[]): Mention[] {
  const engines = mentions.filter(({ service }) => SQL_ENGINES.includes(service));
  const surest = [
    mentions.filter(({ by }) => by === orm),
    engines.filter((one) => one.by === "code" && languageOf(one.file) === languageOf(file)),
    engines.filter(({ by }) => by === "manifest"),
    engines.filter(({ by }) => by === "compose"),
  ].find((found) => found.length > 0) ?? [];
  const depth = surest.reduce((most, one) => Math.max(most, sharedDepth(one.file, file)), 0);
  // Python's ORMs load their driver by name, so only the manifest shows it.
  const drivers = engines.filter((one) =>
    one.by === "manifest" && file.endsWith(".py") && !one.file.endsWith(".json") && isWithin(file, parentOf(one.file))
  );
  return [...surest.filter((one) => sharedDepth(one.file, file) === depth), ...drivers];
}

/** Joins the calls of clients, the requests to other hosts and what configs say into one list of services. */
export function servicesOf(calls: FoundUse[], outside: OutsideRequest[], mentions: Mention[]): Service[] {
  const found = new Map<string, Service>();
  const add = ({ name, kind }: KnownService, list: "uses" | "declared", { file, line }: Place): void => {
    found.getOrInsertComputed(name, () => ({ name, kind, uses: [], declared: [] }))[list].push({ file, line });
  };
  const byFolder = Map.groupBy(calls, ({ service, file }) => `${service} ${parentOf(file)} ${languageOf(file)?.id}`);
  for (const group of byFolder.values()) {
    const { service: name } = group[0];
    const engines = ORMS.some((orm) => orm.name === name) ? enginesFor(group[0], mentions) : undefined;
    const named = engines ? ANY_DATABASE : KNOWN_SERVICES.find((one) => one.name === name) ?? { name, kind: "api" };
    for (const engine of engines ?? []) add(engine.service, "declared", engine);
    for (const service of engines?.length ? new Set(engines.map(({ service }) => service)) : [named]) {
      for (const call of group) add(service, "uses", call);
    }
  }
  for (const request of outside) add(serviceAt(request.host) ?? { name: request.host, kind: "api" }, "uses", request);
  // A manifest alone shows no use: the package may be for tests, or left over.
  for (const mention of mentions) {
    if (mention.by !== "manifest" && !ORMS.includes(mention.service)) add(mention.service, "declared", mention);
  }
  return [...found.values()].map(({ name, kind, uses, declared }) => ({
    name,
    kind,
    uses: sortedPlaces(uses.length > 0 ? uses : declared),
    declared: sortedPlaces(declared),
  })).sort((a, b) => SERVICE_KINDS.indexOf(a.kind) - SERVICE_KINDS.indexOf(b.kind) || compareText(a.name, b.name));
}
