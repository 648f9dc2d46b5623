import type { Place, Service, System } from "../protocol/system.ts";
import { count, firstOf } from "../text/words.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./budget.ts";
import { largestGroups } from "./groups.ts";
import { quotePath } from "./quote.ts";

/** Each file once, as `file:3,8`, those with the most lines first. */
function byFile(places: Place[]): string[] {
  return largestGroups(places, ({ file }) => file)
    .map(([file, all]) => `${quotePath(file)}:${all.map(({ line }) => line).join(",")}`);
}

function serviceText({ name, kind, uses, declared }: Service, mostFiles: number): string {
  const named = new Set(byFile(declared));
  const calls = byFile(uses).filter((place) => !named.has(place));
  return [
    `${name}  ${kind}, ${calls.length > 0 ? count(uses.length, "use") : "no call of it was found"}`,
    ...named.size > 0 ? [`    named in ${firstOf([...named], 3).join(", ")}`] : [],
    ...firstOf(calls, mostFiles).map((place) => `    ← ${place}`),
  ].join("\n");
}

export function servicesText({ services, serviceCaveats }: System, limit?: number): string {
  return answerText({ caveats: serviceCaveats }, [
    `${count(services.length, "service")}, known from client packages, configs, compose files and literal hosts.`,
    listSection(
      "Services, each with the lines that use it (←):",
      "service",
      services.map((one) => serviceText(one, limit === Infinity ? limit : 8)),
    ),
  ], limit);
}
