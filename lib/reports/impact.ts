import { count } from "../text/words.ts";
import type { Impact } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { spellNames } from "./sites.ts";
import { quotePath } from "./subject_context.ts";

const MOST_NAMES = 8;

export function impactText(impact: Impact, limit?: number): string {
  const { target, direct, indirect, tests, barrels, caveats } = impact;
  const totals = direct.length + tests.length === 0 && caveats.length > 0
    ? "No users are known"
    : `${count(direct.length, "direct user")}, ${count(indirect.length, "indirect user")} and ${
      count(tests.length, "test")
    }`;
  return answerText(impact, [
    `${quotePath(target)}\n${totals}.`,
    {
      title: "Direct users, seen through barrels:",
      items: direct.map(({ file, names }) => `  ${quotePath(file)}: ${spellNames(names, MOST_NAMES)}`),
      noun: "file",
      weight: 5,
    },
    { title: "Only passed on by:", items: barrels.map((file) => `  ${quotePath(file)}`), noun: "barrel" },
    {
      title: "Indirect users, by distance:",
      items: indirect.map(({ file, distance, via }) => `  ${distance} ${quotePath(file)} via ${quotePath(via)}`),
      noun: "file",
      weight: 2,
    },
    {
      title: "Tests that reach it, by distance:",
      items: tests.map(({ file, distance }) => `  ${distance} ${quotePath(file)}`),
      noun: "test",
    },
  ], limit);
}
