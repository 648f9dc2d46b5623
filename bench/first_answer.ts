// Times a cold `callers` beside codegraph's index, then later answers and an edit's way to the graph, in any language.
// Usage: deno run -A bench/first_answer.ts [--rounds 3] REPO FILE#NAME [REPO FILE#NAME]...   It needs bash.
import { appendFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { LiveGraph } from "../lib/graph/mod.ts";
import { languageOf } from "../lib/languages/mod.ts";
import { openRepo } from "../lib/repo/mod.ts";
import { Symbols } from "../lib/symbols/mod.ts";
import {
  copyRepo,
  explorer,
  installTools,
  machine,
  makeScratch,
  median,
  milliseconds,
  printTable,
  ratio,
  reposFrom,
  runProgram,
  timed,
} from "./support/mod.ts";

const SAMPLES = 15;

/** For each language: a line that changes no declaration, and one that adds a function. */
const EDITS: Record<string, (name: string) => [body: string, declaration: string]> = {
  go: (name) => [`\n// ${name}\n`, `\nfunc ${name}() {}\n`],
  python: (name) => [`\n# ${name}\n`, `\ndef ${name}(): pass\n`],
  javascript: (name) => [`\n// ${name}\n`, `\nexport function ${name}() {}\n`],
};

/** The milliseconds that a command takes on the clock, and of CPU in all its processes. */
async function measure(command: string[], env: Record<string, string>): Promise<[wall: number, cpu: number]> {
  const script = 'TIMEFORMAT="%R %U %S"; { time "$@" >/dev/null 2>&1 </dev/null; } 2>&1';
  const [wall, user, system] = (await runProgram(["bash", "-c", script, "bash", ...command], { env })).split(" ");
  return [Number(wall) * 1000, (Number(user) + Number(system)) * 1000];
}

/** Medians for a running explorer: another symbol's callers, and a new graph after each kind of edit. */
async function whileRunning(root: string, file: string, cacheDir: string): Promise<number[]> {
  const repo = { ...openRepo(root), cacheDir };
  using graph = new LiveGraph(repo, { live: true });
  using symbols = new Symbols(repo, graph);
  const functions = (await symbols.search("e", 1000))
    .filter((one) => /function|method/.test(one.kind) && languageOf(one.file) === languageOf(file));
  const samples: number[][] = [[], [], []];
  for (let at = 0; at < SAMPLES; at++) {
    const symbol = functions[Math.floor(at * functions.length / SAMPLES)];
    samples[0].push(await timed(() => symbols.callers(`${symbol.file}#${symbol.name}`)));
  }
  for (let at = 0; at < SAMPLES; at++) {
    for (const [kind, line] of EDITS[languageOf(file)?.id ?? ""](`added${at}`).entries()) {
      appendFileSync(join(root, file), line);
      samples[kind + 1].push(await timed(() => graph.current()));
    }
  }
  return samples.map(median);
}

const options = { rounds: { type: "string", default: "3" } } as const;
const { values, positionals } = parseArgs({ args: Deno.args, allowPositionals: true, options });
if (positionals.length === 0) throw new Error("Cannot measure anything: name a repo and one of its symbols");
const codegraph = join(await installTools("@colbymchenry/codegraph@1.6.1"), ".bin", "codegraph");
const rows: string[][] = [];
for (let at = 0; at < positionals.length; at += 2) {
  using scratch = await makeScratch();
  const [[original], symbol] = [await reposFrom([positionals[at]]), positionals[at + 1]];
  const { name, root } = copyRepo(original, scratch.folder);
  const [ours, theirs]: number[][][] = [[], []];
  for (let round = 0; round < Number(values.rounds); round++) {
    scratch.clearCache();
    ours.push(await measure(explorer("callers", symbol, "--repo", root), scratch.env));
    theirs.push(await measure([codegraph, "init", root], { HOME: scratch.folder, DO_NOT_TRACK: "1" }));
    rmSync(join(root, ".codegraph"), { recursive: true });
  }
  const cold = [0, 1].flatMap((column) => {
    const [own, peer] = [ours, theirs].map((runs) => median(runs.map((run) => run[column])));
    return [milliseconds(own), milliseconds(peer), ratio(peer, own)];
  });
  const later = await whileRunning(root, symbol.split("#")[0], join(scratch.folder, "running"));
  rows.push([name, ...cold, ...later.map(milliseconds)]);
}
printTable(`A cold graph and a first answer beside codegraph's index, then medians while running. ${machine()}`, [
  "Repo",
  ...["Clock", "CPU"].flatMap((what) => [what, "codegraph", "Faster"]),
  "Later callers",
  "Edit",
  "New function",
], rows);
