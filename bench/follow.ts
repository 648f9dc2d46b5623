// deno run -A bench/follow.ts REPO...   impact, trace, definition and text search in a running explorer
import { Explorer } from "../lib/explorer.ts";
import type { CodeSymbol } from "../lib/protocol/symbols.ts";
import { openRepo } from "../lib/repo/mod.ts";
import * as bench from "./support/mod.ts";

const SAMPLES = 21;

/** The median and the slowest answer, after a first one. No symbol is asked about twice. */
async function timesOf([first, ...rest]: CodeSymbol[], ask: (symbol: CodeSymbol) => Promise<unknown>): Promise<string> {
  await ask(first);
  const times: number[] = [];
  for (const symbol of rest) times.push(await bench.timed(() => ask(symbol)));
  return `${Math.round(bench.median(times))} / ${bench.milliseconds(Math.max(...times))}`;
}

async function measure({ name, root }: bench.BenchRepo): Promise<string[]> {
  using scratch = await bench.makeScratch();
  using explorer = new Explorer({ ...openRepo(root), cacheDir: scratch.folder }, { live: true });
  const { graph, symbols, system, texts } = explorer;
  const snapshot = await graph.current();
  const functions = (await symbols.search("e", 5000)).filter(({ kind, file, exported }) =>
    kind === "function" && exported && snapshot.index.module(file)?.role === "source"
  );
  const sample = Array.from(
    { length: SAMPLES + 1 },
    (_, at) => functions[Math.floor(at * functions.length / (SAMPLES + 1))],
  );
  const idOf = (symbol: CodeSymbol): string => `${symbol.file}#${symbol.name}`;
  async function definitionOf(symbol: CodeSymbol): Promise<unknown> {
    const line = (await graph.source(symbol.file)).split("\n")[symbol.line - 1];
    return symbols.definition(symbol, Math.max(0, line.indexOf(symbol.name)));
  }
  return [
    name,
    await timesOf(sample, definitionOf),
    await timesOf(sample, (symbol) => texts.search(snapshot, symbol.name)),
    await timesOf(sample, (symbol) => symbols.impact(idOf(symbol), system)),
    await timesOf(sample, (symbol) => symbols.trace(idOf(symbol), undefined, system)),
  ];
}

const rows: string[][] = [];
for (const repo of await bench.reposFrom(Deno.args)) rows.push(await measure(repo));
const title = `Median / slowest of ${SAMPLES} exported functions. ${bench.machine()}`;
bench.printTable(title, ["Repo", "Definition", "Text search", "Impact", "Trace"], rows);
