// deno run -A bench/graph.ts [--rounds N] [--no-madge] [REPO...]   against dependency-cruiser and madge
import { appendFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { LiveGraph } from "../lib/graph/mod.ts";
import { nameOf } from "../lib/protocol/paths.ts";
import type { GraphPush } from "../lib/protocol/graph.ts";
import { openRepo } from "../lib/repo/mod.ts";
import * as bench from "./support/mod.ts";

const { milliseconds, ratio, SETTLE_MS } = bench;

/** Runs a command under GNU time, where there is one, for its peak memory. */
async function measure(command: string[], options: Deno.CommandOptions, peaks: number[] = []): Promise<number> {
  const report = existsSync("/usr/bin/time") && Deno.build.os === "linux" ? await Deno.makeTempFile() : undefined;
  const time = await bench.timed(() =>
    bench.runProgram([...report ? ["/usr/bin/time", "-f%M", "-o", report] : [], ...command], options)
  );
  if (report) {
    peaks.push(Number(await Deno.readTextFile(report)) / 1024);
    await Deno.remove(report);
  }
  return time;
}

/** The peers stop at a tsconfig that extends an uninstalled package, among other things. */
function measurePeer(...args: Parameters<typeof measure>): Promise<number> {
  return measure(...args).catch(() => NaN);
}

function megabytes(peaks: number[]): string {
  return peaks.length > 0 ? `${Math.round(bench.median(peaks))} MB` : "-";
}

/** From starting a process to the first folders that it could draw. The page's own time is not in it. */
function launchToPreview(root: string, scratch: bench.Scratch): Promise<number> {
  scratch.clearCache();
  const command = bench.denoRun("bench/support/first_preview.ts", root);
  return measure(command, { env: scratch.env });
}

/** The median time from writing a new import to the patch that tells of it. */
async function saveToPatch(repo: bench.BenchRepo, scratch: bench.Scratch): Promise<number> {
  const { root } = bench.copyRepo(repo, join(scratch.folder, "edited"));
  using graph = new LiveGraph({ ...openRepo(root), cacheDir: join(scratch.folder, "live") });
  let patched = Promise.withResolvers<void>();
  using _ = graph.subscribe((push: GraphPush) => push.type === "graphPatch" && patched.resolve());
  const scripts = (await graph.current()).graph.modules.filter(({ language }) => language === "javascript");
  await setTimeout(SETTLE_MS);
  await graph.current();
  const times: number[] = [];
  for (let edit = 0; edit < 15; edit++) {
    const { id } = scripts[Math.floor(scripts.length * edit / 15)];
    patched = Promise.withResolvers();
    times.push(
      await bench.timed(() => {
        appendFileSync(join(root, id), `\nimport "./${nameOf(id)}.new";\n`);
        return patched.promise;
      }),
    );
    await setTimeout(400);
  }
  return bench.median(times);
}

async function againstPeers(folders: string[], rounds: number, withMadge: boolean): Promise<void> {
  const node = await bench.baselineNode();
  const madge = withMadge ? join(await bench.installTools("madge@8.0.0", "typescript@5.9.3"), "madge/bin/cli.js") : "";
  const [speeds, others]: (string | number)[][][] = [[], []];
  for (const repo of await bench.reposFrom(folders)) {
    using scratch = await bench.makeScratch();
    const options = { cwd: repo.root, env: scratch.env };
    const tsconfig = bench.tsconfigFlag(repo.root);
    const theirs = bench.depcruise(node, repo.root);
    const ours = bench.explorer("graph", "--json", "--repo", repo.root);
    const [ourPeaks, theirPeaks]: number[][] = [[], []];
    await setTimeout(SETTLE_MS);
    const [preview, cold, warm, theirCold, theirWarm, madgeCold] = await bench.sideBySide(rounds, [
      () => launchToPreview(repo.root, scratch),
      () => (scratch.clearCache(), measure(ours, options, ourPeaks)),
      () => measure(ours, options),
      () => measurePeer(theirs, options, theirPeaks),
      () => measurePeer([...theirs, "--cache", join(scratch.folder, "depcruise")], options),
      ...madge
        ? [
          () =>
            measurePeer([node, madge, ".", "--json", "--extensions", "js,jsx,mjs,cjs,ts,tsx", ...tsconfig], options),
        ]
        : [],
    ]);
    const { modules } = JSON.parse(await bench.runProgram(ours, options));
    speeds.push([
      repo.name,
      modules.length,
      milliseconds(cold),
      milliseconds(theirCold),
      ratio(theirCold, cold),
      madge ? milliseconds(madgeCold) : "-",
      milliseconds(warm),
      milliseconds(theirWarm),
      ratio(theirWarm, warm),
    ]);
    others.push([
      repo.name,
      milliseconds(preview),
      ratio(theirCold, preview),
      milliseconds(await saveToPatch(repo, scratch)),
      megabytes(ourPeaks),
      megabytes(theirPeaks),
    ]);
  }
  bench.printTable(`graph --json, median of ${rounds}`, [
    "Repo",
    "Files",
    "Cold",
    "depcruise",
    "Ratio",
    "madge",
    "Warm",
    "depcruise --cache",
    "Ratio",
  ], speeds);
  bench.printTable("Live, and peak memory", [
    "Repo",
    "Launch to folders",
    "Ratio to depcruise",
    "Save to patch",
    "Memory",
    "depcruise",
  ], others);
}

if (import.meta.main) {
  const { values, positionals } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: {
      rounds: { type: "string", default: "3" },
      "no-madge": { type: "boolean" },
    },
  });
  console.log(bench.machine());
  await againstPeers(positionals, Number(values.rounds), !values["no-madge"]);
}
