import { deepEqual, equal } from "node:assert/strict";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { dataSetsIn } from "../../lib/repo/data.ts";
import { diffWorkTree } from "../../lib/repo/diff/mod.ts";
import { reportsInOrder } from "../../lib/repo/watch/marker.ts";
import { eventually } from "../support/wait.ts";
import { arrows, blank, importing, repoOf, scan } from "./support.ts";

/** The files that a call looks at. */
async function lookedAt(call) {
  const [original, paths] = [Deno.lstatSync, []];
  Deno.lstatSync = (path) => paths.push(path) && original(path);
  await call().finally(() => Deno.lstatSync = original);
  return paths.filter((path) => path.endsWith(".ts"));
}

Deno.test("a watched repo that is quiet answers without a look at its files, and still has the last edit", async () => {
  using repo = repoOf(blank("a.ts", "b.ts", "c.ts"));
  if (!reportsInOrder(repo)) return;
  using graph = new LiveGraph(repo, { live: true, mayBlock: true });
  for (const file of ["b.ts", "c.ts", "new/deep/d.ts", "b.ts"]) {
    await eventually(async () => deepEqual(await lookedAt(() => graph.current()), []));
    repo.write({ [file]: "", "a.ts": importing(`./${file}`) });
    deepEqual(arrows((await graph.current()).graph.edges), [`a.ts -> ${file}`]);
  }
});

Deno.test("data files are listed, and never read", async () => {
  using repo = repoOf({ "a.json": "{}\n", "b.json": `${"\n".repeat(300_000)}{}`, "rows.csv": "a\nb\n" });
  deepEqual((await scan(repo)).modules.map(({ lines }) => lines), [1, 0, 0]);
  const { differences } = await diffWorkTree(repo, undefined);
  equal(differences.map(({ change }) => `${change.file} +${change.added}`).join(), "a.json +1,b.json +0,rows.csv +0");
});

Deno.test("untracked files of any one kind are data once they are large together", async () => {
  const genes = Object.fromEntries([1, 2, 3, 4, 5].map((at) => [`genes/${at}.fasta`, `${"A".repeat(4_100_000)}\n`]));
  using repo = repoOf({ "own.fasta": "ACGT\n" });
  repo.commit();
  repo.write({ ...genes, "small.fasta": "ACGT\n" });
  deepEqual((await scan(repo)).modules.map(({ lines }) => lines), [0, 0, 0, 0, 0, 1, 1]);
  const { differences } = await diffWorkTree(repo, repo.git("rev-parse", "HEAD").trim());
  deepEqual(differences.filter(({ change }) => change.isData).map(({ change }) => change.file), Object.keys(genes));
  repo.git("add", "genes/1.fasta");
  deepEqual((await scan(repo)).modules.map(({ lines }) => lines), [1, 1, 1, 1, 1, 1, 1]);
});

Deno.test("a data set takes along neither a manifest nor the files of other folders", () => {
  for (const pathOf of [(at) => `runs/${at}.json`, (at) => `runs/${at}/result.json`]) {
    const runs = Array.from({ length: 101 }, (_, at) => pathOf(at));
    const all = [...runs, "runs/package.json", "locales/en.json"];
    deepEqual([...dataSetsIn(all.map((path) => [path, { bytes: 200_000 }]))], runs);
  }
});
