import { count } from "../text/words.ts";
import type { Impact } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./budget.ts";
import { spellNames } from "./sites.ts";
import { oneLine, quotePath } from "./quote.ts";
import { type EntryPoint, stepLabel } from "../protocol/flow.ts";
import { stepName } from "./trace.ts";

const MOST_NAMES = 8;

/** The steps between an entry point and a symbol, by their short names. A file's are in its list of indirect users. */
function wayOf({ path }: EntryPoint): string {
  if (path.at(-1)?.kind === "module") return "";
  const between = path.slice(1, -1).filter(({ kind, file }) => kind === "route" || file !== path[0].file);
  return between.map((step) => step.kind === "symbol" ? quotePath(stepLabel(step)) : stepName(step)).join(" > ");
}

/** Those that reach it the same way stand under one heading. */
function entryItems(entryPoints: EntryPoint[]): string[] {
  return [...Map.groupBy(entryPoints, wayOf)].flatMap(([way, group]) =>
    group.map(({ kind, name, file }, at) => {
      const entry = kind === "route" ? oneLine(name) : quotePath(file);
      if (!way) return `  ${entry}`;
      return at === 0 ? `  through ${way}:\n    ${entry}` : `    ${entry}`;
    })
  );
}

export function impactText(impact: Impact, limit?: number): string {
  const { target, entryPoints, direct, indirect, tests, barrels, caveats } = impact;
  const { route = [], start = [] } = Object.groupBy(entryPoints, ({ kind }) => kind);
  const totals = direct.length + tests.length === 0 && caveats.length > 0
    ? "No users are known"
    : `${count(direct.length, "direct user")}, ${count(indirect.length, "indirect user")} and ${
      count(tests.length, "test")
    }`;
  return answerText(impact, [
    `${quotePath(target)}\n${totals}.`,
    { title: "Routes that reach it:", items: entryItems(route), noun: "route", weight: 6 },
    { title: "Pages, commands and other entry points:", items: entryItems(start), noun: "entry point", weight: 4 },
    listSection(
      "Direct users, seen through barrels:",
      "file",
      direct.map(({ file, names }) => `${quotePath(file)}: ${spellNames(names, MOST_NAMES)}`),
      5,
    ),
    listSection("Only passed on by:", "barrel", barrels.map(quotePath)),
    listSection(
      "Indirect users, by distance:",
      "file",
      indirect.map(({ file, distance, via }) => `${distance} ${quotePath(file)} via ${quotePath(via)}`),
      2,
    ),
    listSection(
      "Tests that reach it, by distance:",
      "test",
      tests.map((test) => `${test.distance} ${quotePath(test.file)}`),
    ),
  ], limit);
}
