import { deepEqual } from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { arrows, blank, complaints, graphOf, ids, importing, repoOf, scan } from "./support.ts";
import { resolutionsOf } from "../../lib/languages/javascript/compiler/inputs.ts";

/** Asserts where the imports of the files lead, and that none is a problem. */
function resolves(name, files, expected) {
  Deno.test(name, async () => {
    const graph = await graphOf(files);
    deepEqual(complaints(graph), []);
    deepEqual(graph.edges.map(({ to }) => to).sort(), expected.toSorted());
  });
}

const paths = (aliases, rest = {}) => ({ compilerOptions: { paths: aliases }, ...rest });

resolves("a stale dist that is committed still means its source", {
  "package.json": { workspaces: { packages: ["libs/**", "!libs/a-old"] } },
  "main.ts": importing("a", "a/deep/x", "b", "c", "d/button"),
  "libs/a/package.json": {
    name: "a",
    exports: { ".": { types: "./out/index.d.ts", import: "./out/index.js" }, "./*": "./out/*.js" },
  },
  "libs/a/tsconfig.build.json": { compilerOptions: { outDir: "out", rootDir: "code" } },
  "libs/b/package.json": { name: "b", main: "dist/cjs/index.cjs" },
  "libs/c/package.json": { name: "c", module: "dist/c.esm-bundler.js" },
  "libs/d/package.json": { name: "d", exports: { "./button": "./dist/chunk-1.js" } },
  "libs/a-old/package.json": { name: "b", main: "index.js" },
  ...blank(
    "libs/a/out/index.js",
    "libs/a/out/index.d.ts",
    "libs/a/code/index.ts",
    "libs/a/code/deep/x.tsx",
    "libs/a-old/index.js",
  ),
  ...blank("libs/b/dist/cjs/index.cjs", "libs/b/src/index.ts", "libs/c/src/index.ts", "libs/d/src/button/index.tsx"),
}, [
  "libs/a/code/index.ts",
  "libs/a/code/deep/x.tsx",
  "libs/b/src/index.ts",
  "libs/c/src/index.ts",
  "libs/d/src/button/index.tsx",
]);

resolves("a stale lib that is committed means its source, and a lib that is the source stays", {
  "package.json": { workspaces: ["*"] },
  "main.ts": importing("built", "plain"),
  "built/package.json": { name: "built", main: "lib/index.js" },
  "plain/package.json": { name: "plain", main: "lib/index.js" },
  ...blank("built/lib/index.js", "built/src/index.ts", "plain/lib/index.js", "plain/index.js"),
}, ["built/src/index.ts", "plain/lib/index.js"]);

resolves("only members and linked folders are imported by name", {
  "package.json": {
    dependencies: { react: "19", near: "file:./local/near", swapped: "npm:other@1" },
    workspaces: ["libs/*"],
  },
  "main.ts": importing("react", "near", "swapped"),
  "tests/fixtures/react/package.json": { name: "react" },
  "local/near/package.json": { name: "other-name" },
  "libs/swapped/package.json": { name: "swapped" },
  ...blank("tests/fixtures/react/index.js", "local/near/index.js", "libs/swapped/index.js"),
}, ["local/near/index.js"]);

resolves("a tsconfig extends one that a workspace package holds", {
  "pnpm-workspace.yaml": "packages: [tools/*, 'app']\n",
  "tools/ts/package.json": { name: "@own/tsconfig" },
  "tools/ts/base.json": paths({ "~/*": ["${configDir}/src/*"] }),
  "app/tsconfig.json": { extends: "@own/tsconfig/base" },
  "app/src/main.ts": importing("~/a"),
  "app/src/a.ts": "",
}, ["app/src/a.ts"]);

resolves("of several projects, the one that includes the file decides", {
  "tsconfig.json": { files: [], references: [{ path: "./tsconfig.web.json" }, { path: "./tsconfig.node.json" }] },
  "tsconfig.web.json": paths({ "@/*": ["./web/*"] }, {
    include: ["web/**/*.ts", "(shared)"],
    exclude: ["web/tool.ts"],
  }),
  "tsconfig.node.json": paths({ "@/*": ["./node/*"] }, { include: ["node"], files: ["web/tool.ts"] }),
  "(shared)/main.ts": importing("@/a"),
  "web/tool.ts": importing("@/b"),
  "node/tsconfig.test.json": {},
  "node/main.ts": importing("@/c"),
  ...blank("web/a.ts", "web/b.ts", "web/c.ts", "node/a.ts", "node/b.ts", "node/c.ts"),
}, ["web/a.ts", "node/b.ts", "node/c.ts"]);

resolves("MDX and style sheets get their app's aliases, though its tsconfig lists only scripts", {
  "tsconfig.json": paths({ "@/*": ["./other/*"] }),
  "site/tsconfig.json": { files: [], references: [{ path: "./tsconfig.node.json" }, { path: "./tsconfig.app.json" }] },
  "site/tsconfig.node.json": paths({ "@/*": ["../other/*"] }, { include: ["vite.config.ts"] }),
  "site/tsconfig.app.json": paths({ "@/*": ["./*"] }, { include: ["**/*.ts", "**/*.tsx"] }),
  "site/app/page.mdx": importing("@/card"),
  "site/app/page.scss": '@use "@/theme";\n',
  ...blank("site/card.tsx", "site/theme.scss", "other/card.tsx", "other/theme.scss"),
}, ["site/card.tsx", "site/theme.scss"]);

resolves("MDX imports from the root of its site, and a package may be named through node_modules", {
  "package.json": { dependencies: { ky: "1" } },
  "tsconfig.json": { compilerOptions: { baseUrl: "." } },
  "main.ts": importing("node_modules/ky/distribution/types/ky"),
  "docs/guides/start.mdx": importing("/snippets/note.mdx"),
  ...blank("docs/docs.json", "docs/snippets/note.mdx", "docs/guides/snippets/note.mdx"),
}, ["docs/snippets/note.mdx"]);

resolves("an import of types may say .tsx for .ts, and the reverse", {
  "main.ts": 'import type { A } from "./a.tsx";\nimport type { B } from "./b.ts";',
  "tsconfig.json": {},
  ...blank("a.ts", "b.tsx"),
}, ["a.ts", "b.tsx"]);

Deno.test("Deno does not take .ts for .tsx", async () => {
  const graph = await graphOf({ "deno.json": {}, "main.ts": 'import type { B } from "./b.ts";', "b.tsx": "" });
  deepEqual([graph.edges, graph.problems.length], [[], 1]);
});

resolves("a project that is referred to and has no aliases leaves those of the root", {
  "tsconfig.json": paths({ "@/*": ["./src/*"] }, { references: [{ path: "./tsconfig.app.json" }] }),
  "tsconfig.app.json": { include: ["src"] },
  "src/main.ts": importing("@/a"),
  "src/a.ts": "",
}, ["src/a.ts"]);

resolves("a project that is referred to beats the config that includes everything", {
  "tsconfig.json": { references: [{ path: "./tsconfig.src.json" }] },
  "tsconfig.src.json": paths({ "@/*": ["./src/*"] }, { include: ["src"] }),
  "src/main.ts": importing("@/a"),
  "src/a.ts": "",
}, ["src/a.ts"]);

resolves("a root tsconfig with no include covers every file", {
  "tsconfig.json": paths({ "@/*": ["./a/*"] }),
  "tsconfig.other.json": paths({ "@/*": ["./b/*"] }, { include: ["src"] }),
  "src/main.ts": importing("@/x"),
  ...blank("a/x.ts", "b/x.ts"),
}, ["a/x.ts"]);

resolves("rootDirs, custom conditions and platform endings", {
  "tsconfig.json": { compilerOptions: { rootDirs: ["src", "gen"], customConditions: ["own"] } },
  "package.json": {
    imports: { "#a": { own: "./src/own.ts", default: "./src/other.ts" }, "#dep": "zod" },
    dependencies: { zod: "4" },
  },
  "src/main.ts": importing("./schema", "#a", "#dep", "./Button"),
  ...blank("gen/schema.ts", "src/own.ts", "src/other.ts", "src/Button.ios.tsx"),
}, ["gen/schema.ts", "src/own.ts", "src/Button.ios.tsx"]);

resolves("values come from the script and types from its declaration", {
  "a.ts": importing("./lib.js"),
  "b.ts": 'import type { T } from "./lib.js";',
  "c.js": importing("./twin.js"),
  "d.d.ts": importing("./lib.ts"),
  ...blank("lib.js", "lib.d.ts", "twin.js", "twin.ts"),
}, ["lib.js", "lib.d.ts", "lib.d.ts", "twin.js"]);

resolves("an import map's scopes, in a file of its own", {
  "deno.json": { importMap: "./maps/all.json" },
  "maps/all.json": {
    imports: { log: "../new.ts", "@std/fs": "jsr:@std/fs@1" },
    scopes: { "../legacy/": { log: "../old.ts" } },
  },
  "main.ts": importing("log", "@std/fs/walk"),
  "legacy/main.ts": importing("log"),
  ...blank("new.ts", "old.ts"),
}, ["new.ts", "old.ts"]);

resolves("SvelteKit's and Nuxt's aliases need no generated tsconfig", {
  "kit/package.json": { devDependencies: { "@sveltejs/kit": "2" } },
  "kit/tsconfig.json": { extends: "./.svelte-kit/tsconfig.json" },
  "kit/src/routes/+page.svelte": `<script>${
    importing("$lib", "$lib/a.js", "$app/state", "./$types", "virtual:pwa")
  }</script>`,
  "nuxt/package.json": { dependencies: { nuxt: "4" } },
  "nuxt/app/app.vue": `<script setup>${importing("~/a", "@/b", "~~/server/c", "#imports")}</script>`,
  ...blank("kit/src/lib/index.ts", "kit/src/lib/a.ts", "nuxt/app/a.ts", "nuxt/app/b.vue", "nuxt/server/c.ts"),
}, ["kit/src/lib/index.ts", "kit/src/lib/a.ts", "nuxt/app/a.ts", "nuxt/app/b.vue", "nuxt/server/c.ts"]);

Deno.test("config.json adds aliases and excludes, however it was saved", async () => {
  const graph = await graphOf({
    ".explorer/config.json":
      '\uFEFF{\r\n // Ours\r\n "aliases": { "@": "./src", "ui/*": ["none/*", "kit/*"], },\r\n "exclude": ["./old/", "*.snap"] }',
    "main.ts": importing("@/a", "ui/b", "./old/c"),
    ...blank("src/a.ts", "kit/b.ts", "old/c.ts", "src/a.snap"),
  });
  deepEqual(ids(graph), ["kit/b.ts", "main.ts", "src/a.ts"]);
  deepEqual([arrows(graph.edges), graph.problems], [["main.ts -> kit/b.ts", "main.ts -> src/a.ts"], []]);
});

Deno.test("what cannot be resolved or read is a problem, and the rest holds", async () => {
  const graph = await graphOf({
    ".explorer/config.json": { exclude: 3, alias: {} },
    "package.json": {
      workspaces: ["bad", ""],
      dependencies: 7,
      devDependencies: { "@types/estree": "1" },
      exports: [null],
    },
    "tsconfig.json":
      '{ "extends": ["./loop.json", "./none.json"],\n "compilerOptions": { "paths": { "@/*": ["./src/*"] } }',
    "loop.json": { extends: "./tsconfig.json" },
    "pnpm-workspace.yaml": "packages: [",
    "bad/package.json": { name: "bad", main: "dist/x.js" },
    "src/main.ts": importing("@/a", "@/gone", "../lib/a", "../../out", "~web/x", "components/x", "bad", "estree"),
    ...blank("src/a.ts", "lib/other.ts"),
  });
  deepEqual(arrows(graph.edges), ["src/main.ts -> src/a.ts"]);
  deepEqual(complaints(graph).map((text) => text.replace(/(the file): .*/, "$1")), [
    '.explorer/config.json "exclude" must be a list of patterns, as in a .gitignore',
    '.explorer/config.json "alias" is not a setting; there are "exclude" and "aliases"',
    'loop.json Cannot extend "./tsconfig.json": it leads back to this file',
    "pnpm-workspace.yaml Cannot read the file",
    'src/main.ts:2 Cannot resolve "@/gone": the alias "@/*" leads to no file',
    'src/main.ts:3 Cannot resolve "../lib/a": there is no such file, or git ignores it',
    'src/main.ts:4 Cannot resolve "../../out": it leads outside the repo',
    'src/main.ts:5 Cannot resolve "~web/x": no alias matches it, though a plugin may provide it when the app is built',
    'src/main.ts:6 No package.json lists "components", and no alias matches it, though a plugin may provide it when the app is built',
    'src/main.ts:7 Cannot resolve "bad": no source for it is in "bad"',
    "tsconfig.json:2 Cannot parse the JSON: close brace expected",
    'tsconfig.json Cannot extend "./none.json": there is no such file',
  ]);
});

Deno.test("an import through a symbolic link leads to the real file", async () => {
  using repo = repoOf({ "app/main.ts": importing("./shared/a", "./b"), ...blank("common/a.ts", "common/b.ts") });
  symlinkSync("../common", repo.path("app/shared"));
  symlinkSync("../common/b.ts", repo.path("app/b.ts"));
  deepEqual(arrows((await scan(repo)).edges), ["app/main.ts -> common/a.ts", "app/main.ts -> common/b.ts"]);
});

Deno.test("a folder of a repo takes its aliases from the config above it", async () => {
  using repo = repoOf({
    "tsconfig.base.json": paths({ "@app/*": ["app/src/*"] }),
    "app/tsconfig.json": { extends: "../tsconfig.base.json" },
    "app/src/main.ts": importing("@app/a"),
    "app/src/a.ts": "",
  });
  using graph = new LiveGraph({ ...repo, root: repo.path("app") }, { mayBlock: true });
  deepEqual(resolutionsOf((await graph.current()).files.get("src/main.ts").imports), new Map([["@app/a", "src/a.ts"]]));
});

Deno.test("entry points come from manifests, frameworks and custom, best first", async () => {
  const { entryPoints, workspace } = await graphOf({
    "package.json": {
      name: "lib",
      bin: { lib: "dist/cli.js" },
      exports: { "./extra": "./dist/extra.js", ".": "./dist/index.js" },
    },
    "site/package.json": { dependencies: { next: "15" } },
    "examples/a/package.json": { name: "a" },
    ...blank("src/index.ts", "src/cli.ts", "src/extra.ts", "site/app/layout.tsx", "examples/a/src/main.ts"),
  });
  deepEqual(entryPoints, ["src/index.ts", "src/cli.ts", "site/app/layout.tsx", "src/extra.ts"]);
  deepEqual(workspace, [{ name: "lib", folder: "." }, { name: "a", folder: "examples/a" }, {
    name: "site",
    folder: "site",
  }]);
});

Deno.test("where no manifest names a start, it is what nothing imports and reaches the most", async () => {
  const chain = (folder, length) =>
    Object.fromEntries(
      Array.from({ length }, (_, at) => [`${folder}/m${at}.ts`, at + 1 < length ? importing(`./m${at + 1}`) : ""]),
    );
  const { entryPoints } = await graphOf({
    "package.json": {},
    ...chain("api", 5),
    ...chain("web", 9),
    "tool.ts": importing("./web/m3"),
  });
  deepEqual(entryPoints, ["web/m0.ts", "api/m0.ts"]);
});

Deno.test("a package that only a lockfile has is no problem", async () => {
  const lockfiles = {
    "package-lock.json": '{"packages": {"node_modules/a/node_modules/@deep/pkg": {}}}',
    "yarn.lock": '"@deep/pkg@npm:^1.0.0":\n  version: 1.0.0\n',
    "pnpm-lock.yaml": "packages:\n  '@deep/pkg@1.0.0':\n    resolution: {}\n",
    "bun.lock": '{"packages": {\n    "@deep/pkg": ["@deep/pkg@1.0.0", ""],\n}}',
  };
  for (const [name, text] of Object.entries(lockfiles)) {
    const { problems } = await graphOf({
      "package.json": {},
      [name]: text,
      "src/a.ts": importing("@deep/pkg/x", "pkg"),
    });
    deepEqual(problems.map(({ line }) => line), [2], name);
  }
});

resolves("an entry that a bundler renames leads to its source, before a file of the output's name", {
  "package.json": { workspaces: ["*"] },
  "main.ts": importing("a", "a/react/pay", "b/client", "b/server", "c", "d/button", "./d/dist/es/card.js"),
  "a/package.json": { name: "a", exports: { ".": "./dist/index.mjs", "./*": "./dist/*.js" } },
  "a/tsup.config.ts": `export default [{ entry: {
    // index: "src/index.ts",
    index: "src/sdk.ts",
    "react/pay": "src/checkout.tsx",
  } }, { entry: { index: "src/global.ts" }, format: "iife" }];`,
  "b/package.json": { name: "b", exports: { "./*": "./bundle/*/index.js" } },
  "b/tsdown.config.ts": `export default [
    { outDir: "bundle/client", entry: { index: "./src/browser.ts" } },
    { entry: { index: "./src/node.ts" }, outDir: "./bundle/server" },
  ];`,
  "c/package.json": { name: "c", main: "dist/api.js" },
  "c/tsup.config.js": `export default { entry: ["src/public/api.ts", "src/public/parts/*.ts"] };`,
  "d/package.json": { name: "d", exports: { "./button": "./dist/es/button.js" } },
  "d/vite.config.ts": `const entry = { button: resolve(__dirname, "ui/Button.ts"), card: "ui/Card.ts" };
    export default { build: { lib: { entry } } };`,
  ...blank("a/src/index.ts", "a/src/sdk.ts", "a/src/checkout.tsx", "a/src/global.ts", "b/src/browser.ts"),
  ...blank("b/src/node.ts", "c/src/public/api.ts", "c/src/api.ts", "d/ui/Button.ts", "d/ui/Card.ts"),
}, [
  ...["a/src/sdk.ts", "a/src/checkout.tsx", "b/src/browser.ts", "b/src/node.ts", "c/src/public/api.ts"],
  ...["d/ui/Button.ts", "d/ui/Card.ts"],
]);

resolves("a package around the importer is not the published one of its name, if private or of another version", {
  "a/package.json": { name: "a", private: true, workspaces: ["web"] },
  "b/package.json": { name: "b", version: "3.0.0" },
  "c/package.json": { name: "c", version: "1.2.0" },
  ...Object.fromEntries(["a", "b", "c"].flatMap((name) => [
    [`${name}/web/package.json`, { dependencies: { [name]: "^1.0.0" } }],
    [`${name}/web/main.ts`, importing(name)],
    [`${name}/index.ts`, ""],
  ])),
}, ["c/index.ts"]);

resolves("a catalog's range says whether a name means the workspace's package or a published one", {
  "p/pnpm-workspace.yaml":
    "packages: ['*']\ncatalog: { a: 9.0.0, b: 'workspace:*' }\ncatalogs: { old: { c: ^1, d: ^2 } }",
  "p/web/package.json": { dependencies: { a: "catalog:", b: "catalog:", c: "catalog:old", d: "catalog:old" } },
  "p/web/main.ts": importing("a", "b", "c", "d"),
  "q/package.json": { workspaces: { packages: ["*"], catalog: { e: "9.0.0", f: "file:./f" } } },
  "q/web/package.json": { dependencies: { e: "catalog:default", f: "catalog:" } },
  "q/web/main.ts": importing("e", "f"),
  ...Object.fromEntries(["p/a", "p/b", "p/c", "p/d", "q/e", "q/f"].flatMap((folder) => [
    [`${folder}/package.json`, { name: folder.at(-1), version: "1.0.0" }],
    [`${folder}/index.ts`, ""],
  ])),
}, ["p/b/index.ts", "p/c/index.ts", "q/f/index.ts"]);

Deno.test("a bundle keeps its edges and packages, and has one problem at most", async () => {
  const graph = await graphOf({
    "package.json": {},
    ".yarn/plugins/tools.cjs": importing("clipanion", "../../a.js"),
    "lib/packed.js": `${importing("ws", "./one", "./two")}// ${"x".repeat(6000)}`,
    "src/vendor/orders.js": importing("./gone"),
    "a.js": "",
  });
  deepEqual(arrows(graph.edges), [".yarn/plugins/tools.cjs -> a.js"]);
  deepEqual(graph.modules[0].packages, ["clipanion"]);
  deepEqual(complaints(graph), [
    "lib/packed.js:2 This bundle has 2 imports that cannot be resolved",
    'src/vendor/orders.js:1 Cannot resolve "./gone": there is no such file, or git ignores it',
  ]);
});
