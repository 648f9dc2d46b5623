import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { exploreFiles, places } from "./support.ts";

const FILES = {
  "lib/align.ts": `export function align() {}\nexport function unused() {}\nexport default function main() {}`,
  "lib/other.ts": `export function other() {}`,
  "lib/index.ts": `export * from "./align";\nexport * from "./other";\nexport * from "../api";`,
  "api.ts": `import { align } from "./lib";\nexport { align as arrange };\nexport * from "./lib";`,
  "app/named.ts": `import {\n  align,\n  other,\n} from "../lib";\nexport const named = align();`,
  "app/renamed.ts": `import { arrange } from "../api";\narrange();`,
  "app/space.ts": `import * as lib from "../lib";\nlib.align();`,
  "app/whole.ts": `import * as lib from "../lib";\nObject.values(lib);`,
  "app/lazy.ts": `import("../lib").then(({ align }) => align());`,
  "app/required.js": `const { align } = require("../lib");\nalign();`,
  "app/effect.ts": `import "../lib/align";`,
  "app/worker.ts": `// Starts it.\nnew Worker(new URL("../lib/align.ts", import.meta.url));`,
  "app/glob.ts": `// Loads them.\nimport.meta.glob("../lib/al*.ts");`,
  "bystanders/named.ts": `import { other } from "../api";\nother();`,
  "bystanders/space.ts": `import * as lib from "../lib";\nlib.other();`,
  "bystanders/lazy.ts": `const { other } = await import("../lib");\nother();`,
  "bystanders/required.js": `require("../lib").other();`,
  "second.ts": `import { named } from "./app/named";\nexport const second = named;`,
  "third.ts": `import type { second } from "./second";\nexport type Third = typeof second;`,
  "second.test.ts": `import { second } from "./second";\nsecond;`,
  "cjs/one.js": `module.exports = function one() {};`,
  "cjs/two.js": `module.exports = function two() {};`,
  "cjs/index.js": `const one = require("./one");\nmodule.exports = { one, two: require("./two") };`,
  "cjs/use.js": `const { two } = require("./index");\ntwo();`,
  "Button.vue": `<template><p /></template>`,
  "page.ts": `import Button from "./Button.vue";\nimport "./page.css";\nButton;`,
  "page.css": "p {}",
};

Deno.test("impact and why", async ({ step }) => {
  using explorer = exploreFiles(FILES);
  const { symbols } = explorer;
  const users = async (target) =>
    (await symbols.impact(target)).direct.map(({ file, names }) => `${file} ${names}`).sort();

  await step("a file's users are seen through barrels, then by distance", async () => {
    deepEqual(await users("lib/align.ts"), [
      "app/effect.ts *",
      "app/glob.ts *",
      "app/lazy.ts align",
      "app/named.ts align",
      "app/renamed.ts align",
      "app/required.js align",
      "app/space.ts align",
      "app/whole.ts *",
      "app/worker.ts *",
    ]);
    const { indirect, tests, barrels } = await symbols.impact("lib/align.ts");
    deepEqual(indirect, [{ file: "second.ts", distance: 2, via: "app/named.ts" }, {
      file: "third.ts",
      distance: 3,
      via: "second.ts",
    }]);
    deepEqual(tests.map(({ file, distance, path }) => [file, distance, path.length]), [["second.test.ts", 3, 4]]);
    deepEqual(barrels, ["api.ts", "lib/index.ts"]);
  });

  await step("a barrel, a folder, CommonJS, a component and an asset", async () => {
    equal((await users("lib/index.ts")).length, 10);
    deepEqual(await users("app"), ["second.ts named"]);
    deepEqual(await users("cjs/one.js"), []);
    deepEqual(await users("cjs/two.js"), ["cjs/use.js default"]);
    deepEqual(await users("Button.vue"), ["page.ts default"]);
    deepEqual(await users("page.css"), ["page.ts *"]);
    await rejects(symbols.impact("lib/aling.ts"), /is not a file or folder/);
  });

  await step("a symbol's users are the compiler's, and nameless uses are told", async () => {
    const { direct, caveats } = await symbols.impact("lib/align.ts#unused");
    deepEqual(direct, []);
    match(caveats.join(), /used as one object.*app\/glob.ts, app\/whole.ts/);
    equal((await symbols.impact("lib/align.ts#align")).direct.length, 5);
  });

  await step("the imports of a name are found whether or not it exists", async () => {
    deepEqual(places(await symbols.importersOf("lib/other.ts", "other")).sort(), [
      "app/named.ts:1",
      "bystanders/lazy.ts:1",
      "bystanders/named.ts:1",
      "bystanders/required.js:1",
      "bystanders/space.ts:1",
    ]);
  });

  await step("why gives each import with its line and names", async () => {
    const { imports, chains } = await symbols.why("app", "lib");
    deepEqual(imports.map(({ file, line, to, names }) => `${file}:${line} ${to} ${names}`), [
      "app/effect.ts:1 lib/align.ts ",
      "app/glob.ts:2 lib/align.ts ",
      "app/lazy.ts:1 lib/index.ts align",
      "app/named.ts:1 lib/index.ts align,other",
      "app/required.js:1 lib/index.ts align",
      "app/space.ts:1 lib/index.ts align",
      "app/whole.ts:1 lib/index.ts *",
      "app/worker.ts:2 lib/align.ts ",
    ]);
    equal(imports[3].snippet, `import { align, other, } from "../lib";`);
    deepEqual(chains, []);
  });

  await step("without an import, why gives the shortest chains", async () => {
    const { imports, chains } = await symbols.why("third.ts", "lib");
    deepEqual([imports, chains.map(places)], [[], [["third.ts:1", "second.ts:1", "app/named.ts:1"]]]);
    equal(chains[0][0].typeOnly, true);
    deepEqual((await symbols.why("lib", "app")).chains, []);
    await rejects(symbols.why("lib", "./lib/"), /name two different parts/);
  });
});
