// Every command and tool at 2,000 and 20,000 generated modules, on Linux. With --page, the page's actions too.
// Usage: deno run -A bench/live/scale.ts [--page] [typescript|python|go] [packages|chain|cycle|flat]
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import * as bench from "../support/mod.ts";
import { timePageActions } from "./page_actions.ts";
import { inScratch, instrument, launchBrowser, mapDrawn, playClaude, usageOf } from "./support.ts";

const SIZES = [2000, 20_000];
const { values, positionals: [language = "typescript", shape = "packages"] } = parseArgs({
  allowPositionals: true,
  options: { page: { type: "boolean" } },
});

/** What some work costs on the clock and in one process, which may end with it. */
async function costOf(pid, work) {
  const before = usageOf(pid);
  let last = before;
  function look() {
    try {
      last = usageOf(pid);
    } catch { /* The process has ended. */ }
  }
  const timer = setInterval(look, 20);
  const clock = await bench.timed(work).finally(() => clearInterval(timer));
  look();
  return { clock, cpu: last.processor - before.processor, peak: last.peak };
}

function commandCost(args, { root }, { env }) {
  const [program, ...rest] = bench.explorer(...args, "--repo", root);
  const child = new Deno.Command(program, { args: rest, env, stdout: "null" }).spawn();
  return costOf(child.pid, async () => {
    if (!(await child.status).success) throw new Error(`Cannot run ${args.join(" ")}`);
  });
}

async function pageCosts(claude, root, paths) {
  await using browser = await launchBrowser();
  const page = await browser.open(await claude.link(), { prepare: instrument, drawn: false });
  const load = await costOf(claude.pid, () => mapDrawn(page));
  const actions = Object.entries(await timePageActions(page, claude, root, paths));
  return { "Page load": load, ...Object.fromEntries(actions.map(([name, clock]) => [name, { clock }])) };
}

async function measure(modules) {
  using scratch = await bench.makeScratch();
  const repo = await bench.generateRepo(shape, modules, scratch.folder, language);
  const paths = Array.from({ length: modules }, (_, index) => bench.modulePath(shape, modules, index, language));
  const [first, half, route] = [paths[0], modules / 2, "GET /steps/0"];
  const [middle, [step, total]] = [paths[half], language === "go" ? ["Step", "Total"] : ["step", "total"]];
  const [symbol, method] = [`${middle}#${step}${half}`, `${middle}#Input${half}.${total}`];
  writeFileSync(join(repo.root, middle), readFileSync(join(repo.root, middle), "utf8").replace("<= 0", "<= 1"));
  await setTimeout(bench.SETTLE_MS);

  const costs = {};
  const commands = {
    "graph, cold": ["graph"],
    "routes": ["routes"],
    "callers": ["callers", symbol],
    "callers, a name in every file": ["callers", method],
    "impact of a file": ["impact", middle],
    "impact of a function": ["impact", symbol],
    "why": ["why", first, middle],
    "trace": ["trace", route],
    "unused": ["unused"],
    "changes": ["changes"],
    "export": ["export", "--out", join(scratch.folder, "out.html")],
  };
  const note = (name, cost) => {
    costs[name] = cost;
    console.error(`${modules} modules, ${name}: ${cost.cpu} ms of CPU, ${cost.peak} MB`);
  };
  for (const [name, args] of Object.entries(commands)) note(name, await commandCost(args, repo, scratch));

  await using claude = await playClaude(inScratch(repo, scratch));
  const tools = [
    ["describe", {}],
    ["find_callers", { symbol: method }],
    ["impact", { target: middle }],
    ["trace", { from: route }],
    ["changes", {}],
  ];
  for (const [name, input] of tools) note(`Tool ${name}`, await costOf(claude.pid, () => claude.call(name, input)));
  return { ...costs, ...values.page && await pageCosts(claude, repo.root, paths) };
}

const [small, large] = [await measure(SIZES[0]), await measure(SIZES[1])];
bench.printTable(
  `${language}, ${shape}. CPU and memory are without a compiler's process. ${bench.machine()}`,
  ["", ...SIZES.map((size) => `${size} modules`), "Growth", "CPU", "Growth", "Peak memory"],
  Object.entries(large).map(([name, { clock, cpu, peak }]) => [
    name,
    ...[small[name].clock, clock].map(bench.milliseconds),
    bench.ratio(clock, small[name].clock),
    ...peak ? [bench.milliseconds(cpu), bench.ratio(cpu, small[name].cpu), `${peak} MB`] : ["", "", ""],
  ]),
);
