// deno run -A bench/live/endurance.ts   the process's memory over 1,000 edits and 1,000 questions (Linux)
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import * as bench from "../support/mod.ts";
import { connectPage, inScratch, playClaude, usageOf } from "./support.ts";

const MODULES = 2000;

/** Memory after every 250 turns, and what the last 250 took each. */
async function over1000(pid, turn) {
  const marks = [];
  let time;
  for (let done = 0; done < 1000; done += 250) {
    time = await bench.timed(async () => {
      for (let at = done; at < done + 250; at++) await turn(at);
    });
    await setTimeout(3000);
    marks.push(`${usageOf(pid).resident} MB`);
  }
  return [...marks, bench.milliseconds(time / 250)];
}

if (import.meta.main) {
  console.log(bench.machine());
  using scratch = await bench.makeScratch();
  const repo = await bench.generateRepo("packages", MODULES, scratch.folder);
  const path = (at) => bench.modulePath("packages", MODULES, at);
  await using claude = await playClaude(inScratch(repo, scratch));
  await using page = await connectPage(await claude.link());
  const edits = await over1000(claude.pid, async (at) => {
    appendFileSync(join(repo.root, path(at)), `step${at}(1);\n`);
    await page.request("callers", { symbol: `${path(at)}#step${at}` });
  });
  const questions = await over1000(claude.pid, async (at) => {
    const question_id = await page.ask(path(at), "What is this?");
    await claude.call("acknowledge", { question_id });
    await claude.call("reply", { question_id, markdown: "A scripted reply." });
  });
  bench.printTable("Resident memory", ["After", "250", "500", "750", "1,000", "Each, at the end"], [
    ["Edits, each with a callers query", ...edits],
    ["Questions, each answered", ...questions],
  ]);
}
