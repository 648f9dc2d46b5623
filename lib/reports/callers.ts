import type { Callers, Site } from "../protocol/symbols.ts";
import { answerText } from "./answer.ts";
import { fits, type Section } from "./budget.ts";
import { furtherSection, lineItems, siteItems, symbolHeading, tally } from "./sites.ts";

/** At each lower level, more sections give only lines: first tests, then doubts and references, then calls. */
const FULL_DETAIL = 3;

/** A symbol's uses. When the budget is tight, the sites' code is left out before any site is. */
export function callersText(callers: Callers, limit?: number): string {
  const { symbol, sites, unresolved, caveats } = callers;
  const { calls = [], references = [] } = Object.groupBy(
    sites,
    ({ kind }) => kind === "reference" ? "references" : "calls",
  );
  const totals = [
    calls.length > 0 ? tally(calls, "call") : caveats.length > 0 ? "No calls are known" : "No calls",
    references.length > 0 && `other references: ${references.length}`,
    unresolved.length > 0 && `unresolved: ${unresolved.length}`,
  ];
  const heading = `${symbolHeading(symbol)}\n${totals.filter(Boolean).join("; ")}.`;
  const section = (title: string, listed: Site[], withCode: boolean, weight: number): Section => {
    const ranked = listed.toSorted((a, b) => Number(a.inTest ?? false) - Number(b.inTest ?? false));
    return {
      title: `${title}:`,
      items: (withCode ? siteItems : lineItems)(ranked),
      noun: withCode ? "site" : "file",
      weight,
    };
  };
  const { tests = [], source = [] } = Object.groupBy(calls, ({ inTest }) => inTest ? "tests" : "source");
  const report = (detail: number): (string | Section)[] => [
    detail < FULL_DETAIL ? `${heading} Some sites have only their lines; a larger limit shows their code.` : heading,
    section("Calls", source, detail > 0, 6),
    furtherSection("Their callers, each led by its distance:", callers.further),
    section("Calls in tests", tests, detail > 2, 1),
    section("Unresolved, which may or may not reach it", unresolved, detail > 1, 2),
    section("Other references, from where a function that is passed on may be called", references, detail > 1, 2),
  ];
  const fullest = [FULL_DETAIL, 2, 1].map(report).find((parts) => fits([...parts, ...caveats], limit));
  return answerText(callers, fullest ?? report(0), limit);
}
