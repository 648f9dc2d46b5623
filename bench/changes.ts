// deno run -A bench/changes.ts [--rounds N] [--base REV] [REPO...]   beside a cold scan and depcruise --affected
// deno run -A bench/changes.ts --scale                               on generated repos of 2,000 and 20,000 modules
// Without --base, a copy of each repo gets a new import in six of its files.
import { globSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Explorer } from "../lib/explorer.ts";
import type { Graph } from "../lib/protocol/graph.ts";
import { openRepo } from "../lib/repo/mod.ts";
import * as bench from "./support/mod.ts";

const EDITED_FILES = 6;

async function edit(root: string, env: Record<string, string>): Promise<void> {
  const { modules }: Graph = JSON.parse(
    await bench.runProgram(bench.explorer("graph", "--json", "--repo", root), { env }),
  );
  const scripts = modules.filter(({ id, role }) => role === "source" && /(?<!\.d)\.[jt]sx?$/.test(id)).map(({ id }) =>
    id
  );
  for (let turn = 0; turn < EDITED_FILES; turn++) {
    const file = scripts[Math.floor(scripts.length * (turn + 0.5) / EDITED_FILES)];
    const text = readFileSync(join(root, file), "utf8").replace(/\breturn /, "return void 0, ");
    writeFileSync(join(root, file), `import "./${posix.relative(posix.dirname(file), scripts[0])}";\n${text}`);
  }
}

async function measure(
  { name, root }: bench.BenchRepo,
  base: string,
  rounds: number,
  node?: string,
): Promise<string[]> {
  using warm = await bench.makeScratch();
  using cold = await bench.makeScratch();
  const time = (command: string[], { env }: bench.Scratch): Promise<number> =>
    bench.timed(() => bench.runProgram(command, { cwd: root, env }));
  const changes = bench.explorer("changes", "--json", "--base", base, "--repo", root);
  await setTimeout(bench.SETTLE_MS);
  using explorer = new Explorer({ ...openRepo(root), cacheDir: join(warm.folder, "own") });
  await explorer.graph.current();
  const [scan, list, structure, whole, again, affected] = await bench.sideBySide(rounds, [
    () => (cold.clearCache(), time(bench.explorer("graph", "--json", "--repo", root), cold)),
    () => bench.timed(() => explorer.changes.files(base)),
    () => time([...changes, "--no-callers"], warm),
    () => {
      for (const path of globSync(join(warm.env.XDG_CACHE_HOME, "*", "*", "changes"))) rmSync(path);
      return time(changes, warm);
    },
    () => time(changes, warm),
    ...node ? [() => time([...bench.depcruise(node, root), "--affected", base], warm).catch(() => NaN)] : [],
  ]);
  const share = (part: number): string => `${bench.milliseconds(part)} (${(part / scan).toFixed(2)})`;
  return [
    name,
    bench.milliseconds(scan),
    bench.milliseconds(list),
    share(structure),
    share(whole),
    share(again),
    node ? bench.milliseconds(affected) : "-",
  ];
}

if (import.meta.main) {
  const { values, positionals } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: { rounds: { type: "string", default: "3" }, base: { type: "string" }, scale: { type: "boolean" } },
  });
  const node = values.scale ? undefined : await bench.baselineNode();
  const makers: ((folder: string) => bench.BenchRepo | Promise<bench.BenchRepo>)[] = values.scale
    ? bench.SHAPES.flatMap((shape) =>
      [2000, 20_000].map((size) => (folder: string) => bench.generateRepo(shape, size, folder))
    )
    : (await bench.reposFrom(positionals)).map((repo) => (folder) => values.base ? repo : bench.copyRepo(repo, folder));
  const rows: string[][] = [];
  for (const make of makers) {
    using scratch = await bench.makeScratch();
    const repo = await make(scratch.folder);
    if (!values.base) await edit(repo.root, scratch.env);
    rows.push(await measure(repo, values.base ?? "HEAD", Number(values.rounds), node));
  }
  console.log(bench.machine());
  bench.printTable(
    `changes --json with a warm cache, median of ${values.rounds}; in brackets, its share of a cold scan`,
    [
      "Repo",
      "Cold scan",
      "The page's file list",
      "Without callers",
      "With callers",
      "The same again",
      "depcruise --affected",
    ],
    rows,
  );
}
