import { deepEqual, equal } from "node:assert/strict";
import { embeddedScript } from "../../lib/languages/javascript/embedded.ts";
import { arrows, blank, complaints, graphOf } from "./support.ts";

const KINDS = {
  'import { a } from "./t"; a();': "runtime",
  'import type { A } from "./t";': "type",
  'import { type A, type B } from "./t";': "type",
  'import { type A, b } from "./t"; b;': "runtime",
  'import a, { type B } from "./t"; a;': "runtime",
  'import {} from "./t";': "type",
  'export {} from "./t";': "type",
  'export type * from "./t";': "type",
  'import type a = require("./t");': "type",
  'import a = require("./t"); a;': "runtime",
  'const load = () => import("./t");': "dynamic",
  'let m: typeof import("./t");': "type",
  'let m: typeof import("./t"); m = await import("./t");': "dynamic",
  'import("./t"); import "./t";': "runtime",
  'import(\n  /* webpackChunkName: "x" */\n  "./t"\n);': "dynamic",
  'import { a } from // why\n  "./t"; a;': "runtime",
  'import {\n  a,\n}\nfrom\n"./t"\nconst b = a;': "runtime",
  'new Worker(new URL(\n  "./t.ts",\n  import.meta.url,\n));': "dynamic",
  '/// <reference path="t.ts" />\nconst a = 1;': "type",
  'import "style-loader!css-loader!./t";': "runtime",
  'const a = <T>(b: T) => <T>b; function late() { return `${require("./t")}`; }\nlate();': "runtime",
  'const nul = "\0"; import "./t"; // A NUL in a string does not make a file binary.': "runtime",
  '// new URL("./t.ts", import.meta.url)\nconst s = \'import.meta.glob("./t.ts")\';': undefined,
  'const s = `\nimport "./t";\n`;': undefined,
};

const JS_TYPES = [
  '/** @type {import("./t").A} */\nlet a;',
  '/** @import { A } from "./t" */',
  '/**\n * @typedef {object} B\n * @property {import("./t").A} a\n */\nlet b;',
  'function f(/** @type {import("./t").A} */ a) {\n  return a;\n}',
  'class C {\n  /**\n   * @param {import("./t").A} a\n   */\n  m(a) {}\n}',
  '/** @type {import("node:a").A<import("./t").B>} */\nlet a;',
  'import typeof A from "./t";',
  'function f() {\n  /** @type {import("./t").A} */\n  const a = 1;\n}',
];

Deno.test("each way to import gives an edge of the right kind", async () => {
  const scripts = [
    ...Object.keys(KINDS).map((text, at) => [`s${at}.ts`, text]),
    ...JS_TYPES.map((text, at) => [`j${at}.js`, text]),
  ];
  const graph = await graphOf({ "t.ts": "", ...Object.fromEntries(scripts) });
  const kinds = scripts.map(([path, text]) => [text, graph.edges.find(({ from }) => from === path)?.kind]);
  for (const [text, kind] of kinds) equal(kind, JS_TYPES.includes(text) ? "type" : KINDS[text], text);
  deepEqual(graph.problems, []);
});

Deno.test("every import of or by a declaration file is type-only, inside `declare module` too", async () => {
  const { edges } = await graphOf({
    "a.d.ts": 'declare module "x" { import { B } from "./b"; }',
    "b.ts": 'import "./a";',
  });
  deepEqual(edges.map(({ kind }) => kind), ["type", "type"]);
});

Deno.test("an import with a variable leads to each file that fits, unless it could be any", async () => {
  const graph = await graphOf({
    "a.ts":
      'import(`./b`);\nimport(`./pages/${name}.ts`);\nrequire(name);\nimport(`./${name}`);\nimport("./gone/" + name);',
    ...blank("b.ts", "pages/c.ts"),
  });
  deepEqual(arrows(graph.edges), ["a.ts -> b.ts", "a.ts -> pages/c.ts"]);
  deepEqual(complaints(graph), [
    'a.ts:4 Cannot resolve "./…": its path is made as the program runs',
    'a.ts:5 Cannot resolve "./gone/…": no file fits it',
  ]);
});

Deno.test("import.meta.glob reaches each file that it matches", async () => {
  const graph = await graphOf({
    "src/(shop)/main.ts":
      'import.meta.glob<Page>([\n  "./pages/*.{ts,vue}",\n  "!./pages/skip.ts",\n]);\nimport "./gone";',
    "src/all.js": "import.meta.glob('/top/*.js', { eager: true });",
    ...blank(
      "src/(shop)/pages/a.ts",
      "src/(shop)/pages/b.vue",
      "src/(shop)/pages/skip.ts",
      "src/(shop)/pages/c.css",
      "top/d.js",
    ),
  });
  deepEqual(arrows(graph.edges), [
    "src/(shop)/main.ts -> src/(shop)/pages/a.ts",
    "src/(shop)/main.ts -> src/(shop)/pages/b.vue",
    "src/all.js -> top/d.js",
  ]);
  equal(graph.problems[0].line, 5);
});

Deno.test("a component's scripts keep their places, and only scripts count", async () => {
  const source = [
    "<!-- <script>import './no'</script> -->",
    '<template><p>😀 import "./no"</p></template>',
    '<script type="application/ld+json">{"a": import("./no")}</script>',
    '<script src="./logic.ts" />',
    '<script setup lang="tsx" generic="T extends Map<string, number>">',
    'import "./yes"; import "./gone";',
    "</script>",
  ].join("\r\n");
  const { text, extension } = embeddedScript("A.vue", source);
  deepEqual([text.length, text.indexOf('import "./yes"'), extension], [
    source.length,
    source.indexOf('import "./yes"'),
    ".tsx",
  ]);
  const graph = await graphOf({ "A.vue": source, ...blank("no.ts", "yes.ts", "logic.ts") });
  deepEqual(arrows(graph.edges), ["A.vue -> logic.ts", "A.vue -> yes.ts"]);
  deepEqual(complaints(graph), ['A.vue:6 Cannot resolve "./gone": there is no such file, or git ignores it']);
});

Deno.test("cycles are found with and without type-only imports", async () => {
  const { cycles } = await graphOf({
    "a.ts": 'import "./b"; import "./a";',
    "b.ts": 'import "./a"; import type { C } from "./c";',
    "c.ts": 'import "./a";',
  });
  deepEqual(cycles, { runtime: [["a.ts", "b.ts"]], withTypes: [["a.ts", "b.ts", "c.ts"]] });
});

Deno.test("modules know their role, kind, size and packages", async () => {
  const roles = {
    "src/app.ts": "source",
    "src/app.config.ts": "source",
    "src/demo/mode.ts": "source",
    "src/stats/dist/normal.ts": "source",
    "src/contest.ts": "source",
    "src/app.test.ts": "test",
    "packages/shop-test-utils/src/index.ts": "test",
    "src/__tests__/helper.ts": "test",
    "packages/a/e2e/run.ts": "test",
    "examples/next/src/page.tsx": "example",
    "src/Button.stories.tsx": "example",
    "vite.config.ts": "config",
    "packages/app/vite.config.ts": "config",
    ".github/scripts/label.js": "config",
    "src/routeTree.gen.ts": "generated",
    "dist/main.js": "generated",
    "ui/dist/assets/index-B4x.js": "generated",
    "shop/tests_e2e/helpers.py": "test",
    "shop/migrations/0001_first.py": "generated",
    "api/go.sum": "generated",
  };
  const use =
    'import "@scope/kit/sub";\r\nimport "node:fs";\r\nimport "path";\r\nexport { a } from "zod";\r\nconst é = 1;';
  const { modules } = await graphOf({
    ...blank(...Object.keys(roles)),
    "packages/app/package.json": '{ "name": "app" }',
    "src/api.ts": "// Code generated by a tool. DO NOT EDIT.\n",
    "src/client.ts": "/**\n * This class is auto generated by a tool.\n */\n",
    "src/index.ts": '/** The door. */\nexport * from "./app";\nexport type { A } from "./api";\n',
    "src/use.ts": use,
    "server/main.rb": "import os\n",
    "logo.png": new Uint8Array([137, 80, 0, 10]),
  });
  const at = (id) => modules.find((module) => module.id === id);
  deepEqual(Object.fromEntries(Object.keys(roles).map((id) => [id, at(id).role])), roles);
  deepEqual([at("src/api.ts").role, at("src/client.ts").role], ["generated", "generated"]);
  deepEqual(at("src/index.ts").barrel, true);
  deepEqual(at("src/use.ts"), {
    id: "src/use.ts",
    role: "source",
    bytes: use.length + 1,
    lines: 5,
    kind: "script",
    language: "javascript",
    packages: ["@scope/kit", "zod"],
  });
  deepEqual([at("server/main.rb").kind, at("server/main.rb").lines, at("logo.png").kind], ["other", 1, "asset"]);
});

Deno.test("a template's placeholder in one import leaves the others, and is told in plain words", async () => {
  const graph = await graphOf({
    "client.ts": 'import "./base";\nimport { create{{ name }} } from "./services/{{ name }}";',
    "base.ts": "",
  });
  deepEqual(graph.edges.map(({ to }) => to), ["base.ts"]);
  deepEqual(graph.problems.map(({ message }) => message), ["Cannot parse the file: an import names no module"]);
});
