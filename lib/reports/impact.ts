import { count, firstOf } from "../model/words.ts";
import type { Impact } from "../protocol/symbols.ts";
import { withinBudget } from "./budget.ts";
import { caveatSection } from "./sites.ts";

const MOST_NAMES = 8;

function spellNames(names: string[]): string {
  return firstOf(names.map((name) => name === "*" ? "the whole module" : name), MOST_NAMES).join(", ");
}

export function impactText({ target, direct, indirect, tests, barrels, caveats }: Impact, limit?: number): string {
  return withinBudget([
    `${target}\n${count(direct.length, "direct user")}, ${count(indirect.length, "indirect user")} and ${
      count(tests.length, "test")
    }.`,
    {
      title: "Direct users, seen through barrels:",
      items: direct.map(({ file, names }) => `  ${file}: ${spellNames(names)}`),
      noun: "file",
      weight: 5,
    },
    { title: "Only passed on by:", items: barrels.map((file) => `  ${file}`), noun: "barrel" },
    {
      title: "Indirect users, by distance:",
      items: indirect.map(({ file, distance, via }) => `  ${distance} ${file} via ${via}`),
      noun: "file",
      weight: 2,
    },
    {
      title: "Tests that reach it, by distance:",
      items: tests.map(({ file, distance }) => `  ${distance} ${file}`),
      noun: "test",
    },
    caveatSection(caveats),
  ], limit);
}
