import { deepEqual } from "node:assert/strict";
import fc from "fast-check";
import { Explorer } from "../../lib/explorer.ts";
import { openPanels } from "../panels/support.ts";

const SEED = Number(Deno.env.get("EXPLORER_TEST_SEED") ?? 1);
const STEPS = 16;

const RUN = "export function run() {\n  return 1;\n}\n";
const calling = (from) => `import { run } from "${from}";\nexport function use() {\n  return run();\n}\n`;
const paths = (target) => JSON.stringify({ compilerOptions: { paths: { impl: [target] } } });

/** Each file with the texts that it may have. It starts with the first. */
const VERSIONS = {
  "lib.ts": [RUN, `// Moved down.\n\n${RUN}`, "export function run() {\n  return 2;\n}\n", "// run was here\n"],
  "other.ts": ["export const run = () => 0;\n", "export interface run {}\n", "export function run( {\n"],
  "middle.ts": ['export * from "./lib";\n', 'export { run } from "./other";\n', "export {};\n"],
  "outer.ts": ['export * from "./middle";\n', 'export * from "./lib";\n', 'import "./use";\n'],
  "use.ts": [calling("./outer"), calling("impl"), 'import { run } from "./outer";\nlet type: typeof run;\n'],
  "app/main.ts": [calling("impl"), calling("../lib"), calling("pkg")],
  "tsconfig.json": [paths("./lib.ts"), paths("./other.ts"), '{ "compilerOptions": { "verbatimModuleSyntax": true } }'],
  "package.json": ['{ "name": "pkg", "exports": "./lib.ts" }', '{ "name": "pkg", "exports": "./outer.ts" }', "{"],
};
const NAMES = Object.keys(VERSIONS);

const arrow = (from, to, kind) => [{ type: "diagram", arrows: [{ from, to, kind }] }];
const PANELS = [
  { subject: "lib.ts#run", markdown: "See [`run`](lib.ts#L1-L3)." },
  { subject: "use.ts", markdown: "Calls.", blocks: arrow("use.ts", "lib.ts#run", "calls") },
  { subject: "app", markdown: "Calls.", blocks: arrow("app/main.ts#use", "lib.ts#run", "calls") },
  { subject: "outer.ts -> middle.ts", markdown: "Passes on.", blocks: arrow("outer.ts", "middle.ts", "imports") },
  { subject: "other.ts", markdown: "See [`run`](other.ts#run)." },
];

const change = fc.record({
  action: fc.constantFrom("edit", "edit", "edit", "restore", "restore", "rename", "delete"),
  file: fc.constantFrom(...NAMES),
  version: fc.nat(11),
});

/** `places` has where each file is now. One that was moved or deleted comes back when it is restored. */
function apply(repo, places, { action, file, version }) {
  const place = places.get(file);
  if (place && (action === "delete" || (action === "restore" && place !== file))) repo.remove(place);
  if (action === "delete") return void places.delete(file);
  if (action === "rename" && place) {
    places.set(file, place === file ? `moved/${file}` : file);
    return repo.rename(place, places.get(file));
  }
  if (action === "restore" || !place) places.set(file, file);
  repo.write({ [places.get(file)]: VERSIONS[file][action === "edit" ? version % VERSIONS[file].length : 0] });
}

async function answers({ graph, symbols, panels }, places) {
  const { edges, problems, cycles } = (await graph.current()).graph;
  const callers = await Promise.all(
    ["lib.ts", "other.ts"].map((file) => symbols.callers(`${places.get(file)}#run`).catch(({ message }) => message)),
  );
  const notes = [...(await panels.current()).panels.values()]
    .map(({ id, freshness, subject, faults }) => [id, { freshness, subject, faults }]);
  return { edges, problems, cycles, callers, panels: Object.fromEntries(notes) };
}

Deno.test("after each random edit, rename and deletion, a live explorer agrees with a cold one", async () => {
  using live = openPanels(Object.fromEntries(NAMES.map((name) => [name, VERSIONS[name][0]])));
  const { repo } = live;
  repo.commit();
  for (const panel of PANELS) await live.write({ title: "A note", ...panel });
  const places = new Map(NAMES.map((name) => [name, name]));
  const changes = fc.sample(change, { seed: SEED, numRuns: STEPS, unbiased: true });
  for (const [step, one] of changes.entries()) {
    apply(repo, places, one);
    using cold = new Explorer({ ...repo, cacheDir: `${repo.cacheDir}-${step}` });
    const [kept, fresh] = await Promise.all([answers(live.explorer, places), answers(cold, places)]);
    deepEqual({ step, ...kept }, { step, ...fresh });
  }
});
