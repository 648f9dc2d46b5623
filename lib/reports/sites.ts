import type { FurtherCall } from "../protocol/flow.ts";
import { count, firstOf } from "../text/words.ts";
import type { CodeSymbol, Site } from "../protocol/symbols.ts";
import type { Section } from "./budget.ts";
import { largestGroups } from "./groups.ts";
import { quotePath, quotePlace } from "./quote.ts";

const MOST_LINES = 20;

export function symbolHeading({ file, name, kind, line }: CodeSymbol): string {
  return kind === "route"
    ? `${quotePath(name)} (route, ${quotePlace({ file, line })})`
    : `${quotePath(`${file}#${name}`)} (${kind}, line ${line})`;
}

/** "5 calls in 2 files". */
export function tally(sites: { file: string }[], noun: string): string {
  return `${count(sites.length, noun)} in ${count(new Set(sites.map(({ file }) => file)).size, "file")}`;
}

function siteLine({ line, enclosing, via, snippet }: Site): string {
  const where = `${enclosing ? ` in ${quotePath(enclosing)}` : ""}${via ? ` via ${quotePath(via)}` : ""}`;
  return `    ${line}${where}: ${snippet}`;
}

/** Sites with their code, file by file. */
export function siteItems(sites: Site[]): string[] {
  return [...Map.groupBy(sites, ({ file }) => file)].flatMap(([file, inFile]) =>
    inFile.map((site, at) => at === 0 ? `  ${quotePath(file)}\n${siteLine(site)}` : siteLine(site))
  );
}

/** Only the lines of sites, one file to an item: the busiest first, and tests last. */
export function lineItems(sites: Site[]): string[] {
  return largestGroups(sites, ({ file }) => file)
    .sort(([, [a]], [, [b]]) => Number(!!a.inTest) - Number(!!b.inTest))
    .map(([file, inFile]) => `  ${quotePath(file)}: ${spellLines(inFile, MOST_LINES)}`);
}

export function spellLines(sites: Site[], most: number): string {
  return firstOf([...new Set(sites.map(({ line }) => String(line)))], most).join(", ");
}

/** Imported or exported names, where `*` stands for all of them. */
export function spellNames(names: string[], most: number): string {
  return firstOf(names.map((name) => name === "*" ? "the whole module" : quotePath(name)), most).join(", ");
}

/** What lies beyond the first step of a callers or callees query. */
export function furtherSection(title: string, further: FurtherCall[] = []): Section {
  const items = [...Map.groupBy(further, ({ via }) => via)].map(([via, calls]) =>
    `  ${calls[0].distance} ${quotePath(via)}: ${calls.map(({ symbol }) => quotePath(symbol)).join(", ")}`
  );
  return { title, items, noun: "symbol", weight: 4 };
}
