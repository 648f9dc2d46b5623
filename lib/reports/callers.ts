import type { Callers, Site } from "../protocol/symbols.ts";
import { fits, type Section, withinBudget } from "./budget.ts";
import { caveatSection, lineItems, siteItems, symbolHeading, tally } from "./sites.ts";

/** A symbol's uses. When the budget is tight, the code at each site goes before any site does. */
export function callersText({ symbol, sites, unresolved, caveats }: Callers, limit?: number): string {
  const { calls = [], references = [] } = Object.groupBy(
    sites,
    ({ kind }) => kind === "reference" ? "references" : "calls",
  );
  const others = [
    references.length > 0 && `other references: ${references.length}`,
    unresolved.length > 0 && `unresolved: ${unresolved.length}`,
  ].filter((part) => part !== false);
  const heading = `${symbolHeading(symbol)}\n${
    [calls.length > 0 ? tally(calls, "call") : "No calls", ...others].join("; ")
  }.`;
  const section = (title: string, listed: Site[], withCode: boolean, weight: number): Section => {
    const ranked = listed.toSorted((a, b) => Number(a.inTest ?? false) - Number(b.inTest ?? false));
    return withCode ? { title: `${title}:`, items: siteItems(ranked), noun: "site", weight } : {
      title: `${title}, by line (a larger limit shows their code):`,
      items: lineItems(ranked),
      noun: "file",
      weight,
    };
  };
  const { tests = [], source = [] } = Object.groupBy(calls, ({ inTest }) => inTest ? "tests" : "source");
  const report = (detail: number): (string | Section)[] => [
    heading,
    section("Calls", source, detail > 0, 6),
    section("Calls in tests", tests, detail > 2, 1),
    section("Unresolved, so they may or may not reach it", unresolved, detail > 1, 2),
    section(
      "References that are not calls; a function passed on here may be called elsewhere",
      references,
      detail > 1,
      2,
    ),
    caveatSection(caveats),
  ];
  return withinBudget([3, 2, 1].map(report).find((parts) => fits(parts, limit)) ?? report(0), limit);
}
