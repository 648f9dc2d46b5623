// Times a cold graph with a first `callers` against codegraph's index, and a save until the graph has it.
// Usage: deno run -A bench/python/speed.ts [--rounds 3] REPO FILE#NAME [REPO FILE#NAME]...
import { rmSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { openRepo } from "../../lib/repo/mod.ts";
import {
  baselineNode,
  copyRepo,
  explorer,
  installTools,
  machine,
  makeScratch,
  median,
  milliseconds,
  printTable,
  ratio,
  runProgram,
  sideBySide,
  timed,
} from "../support/mod.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: "string", default: "3" } },
});

/** The CPU time of a command and its children, which a busy machine changes less than it does the time that passes. */
async function cpuTime(command: string[], options: Deno.CommandOptions): Promise<number> {
  const report = await runProgram(["bash", "-c", '"$@" >/dev/null && times', "bash", ...command], options);
  return [...report.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, min, s]) => sum + Number(min) * 60_000 + Number(s) * 1000,
    0,
  );
}

async function saveToGraph(root: string, file: string, cacheDir: string): Promise<number> {
  using graph = new LiveGraph({ ...openRepo(root), cacheDir });
  let changed = Promise.withResolvers<void>();
  graph.subscribe(({ type }) => type === "graphPatch" && changed.resolve());
  await graph.current();
  const times: number[] = [];
  for (let round = 0; round < 9; round++) {
    await new Promise((done) => setTimeout(done, 300));
    changed = Promise.withResolvers();
    Deno.writeTextFileSync(join(root, file), `import added_${round}\n`, { append: true });
    times.push(await timed(() => changed.promise));
  }
  return median(times);
}

const codegraph = [await baselineNode(), join(await installTools("@colbymchenry/codegraph@1.6.1"), ".bin/codegraph")];
const rows: string[][] = [];
for (let at = 0; at + 1 < positionals.length; at += 2) {
  const [folder, symbol] = positionals.slice(at);
  using scratch = await makeScratch();
  const { name, root } = copyRepo({ name: basename(resolve(folder)), root: folder }, scratch.folder);
  const [ours, theirs] = await sideBySide(Number(values.rounds), [
    () => {
      scratch.clearCache();
      return cpuTime(explorer("callers", symbol, "--repo", root), { env: scratch.env });
    },
    async () => {
      const env = { HOME: scratch.folder, DO_NOT_TRACK: "1", CODEGRAPH_NO_DOWNLOAD: "1" };
      const time = await cpuTime([...codegraph, "init", root], { env, stdin: "null" });
      rmSync(join(root, ".codegraph"), { recursive: true });
      return time;
    },
  ]);
  const save = await saveToGraph(root, symbol.split("#")[0], join(scratch.folder, "live"));
  rows.push([name, milliseconds(ours), milliseconds(theirs), ratio(theirs, ours), milliseconds(save)]);
}
printTable(
  machine(),
  ["Repo", "Cold graph and callers, CPU", "codegraph's index, CPU", "Ratio", "Save to graph"],
  rows,
);
