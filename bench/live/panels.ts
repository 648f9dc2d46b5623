// deno run -A bench/live/panels.ts [REPO]   500 panels of five citations each, on monaco-editor or on a repo
import { setTimeout } from "node:timers/promises";
import { Explorer } from "../../lib/explorer.ts";
import { openRepo } from "../../lib/repo/mod.ts";
import * as bench from "../support/mod.ts";
import { medianOf } from "./support.ts";

const PANELS = 500;

async function writePanels(repo) {
  using explorer = new Explorer(repo);
  const files = (await explorer.graph.current()).graph.modules.filter(({ language, lines }) =>
    language === "javascript" && lines >= 60
  );
  const subjects = [".", ...files.map(({ id }) => id)].slice(0, PANELS);
  for (const [at, subject] of subjects.entries()) {
    const links = [0, 1, 2, 3, 4].map((step) =>
      `See [this](<${files[(at + step * 7) % files.length].id}#L${step * 10 + 5}-L${step * 10 + 16}>).`
    );
    await explorer.panelWriter.write(subject, { title: `Note ${at}`, markdown: links.join("\n\n") });
  }
  return subjects.length;
}

if (import.meta.main) {
  console.log(bench.machine());
  using scratch = await bench.makeScratch();
  const { name, root } = bench.copyRepo((await bench.reposFrom(Deno.args)).at(-1), scratch.folder);
  const repo = { ...openRepo(root), stateDir: `${scratch.folder}/state`, cacheDir: `${scratch.folder}/own-cache` };
  const written = await writePanels(repo);
  await setTimeout(2100);
  const loaded = await medianOf(5, async () => {
    using explorer = new Explorer(repo);
    await explorer.graph.current();
    return await bench.timed(() => explorer.panels.current());
  });
  const check = () =>
    bench.timed(() => bench.runProgram(bench.explorer("check", "--repo", root), { env: scratch.env }));
  bench.printTable(`${written} panels on ${name}, median of 5`, [
    "Load and check, given the graph",
    "The check command, warm",
  ], [
    [loaded, ...await bench.sideBySide(5, [check])].map(bench.milliseconds),
  ]);
}
