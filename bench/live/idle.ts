// deno run -A bench/live/idle.ts REPO FILE#NAME   what a session holds after some work, and five minutes later (Linux)
import { setTimeout } from "node:timers/promises";
import * as bench from "../support/mod.ts";
import { connectPage, inScratch, playClaude, usageOf } from "./support.ts";

const IDLE_MS = 300_000;

/** The usage of a process's children, which are its compilers. */
async function compilersOf(pid) {
  const children = await bench.runProgram(["pgrep", "-P", String(pid)]).catch(() => "");
  return children.split("\n").filter(Boolean).map(usageOf);
}

if (import.meta.main) {
  console.log(bench.machine());
  const [[repo], symbol] = [await bench.reposFrom([Deno.args[0]]), Deno.args[1]];
  using scratch = await bench.makeScratch();
  await using claude = await playClaude(inScratch(repo, scratch));
  await using _page = await connectPage(await claude.link());
  const rows = [];
  const after = async (name, work) => {
    const time = await bench.timed(work);
    const [own, compilers] = [usageOf(claude.pid), await compilersOf(claude.pid)];
    const held = compilers.reduce((sum, { resident }) => sum + resident, 0);
    rows.push([name, bench.milliseconds(time), `${own.resident} MB`, `${own.peak} MB`, `${held} MB`]);
  };
  await after("Callers", () => claude.call("find_callers", { symbol }));
  await after("Changes", () => claude.call("changes", {}));
  await after("Routes", () => claude.call("routes", {}));
  await after("Five idle minutes", () => setTimeout(IDLE_MS));
  bench.printTable(repo.name, ["After", "Time", "Own memory", "Its peak", "Compilers"], rows);
}
