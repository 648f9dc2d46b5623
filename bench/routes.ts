// deno run -A bench/routes.ts [--rounds N] REPO...   `routes` beside a cold scan, and the time from a save to its answer
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { LiveGraph } from "../lib/graph/mod.ts";
import { openRepo } from "../lib/repo/mod.ts";
import { LiveSystem } from "../lib/system/mod.ts";
import * as bench from "./support/mod.ts";

/** Each save adds a request to a file that makes one already, and so gives a new answer. */
async function timeSaves(root: string, cacheDir: string, rounds: number): Promise<number> {
  const repo = { ...openRepo(root), cacheDir };
  using graph = new LiveGraph(repo, { live: true });
  using system = new LiveSystem(repo, graph);
  const { routes } = await system.current();
  const file = routes.flatMap(({ clients }) => clients).find(({ file }) => /\.[jt]sx?$/.test(file))?.file;
  if (!file) return NaN;
  let pushed = Promise.withResolvers<unknown>();
  using _listening = system.subscribe((push) => pushed.resolve(push));
  await pushed.promise;
  const [median] = await bench.sideBySide(rounds, [() =>
    bench.timed(() => {
      pushed = Promise.withResolvers();
      appendFileSync(join(root, file), '\nfetch("https://example.com");\n');
      return pushed.promise;
    })]);
  return median;
}

async function measure(original: bench.BenchRepo, rounds: number): Promise<string[]> {
  using scratch = await bench.makeScratch();
  const { name, root } = bench.copyRepo(original, scratch.folder);
  const cold = (command: string) => (): Promise<number> => {
    scratch.clearCache();
    return bench.timed(() => bench.runProgram(bench.explorer(command, "--json", "--repo", root), { env: scratch.env }));
  };
  const [scan, routes] = await bench.sideBySide(rounds, [cold("graph"), cold("routes")]);
  const save = await timeSaves(root, join(scratch.folder, "live"), 7);
  return [
    name,
    bench.milliseconds(scan),
    bench.milliseconds(routes),
    bench.ratio(routes, scan),
    bench.milliseconds(save),
  ];
}

if (import.meta.main) {
  const { values, positionals } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: { rounds: { type: "string", default: "3" } },
  });
  if (positionals.length === 0) throw new Error("Cannot measure: name a repo that serves routes");
  const rows: string[][] = [];
  for (const repo of await bench.reposFrom(positionals)) rows.push(await measure(repo, Number(values.rounds)));
  console.log(bench.machine());
  bench.printTable(`routes --json, median of ${values.rounds}`, [
    "Repo",
    "Cold scan",
    "Cold routes",
    "Scans",
    "After a save",
  ], rows);
}
