// Times `callers` beside TypeScript 6's language service, each in a fresh process that already has the graph.
// Usage: deno run -A bench/callers.ts [--rounds 5] [REPO...]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { LiveGraph } from "../lib/graph/mod.ts";
import type { CodeSymbol } from "../lib/protocol/symbols.ts";
import { openRepo, type Repo } from "../lib/repo/mod.ts";
import { Symbols } from "../lib/symbols/mod.ts";
import { drawSymbols } from "./draw_symbols.ts";
import {
  denoRun,
  machine,
  median,
  milliseconds,
  printTable,
  ratio,
  reposFrom,
  runProgram,
  timed,
} from "./support/mod.ts";

/** Each round asks about this many symbols of its own: the first in a cold process, then the rest. */
const SYMBOLS_PER_ROUND = 21;

interface Measured {
  times: number[];
  /** Megabytes resident after the last answer. */
  own: number;
  compiler: number;
}

async function compilerMegabytes(): Promise<number> {
  const rows = (await runProgram(["ps", "-A", "-o", "ppid=,rss=,args="])).split("\n").map((row) =>
    row.trim().split(/\s+/)
  );
  const compilers = rows.filter((row) => row[0] === String(Deno.pid) && row.includes("--api"));
  return compilers.reduce((sum, row) => sum + Number(row[1]), 0) / 1024;
}

async function askTypeScript6(repo: Repo, graph: LiveGraph): Promise<(symbol: CodeSymbol) => unknown> {
  const service = await (await import("./typescript6.ts")).languageService(repo, graph);
  return ({ file, name, line }) => {
    const source = service.getProgram()?.getSourceFile(join(repo.root, file));
    const word = name.slice(name.lastIndexOf(".") + 1).replace(/~\d+$/, "");
    const position = source?.text.indexOf(word, source.getPositionOfLineAndCharacter(line - 1, 0)) ?? 0;
    return service.findReferences(join(repo.root, file), Math.max(position, 0));
  };
}

async function measure(contender: string, repo: Repo, asked: CodeSymbol[]): Promise<Measured> {
  using graph = new LiveGraph(repo);
  await graph.current();
  using symbols = new Symbols(repo, graph);
  let ask: ((symbol: CodeSymbol) => unknown) | undefined;
  const times: number[] = [];
  for (const symbol of asked) {
    times.push(
      await timed(async () => {
        ask ??= contender === "explorer"
          ? ({ file, name }) => symbols.callers(`${file}#${name}`)
          : await askTypeScript6(repo, graph);
        await ask(symbol);
      }),
    );
  }
  return { times, own: Deno.memoryUsage().rss / 2 ** 20, compiler: await compilerMegabytes() };
}

async function compare(repo: Repo, rounds: number): Promise<(string | number)[]> {
  let [scripts, drawn]: [number, CodeSymbol[]] = [0, []];
  {
    using graph = new LiveGraph(repo);
    using symbols = new Symbols(repo, graph);
    scripts = (await graph.current()).graph.modules.filter(({ language }) => language === "javascript").length;
    drawn = await drawSymbols(graph, symbols, rounds * SYMBOLS_PER_ROUND, "bench");
  }
  const [ours, theirs]: Measured[][] = [[], []];
  for (let round = 0; round < rounds; round++) {
    const asked = JSON.stringify(drawn.filter((_, at) => at % rounds === round));
    for (const [contender, results] of [["explorer", ours], ["typescript6", theirs]] as const) {
      const command = denoRun("bench/callers.ts", "--contender", contender, "--asked", asked, repo.root);
      results.push(JSON.parse(await runProgram(command)));
    }
  }
  const first = (all: Measured[]): number => median(all.map(({ times }) => times[0]));
  const later = (all: Measured[]): string => {
    const times = all.flatMap(({ times }) => times.slice(1)).sort((a, b) => a - b);
    return `${milliseconds(median(times))} / ${milliseconds(times[Math.floor(times.length * 0.9)])}`;
  };
  const megabytes = (all: Measured[], whose: "own" | "compiler"): string =>
    `${Math.round(median(all.map((one) => one[whose])))} MB`;
  return [
    repo.name,
    scripts,
    milliseconds(first(ours)),
    milliseconds(first(theirs)),
    ratio(first(theirs), first(ours)),
    later(ours),
    later(theirs),
    `${megabytes(ours, "own")} + ${megabytes(ours, "compiler")}`,
    megabytes(theirs, "own"),
  ];
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: "string", default: "5" },
    contender: { type: "string" },
    asked: { type: "string", default: "[]" },
  },
});
if (values.contender) {
  console.log(JSON.stringify(await measure(values.contender, openRepo(positionals[0]), JSON.parse(values.asked))));
} else {
  const rows: (string | number)[][] = [];
  for (const { root } of await reposFrom(positionals)) rows.push(await compare(openRepo(root), Number(values.rounds)));
  printTable(`Callers of random symbols (${machine()})`, [
    "Repo",
    "Scripts",
    "First",
    "TS 6",
    "Faster",
    "Later, median / p90",
    "TS 6",
    "Memory, own + compiler",
    "TS 6",
  ], rows);
}
