// Compares `callers` with the calls whose definition pyright and ty agree on. BENCH_TY names ty if it is not on PATH.
// Usage: deno run -A bench/python/calls.ts [--files 200] [--verbose] REPO...
import { parseArgs } from "node:util";
import { LiveGraph } from "../../lib/graph/mod.ts";
import type { CodeSymbol } from "../../lib/protocol/symbols.ts";
import { hashOf, openRepo } from "../../lib/repo/mod.ts";
import { Symbols } from "../../lib/symbols/mod.ts";
import { wordPositions } from "../../lib/text/lines.ts";
import { compareText } from "../../lib/text/words.ts";
import { median, printTable, runProgram } from "../support/mod.ts";
import { judgeCalls, type JudgedCall } from "./oracles.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { files: { type: "string", default: "200" }, verbose: { type: "boolean" } },
});

function percent(part: number, whole: number): string {
  return `${part} (${(100 * part / whole).toFixed(1)}%)`;
}

/** The function, method or class that an oracle means by a line, when asked about a name. */
async function symbolAt(place: string, called: string, symbols: Symbols): Promise<CodeSymbol | undefined> {
  const [, file, digits] = /^(.*):(\d+)$/.exec(place) ?? [];
  if (!file) return undefined;
  const line = Number(digits);
  const text = Deno.readTextFileSync(`${root}/${file}`).split("\n")[line - 1];
  const [, name, rest] = /^\s*(?:async def|def|class) (\w+)(.*)/.exec(text) ?? [];
  // A parameter is declared on the line of its function.
  if (!name || (name !== called && wordPositions(rest, called).length > 0)) return undefined;
  const symbol = (await symbols.outline(file)).symbols.findLast((one) => one.line <= line && line <= one.endLine);
  return symbol?.kind === "property" ? undefined : symbol;
}

/** The symbols that both oracles name. For `A()`, ty may name only the constructor, where pyright names the class. */
async function agreedOn(call: JudgedCall, symbols: Symbols): Promise<string[]> {
  const idsOf = async (places: string[]): Promise<string[]> =>
    (await Promise.all(places.map((place) => symbolAt(place, call.name, symbols))))
      .flatMap((symbol) => symbol ? [`${symbol.file}#${symbol.name}`] : []);
  const [pyright, ty] = [await idsOf(call.pyright), await idsOf(call.ty)];
  return [...new Set(pyright)].filter((id) => ty.includes(id) || ty.includes(`${id}.__init__`));
}

let root = "";
const rows: (string | number)[][] = [];
for (const folder of positionals) {
  const repo = openRepo(folder);
  root = repo.root;
  using graph = new LiveGraph(repo);
  using symbols = new Symbols(repo, graph);
  const files = (await runProgram(["git", "ls-files", "*.py"], { cwd: root })).trim().split("\n")
    .sort((a, b) => compareText(hashOf(a), hashOf(b))).slice(0, Number(values.files));
  const calls = await judgeCalls(root, files);
  const byPlace = Map.groupBy(calls, ({ file, line, name }) => `${file}:${line} ${name}`);
  const expected = new Map<string, Set<string>>();
  for (const call of calls) {
    for (const id of await agreedOn(call, symbols)) {
      expected.getOrInsert(id, new Set()).add(`${call.file}:${call.line}`);
    }
  }
  const tally = { agreed: 0, found: 0, unresolved: 0, listed: 0, wrong: 0, unjudged: 0 };
  const times: number[] = [];
  for (const [id, places] of expected) {
    const start = performance.now();
    const { symbol, sites, unresolved } = await symbols.callers(id);
    times.push(performance.now() - start);
    const called = sites.filter(({ kind, file }) => kind !== "reference" && files.includes(file));
    const note = (verdict: string, place: string): void => {
      if (values.verbose) console.log(`${verdict} ${place} ${id}`);
    };
    for (const place of places) {
      const isThere = ({ file, line }: { file: string; line: number }): boolean => `${file}:${line}` === place;
      tally.agreed++;
      if (called.some(isThere)) tally.found++;
      else note(unresolved.some(isThere) ? "unresolved" : "missing", place);
      if (!called.some(isThere) && unresolved.some(isThere)) tally.unresolved++;
    }
    // A site with a `via` says that it names something else, which is where the oracles stop. So does `A()`
    // for `A.__init__`.
    for (
      const place of new Set(
        called.filter(({ via, kind }) => !via && !(kind === "new" && symbol.kind === "method")).map(({ file, line }) =>
          `${file}:${line}`
        ),
      )
    ) {
      tally.listed++;
      if (places.has(place)) continue;
      const name = symbol.name.replace(/^.*\.|~\d+$/g, "");
      const judged = byPlace.get(`${place} ${name}`) ?? [];
      const named = await Promise.all(
        judged.flatMap(({ pyright, ty }) => [...pyright, ...ty]).map((one) => symbolAt(one, name, symbols)),
      );
      if (named.some((one) => one && `${one.file}#${one.name}` === id)) continue;
      tally[named.length > 0 ? "wrong" : "unjudged"]++;
      note(named.length > 0 ? "wrong" : "unjudged", place);
    }
  }
  const { agreed, found, unresolved, listed, wrong, unjudged } = tally;
  const slow = times.toSorted((a, b) => a - b)[Math.floor(times.length * 0.99)];
  rows.push([
    repo.name,
    agreed,
    percent(found, agreed),
    unresolved,
    percent(wrong, listed),
    unjudged,
    `${median(times).toFixed(0)} / ${slow.toFixed(0)} ms`,
  ]);
}
printTable(
  "Calls that pyright and ty agree on",
  ["Repo", "Calls", "Found", "Unresolved", "Wrong", "Known to neither", "Callers, median / p99"],
  rows,
);
