// deno run -A bench/live/scale.ts [SHAPE...]   every command, tool and page action at 2,000 and 20,000 modules (Linux)
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import * as bench from "../support/mod.ts";
import { timePageActions } from "./page_actions.ts";
import { inScratch, instrument, launchBrowser, mapDrawn, medianOf, playClaude, usageOf } from "./support.ts";

const SIZES = [2000, 20_000];
const IDLE_MS = 5000;

async function measure(shape, modules, browser) {
  using scratch = await bench.makeScratch();
  const repo = await bench.generateRepo(shape, modules, scratch.folder);
  const path = (index) => bench.modulePath(shape, modules, index);
  const [first, middle, symbol] = [path(0), path(modules / 2), `step${modules / 2}`];
  appendFileSync(join(repo.root, middle), "export const added = 1;\n");
  await setTimeout(2100);
  const results = {};
  const command = (...args) =>
    bench.timed(() => bench.runProgram(bench.explorer(...args, "--repo", repo.root), { env: scratch.env }));
  results["graph, cold"] = await command("graph", "--json");

  {
    await using claude = await playClaude(inScratch(repo, scratch));
    const page = await browser.open(await claude.link(), { prepare: instrument, drawn: false });
    results["Page load"] = await bench.timed(() => mapDrawn(page));
    results["First find_callers"] = await bench.timed(() => claude.call("find_callers", { symbol }));
    const tools = {
      find_callers: { symbol },
      describe: {},
      impact: { target: middle },
      why: { from: first, to: middle },
      changes: {},
      read_notes: {},
      pending_questions: {},
    };
    for (const [name, input] of Object.entries(tools)) {
      results[`Tool ${name}`] = await medianOf(3, () => bench.timed(() => claude.call(name, input)));
    }
    Object.assign(
      results,
      await timePageActions(page, claude, repo.root, Array.from({ length: modules }, (_, index) => path(index))),
    );
    results["Tool show"] = await bench.timed(() => claude.call("show", { highlight: [middle] }));
    // V8 gives memory back some half a minute after the last work.
    await setTimeout(45_000);
    const before = usageOf(claude.pid).processor;
    await setTimeout(IDLE_MS);
    results["Processor time in 5 idle seconds"] = usageOf(claude.pid).processor - before;
    results["Peak memory"] = usageOf(claude.pid).peak;
    await page.context().close();
  }

  const out = join(scratch.folder, "out.html");
  for (
    const args of [
      ["graph"],
      ["outline", middle],
      ["callers", symbol],
      ["impact", middle],
      ["why", first, middle],
      ["changes"],
      ["check"],
      ["export", "--out", out],
    ]
  ) {
    results[args[0]] = await command(...args);
  }
  return results;
}

if (import.meta.main) {
  console.log(bench.machine());
  await using browser = await launchBrowser();
  for (const shape of Deno.args.length > 0 ? Deno.args : bench.SHAPES) {
    const [small, large] = [await measure(shape, SIZES[0], browser), await measure(shape, SIZES[1], browser)];
    const rows = Object.keys(small).map((name) => {
      const show = name === "Peak memory" ? (megabytes) => `${megabytes} MB` : bench.milliseconds;
      return [
        name,
        show(small[name]),
        show(large[name]),
        small[name] > 0 ? bench.ratio(large[name], small[name]) : "-",
      ];
    });
    bench.printTable(`Shape: ${shape}`, ["", ...SIZES.map((size) => `${size} modules`), "Growth"], rows);
  }
}
