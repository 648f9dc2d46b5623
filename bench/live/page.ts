// deno run -A bench/live/page.ts [REPO...]   the process and the page in Chromium, on the pinned packages or on repos
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import * as bench from "../support/mod.ts";
import { timePageActions } from "./page_actions.ts";
import { inScratch, instrument, launchBrowser, medianOf, now, playClaude } from "./support.ts";

/** Chromium spends most of a second of CPU on its own interface for each new profile, and some on closing one. */
const BROWSER_SETTLES_MS = 1000;

/** From spawning the process, with no scan cached, to the first boxes painted in a browser that is running and idle. */
async function launchToBoxes(repo, scratch, browser) {
  scratch.clearCache();
  const page = await browser.open("about:blank", { drawn: false, prepare: instrument });
  await setTimeout(BROWSER_SETTLES_MS);
  const began = now();
  await using claude = await playClaude(inScratch(repo, scratch));
  await page.goto(await claude.link());
  const { at } = await page.evaluate(() => globalThis.probe.firstBoxes);
  await page.context().close();
  return at - began;
}

async function measure(original, browser) {
  using scratch = await bench.makeScratch();
  const repo = bench.copyRepo(original, scratch.folder);
  const { modules } = JSON.parse(
    await bench.runProgram(bench.explorer("graph", "--json", "--repo", repo.root), { env: scratch.env }),
  );
  const scripts = modules.filter(({ language, role, lines }) =>
    language === "javascript" && role === "source" && lines > 1
  ).map((
    { id },
  ) => id);
  const initialize = await medianOf(7, async () => {
    const began = now();
    await using _ = await playClaude(inScratch(repo, scratch));
    return now() - began;
  });

  let actions;
  {
    await using claude = await playClaude(inScratch(repo, scratch));
    const page = await browser.open(await claude.link(), { prepare: instrument });
    // The compiler warms up in the background once a page is open.
    await setTimeout(5000);
    actions = await timePageActions(page, claude, repo.root, scripts);
    await page.context().close();
  }

  const cruiser = [
    await bench.baselineNode(),
    join(bench.PROJECT, "node_modules/dependency-cruiser/bin/dependency-cruiser.mjs"),
  ];
  const [boxes, depcruise] = await bench.sideBySide(5, [
    () => launchToBoxes(repo, scratch, browser),
    async () => {
      await setTimeout(BROWSER_SETTLES_MS);
      const command = [...cruiser, ".", "--no-config", "--ts-pre-compilation-deps", "-T", "json"];
      return await bench.timed(() => bench.runProgram(command, { cwd: repo.root }));
    },
  ]);
  return {
    "Spawn to initialize": initialize,
    "Launch to first boxes, cold": boxes,
    "depcruise": depcruise,
    ...actions,
  };
}

if (import.meta.main) {
  console.log(bench.machine());
  await using browser = await launchBrowser();
  const repos = await bench.reposFrom(Deno.args);
  const results = [];
  for (const repo of repos) results.push(await measure(repo, browser));
  const rows = Object.keys(results[0]).map((
    name,
  ) => [name, ...results.map((times) => bench.milliseconds(times[name]))]);
  bench.printTable("The process and the page, medians", ["", ...repos.map(({ name }) => name)], rows);
}
