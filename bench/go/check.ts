// Compares every Go edge, and the callers of every function and method, with what go/types resolves.
// Usage: deno run -A bench/go/check.ts [--show 10] REPO...   It needs `go` on the PATH.
import { existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { LiveGraph } from "../../lib/graph/mod.ts";
import type { Graph } from "../../lib/protocol/graph.ts";
import { hashOf, openRepo } from "../../lib/repo/mod.ts";
import { Symbols } from "../../lib/symbols/mod.ts";
import { lastName } from "../../lib/protocol/symbols.ts";
import { printTable, reposFrom, runProgram } from "../support/mod.ts";
import { benchHome } from "../support/programs.ts";

const ORACLE = join(import.meta.dirname ?? ".", "oracle.go");
const Sites = z.record(z.string(), z.array(z.string()));
const Flags = z.record(z.string(), z.boolean());
const Report = z.object({ files: Flags, edges: Flags, calls: Sites, dispatched: Sites, unjudged: Flags });
type Report = z.infer<typeof Report>;

/** `allowed` is what may be found without being wrong, though it need not be. */
interface Comparison {
  expected: Set<string>;
  found: Set<string>;
  allowed?: Set<string>;
}

/** The oracle's answer is kept for each commit. */
async function askOracle(root: string): Promise<Report> {
  const commit = await runProgram(["git", "rev-parse", "HEAD"], { cwd: root });
  const saved = join(benchHome(), "go", `${hashOf(commit + await Deno.readTextFile(ORACLE))}.json`);
  if (!existsSync(saved)) {
    const env = { CGO_ENABLED: "0", GOPROXY: "off", GOTOOLCHAIN: "local" };
    mkdirSync(dirname(saved), { recursive: true });
    await Deno.writeTextFile(saved, await runProgram(["go", "run", ORACLE, root], { cwd: dirname(ORACLE), env }));
  }
  return Report.parse(JSON.parse(await Deno.readTextFile(saved)));
}

function pairsOf(sites: Report["calls"]): Set<string> {
  return new Set(Object.entries(sites).flatMap(([target, places]) => places.map((place) => `${target} <- ${place}`)));
}

function compareEdges({ files, edges }: Report, graph: Graph): Comparison {
  const found = graph.edges.filter(({ from, to }) => files[from] && files[to]).map(({ from, to }) =>
    `${from} -> ${to}`
  );
  const all = Object.keys(edges);
  return { expected: new Set(all.filter((edge) => edges[edge])), found: new Set(found), allowed: new Set(all) };
}

async function compareCalls(report: Report, symbols: Symbols): Promise<Record<string, Comparison>> {
  const [direct, dispatched] = [new Set<string>(), new Set<string>()];
  for (const file of Object.keys(report.files)) {
    const own = (await symbols.outline(file)).symbols.filter(({ kind }) => kind === "function" || kind === "method");
    const answers = await Promise.all(own.map(({ name }) => symbols.callers(`${file}#${name}`)));
    for (const { symbol: { name, line }, sites } of answers) {
      for (const site of sites.filter(({ kind, file }) => kind === "call" && report.files[file])) {
        const place = `${site.file}:${site.line}`;
        const target = `${file}:${line} ${lastName(name)}`;
        const pair = `${target} <- ${place}`;
        const isExpected = [report.calls, report.dispatched].some((sites) => sites[target]?.includes(place));
        if (report.unjudged[`${place} ${lastName(name)}`] && !isExpected) continue;
        // The oracle follows only the repo's interfaces, and none in tests.
        const isJudged = report.dispatched[target]?.includes(place) ||
          !report.unjudged[target] && ![file, site.file].some((path) => path.endsWith("_test.go")) &&
            !/^(error\.\w+|[a-z]+\.\w+\.\w+)$/.test(site.via ?? "");
        if (!site.via) direct.add(pair);
        else if (isJudged) dispatched.add(pair);
      }
    }
  }
  return {
    "calls": { expected: pairsOf(report.calls), found: direct },
    "calls through interfaces": { expected: pairsOf(report.dispatched), found: dispatched },
  };
}

function percent(part: number, whole: number): string {
  return whole === 0 ? "-" : `${(100 * part / whole).toFixed(2)}%`;
}

const { values, positionals } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { show: { type: "string" } },
});
if (positionals.length === 0) throw new Error("Cannot check anything: name one or more Go repos");
const rows: (string | number)[][] = [];
for (const { name, root } of await reposFrom(positionals)) {
  const [report, repo] = [await askOracle(root), openRepo(root)];
  using graph = new LiveGraph(repo, { mayBlock: true });
  using symbols = new Symbols(repo, graph);
  const all = { edges: compareEdges(report, (await graph.current()).graph), ...await compareCalls(report, symbols) };
  for (const [what, { expected, found, allowed = expected }] of Object.entries(all)) {
    const [missed, extra] = [[...expected.difference(found)], [...found.difference(allowed)]];
    const shares = [percent(expected.size - missed.length, expected.size), percent(extra.length, found.size)];
    rows.push([name, what, expected.size, missed.length, extra.length, ...shares]);
    for (const item of missed.slice(0, Number(values.show ?? 0))) console.log(`${name} ${what}, missed: ${item}`);
    for (const item of extra.slice(0, Number(values.show ?? 0))) console.log(`${name} ${what}, extra: ${item}`);
  }
}
printTable(
  "Go against go/types. A call that it cannot resolve without outside modules is not judged.",
  ["Repo", "What", "Expected", "Missed", "Extra", "Found", "Share extra"],
  rows,
);
