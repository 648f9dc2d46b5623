import { deepEqual } from "node:assert/strict";
import { query } from "../support/cli.ts";
import { arrows, blank, complaints, graphOf, importing, repoOf, scan } from "../graph/support.ts";

const needing = (...names) => ({ dependencies: Object.fromEntries(names.map((name) => [name, "*"])) });
const template = (markup) => `<template>${markup}</template>`;

/** `expected` has, for some files, all that each imports. Those files are made, empty, unless they are given. */
function links(title, files, expected, problems = []) {
  Deno.test(title, async () => {
    const graph = await graphOf({ ...blank(...Object.values(expected).flat()), ...files });
    const wanted = Object.entries(expected).flatMap(([from, targets]) => targets.map((to) => ({ from, to })));
    deepEqual(arrows(graph.edges.filter(({ from }) => from in expected)).sort(), arrows(wanted).sort());
    deepEqual(complaints(graph), problems);
  });
}

links("each Vite app of a monorepo has its own aliases, however they are written", {
  "package.json": { workspaces: ["*"], ...needing("vite", "vue") },
  "shared.ts": `import path from "node:path";
export const aliasesOf = (root: string) => Object.fromEntries(["ui", "api"].map((name) => [\`#\${name}\`, path.join(root, name)]));`,
  "a/package.json": {},
  "a/vite.config.ts": `import { defineConfig, mergeConfig } from "vite";
import { aliasesOf } from "../shared";
export default defineConfig(async ({ mode }) => mergeConfig({ resolve: { alias: { "@": "/src" } } }, {
  resolve: { alias: { ...aliasesOf(import.meta.dirname), vue: "vue/dist/vue.esm.js", "again": "@/two" } },
}));`,
  "a/src/main.ts": importing("@/one", "#ui/button?raw", "again", "vue"),
  "b/package.json": {},
  "b/vite.config.mjs": `const at = (path) => new URL(path, import.meta.url).pathname;
export default { resolve: { alias: [{ find: /^@\\/(.*)/, replacement: at("./lib") + "/$1" }, { find: "~/", replacement: at("./lib/") }] } };`,
  "b/main.ts": importing("@/one", "~/two") + "import.meta.glob('~/pages/*.ts'); import(`@/text/${name}.json`);",
  ...blank("b/src/one.ts", "b/lib/text/deep/no.json"),
}, {
  "a/src/main.ts": ["a/src/one.ts", "a/src/two.ts", "a/ui/button.ts"],
  "b/main.ts": ["b/lib/one.ts", "b/lib/two.ts", "b/lib/pages/a.ts", "b/lib/text/da.json"],
});

links("webpack's aliases, folders and contexts, and those of the tools that wrap it", {
  "old/package.json": {},
  "old/config/paths.js": `exports.src = require("path").resolve(process.cwd(), "src");`,
  "old/config/webpack.base.conf.js": `const { src } = require("./paths");
module.exports = (env) => [{ resolve: { modules: [src, "node_modules"], alias: { api$: src + "/net/api.js", no: false } } }];`,
  "old/src/main.js": importing("api", "util2/a") + `require.context("./top", false, /\\.js$/);
import(/* webpackChunkName: "x" */ "./views/" + name + ".js");`,
  "old/src/top/deep/no.js": "",
  "next/package.json": needing("next", "@next/mdx"),
  "next/next.config.js": `const path = require("path");
module.exports = require("@next/mdx")({})({ webpack(config) {
  config.resolve.alias["@ui"] = path.join(__dirname, "ui");
  config.resolve.alias = { ...config.resolve.alias, "@db": path.resolve("db") };
  return config;
} });`,
  "next/a.js": importing("@ui/a", "@db"),
  "cli/package.json": needing("@vue/cli-service"),
  "cli/vue.config.js": `const resolve = (dir) => require("path").join(__dirname, dir);
module.exports = { chainWebpack: (config) => { config.resolve.alias.set("a", resolve("x")).set("b", resolve("y")); } };`,
  "cli/a.js": importing("a", "b", "@/c"),
}, {
  "old/src/main.js": ["old/src/net/api.js", "old/src/util2/a.js", "old/src/top/a.js", "old/src/views/deep/a.js"],
  "next/a.js": ["next/ui/a.js", "next/db/index.js"],
  "cli/a.js": ["cli/x.js", "cli/y.js", "cli/src/c.js"],
});

links("Rollup's, Babel's, Jest's and Vitest's aliases, of which a test's never replace a package", {
  "package.json": {
    ...needing("axios", "@rollup/plugin-alias"),
    jest: {
      moduleNameMapper: {
        "^@app/(.*)$": "<rootDir>/src/$1",
        axios: "<rootDir>/mock.js",
        "\\.css$": "<rootDir>/mock.js",
      },
    },
  },
  "rollup.config.js": `import alias from "@rollup/plugin-alias";
export default { plugins: [alias({ entries: [{ find: "rolled", replacement: "./src/rolled" }] })] };`,
  "babel.config.js": `module.exports = function (api) {
  api.cache(true);
  return { plugins: [[require.resolve("babel-plugin-module-resolver"), { alias: { "^=(.+)": "./src/\\\\1" } }]] };
};`,
  "vitest.config.ts": `export default { test: { alias: { "@test": "./src/kit" } } };`,
  "a.js": importing("@app/one", "axios", "rolled", "=two", "@test/three"),
  "mock.js": "",
}, { "a.js": ["src/one.js", "src/rolled.js", "src/two.js", "src/kit/three.js"] });

links("a moved $lib, and Nuxt's moved folders, layers and names", {
  "kit/package.json": needing("@sveltejs/kit"),
  "kit/svelte.config.js": `const config = { kit: { files: { lib: "shared" } } };\nexport default config;`,
  "kit/src/a.ts": importing("$lib/a"),
  "kit/src/lib/a.ts": "",
  "base/nuxt.config.ts": "export default defineNuxtConfig({});",
  "base/utils/a.ts": "export const fromBase = 1;",
  "web/package.json": needing("nuxt"),
  "web/nuxt.config.ts": `export default defineNuxtConfig({
  srcDir: "client/", extends: ["../base"], imports: { dirs: ["api/**"] },
  components: [{ path: "~/icons", prefix: "Icon" }, "~/components"],
});`,
  "web/client/pages/a.vue": template("<FormInputText /><IconStar /><Chart /><Menu />") +
    `<script setup>import "~/b"; fromBase; load(); onServer(); shared(); const mine = 1; mine; x.other;</script>`,
  "web/client/api/deep/index.ts": `export * from "../../more";`,
  "web/client/more.ts": "export function load() {}",
  "web/client/utils/no.ts": "export const mine = 1, other = 2;",
  "web/shared/utils/a.ts": "export const shared = () => {};",
  "web/server/utils/a.ts": "export const onServer = () => {};",
  "web/server/api/a.ts": "onServer(); load(); shared();",
}, {
  "kit/src/a.ts": ["kit/shared/a.ts"],
  "web/client/pages/a.vue": [
    ...["b.ts", "api/deep/index.ts", "icons/star.vue", "components/form/input/InputText.vue"],
    ...["components/Chart.client.vue", "components/Chart.server.vue", "components/menu/index.vue"],
  ].map((path) => `web/client/${path}`).concat("base/utils/a.ts", "web/shared/utils/a.ts"),
  "web/server/api/a.ts": ["web/server/utils/a.ts", "web/shared/utils/a.ts"],
});

links("unplugin's options", {
  "package.json": needing("unplugin-vue-components", "unplugin-auto-import"),
  "build/plugins.ts": `import Components from "unplugin-vue-components/vite";
import AutoImport from "unplugin-auto-import/vite";
export function plugins() {
  const all = [Components({ dirs: ["src/ui"], directoryAsNamespace: true })];
  all.push(AutoImport({ dirs: ["./src/use"], imports: ["vue", { "./src/log": [["default", "log"]] }] }));
  return all;
}`,
  "vite.config.ts": `import { plugins } from "./build/plugins";\nexport default { plugins: plugins() };`,
  "src/App.vue": template("<form-field :a='useA(log)' /><Field /><Other />"),
  "src/use/a.ts": "export function useA() {}",
  "src/components/Other.vue": "",
}, { "src/App.vue": ["src/ui/form/Field.vue", "src/use/a.ts", "src/log.ts"] });

links("React Native's platform files and densities", {
  "package.json": needing("expo"),
  "App.tsx": importing("./Map", "./a.ios", "./logo.png"),
  "a.android.ts": "",
}, { "App.tsx": ["Map/index.native.tsx", "Map/index.web.tsx", "a.ios.ts", "logo@2x.png"] });

links("style sheets, pages and the styles of components", {
  "package.json": needing("vite", "bootstrap"),
  "vite.config.js":
    `export default { resolve: { alias: { "@": "/src" } }, css: { preprocessorOptions: { scss: { loadPaths: ["lib"] } } } };`,
  "src/a.scss":
    `// @use "no";\n@use "sass:math"; @use "@/theme" as t; @import "one", "./two.css", "~bootstrap/scss/grid";
@use "mixins"; a { content: "@import 'no'"; background: url(//host/a.png), url(./a.png?v=1), url(gone.png) }\n@use "gone";`,
  "src/b.less": `@import (reference) "c";`,
  "src/d.module.css": `@import url("two.css") screen; .a { composes: b from "./e.css" }`,
  "src/A.vue": `<template><i @click="import('./late')">import("./no")</i></template>
<style src="./two.css"></style><style lang="scss">@use "./one";</style>`,
  "site/index.html": `<link rel="stylesheet" href="/main.css"><!-- <script src="no.js"></script> -->
<script src="old.js?v=2"></script><script src="{{ asset }}"></script><script src="/built.js"></script>
<script type="module">import "three";</script>\n<script type="module" src="./gone.ts"></script>`,
  ...blank("src/no.ts", "src/_no.scss", "site/no.js"),
}, {
  "src/a.scss": ["src/theme/_index.scss", "src/_one.scss", "src/two.css", "lib/_mixins.scss", "src/a.png"],
  "src/b.less": ["src/c.less"],
  "src/d.module.css": ["src/two.css", "src/e.css"],
  "src/A.vue": ["src/late.ts", "src/two.css", "src/_one.scss"],
  "site/index.html": ["public/main.css", "site/old.js"],
}, [
  'site/index.html:4 Cannot resolve "./gone.ts": there is no such file, or git ignores it',
  'src/a.scss:4 Cannot resolve "gone": it is not beside this file, in a load path or a package',
]);

links(
  "what cannot be worked out names its file and its cause",
  {
    "package.json": needing("vite", "lookup"),
    "vite.config.js": `import { find, more } from "lookup";
export default { resolve: { alias: { "@": find(), "~": "./src", ...more } } };`,
    "a.js": importing("@/a", "~/gone"),
  },
  { "a.js": [] },
  [
    'a.js:1 Cannot resolve "@/a": the alias "@" of vite.config.js cannot be worked out without running it',
    'a.js:2 Cannot resolve "~/gone": the alias "~" of vite.config.js leads to no file',
    "vite.config.js Cannot work out some aliases without running the config",
    'vite.config.js Cannot work out the alias "@" without running the config',
  ],
);

links(
  "an alias that could take very long to match is a problem",
  { "webpack.config.js": `module.exports = { resolve: { alias: { "*a*a*a*a*a*x": "./a" } } };` },
  {},
  ["webpack.config.js Cannot work out some aliases without running the config"],
);

links("aliases from a JSON file, a moved root, SvelteKit's plugin and a page's import map", {
  "a/aliases.json": { json: "src/j" },
  "a/vite.config.js": `import { resolve } from "path";\nimport table from "./aliases.json";
const alias = Object.keys(table).reduce((all, key) => ({ ...all, [key]: resolve(table[key]) }), {});
export default { root: "src", resolve: { alias } };`,
  "a/src/main.js": importing("json/a", "/b") +
    "new URL(`./icons/${name}.svg`, import.meta.url); new URL(`./out/${name}`, import.meta.url);",
  "kit/package.json": needing("@sveltejs/kit"),
  "kit/vite.config.js": `import { sveltekit } from "@sveltejs/kit/vite";
export default { plugins: [sveltekit({ alias: { $ui: "ui" } })] };`,
  "kit/a.js": importing("$ui/a"),
  "site/index.html": `<script type="importmap">{ "imports": { "app/": "./js/" } }</script>`,
  "site/js/a.js": importing("app/b.js") +
    `import.meta.webpackContext("./all", { recursive: false, regExp: /\\.js$/ });`,
}, {
  "a/src/main.js": ["a/src/j/a.js", "a/src/b.js", "a/src/icons/a.svg"],
  "kit/a.js": ["kit/ui/a.js"],
  "site/js/a.js": ["site/js/b.js", "site/js/all/a.js"],
});

links("the repo's own Nuxt modules add names and tags, and what they hide is a problem", {
  "package.json": { workspaces: ["kit"], ...needing("nuxt", "@nuxt/kit", "kit") },
  "nuxt.config.ts": `export default defineNuxtConfig({ modules: [["kit", {}], "./odd/one", "@nuxt/ui"] });`,
  "modules/toast/index.ts":
    `import { addComponentsDir, addImportsDir, addServerImportsDir, createResolver, defineNuxtModule } from "nuxt/kit";
export default defineNuxtModule({ async setup(options) {
  const resolver = createResolver(import.meta.url);
  addImportsDir([resolver.resolve("./runtime/use")]);
  addServerImportsDir(resolver.resolve("./runtime/server"));
  await addComponentsDir({ path: resolver.resolve("./runtime/ui"), prefix: "Toast" });
  addComponentsDir({ path: options.folder });
} });`,
  "modules/toast/runtime/use/toast.ts": "export function useToast() {}",
  "modules/toast/runtime/server/log.ts": "export function log() {}",
  "kit/package.json": { name: "kit", main: "dist/module.mjs" },
  "kit/src/module.ts": `import { addComponent, addImports, createResolver, defineNuxtModule } from "@nuxt/kit";
const { resolve } = createResolver(import.meta.url);
export default defineNuxtModule(() => {
  addComponent({ name: "big-bell", filePath: resolve("./runtime/Bell.vue") });
  for (const name of ["ring"]) addImports({ name, as: "useRing", from: resolve("./runtime/ring") });
});`,
  "odd/one.ts": "",
  "app.vue": "<script setup>useToast(); useRing(); log();</script>" + template("<ToastList /><BigBell /><List />"),
  "server/api/a.ts": "log(); useToast();",
}, {
  "app.vue": [
    "modules/toast/runtime/use/toast.ts",
    "modules/toast/runtime/ui/List.vue",
    "kit/src/runtime/Bell.vue",
    "kit/src/runtime/ring.ts",
  ],
  "server/api/a.ts": ["modules/toast/runtime/server/log.ts"],
}, [
  'nuxt.config.ts Cannot tell what odd/one.ts adds: a module is read only in "modules" or named "module"',
  'nuxt.config.ts Cannot work out "addComponentsDir" in modules/toast/index.ts without running it',
]);

links("Quasar's folders are aliases, and a Vue template imports its pictures", {
  "package.json": needing("@quasar/app-vite"),
  "src/a.js": importing("components/B.vue", "src/c"),
  "src/App.vue": template(`<img alt="" src="~assets/a.png"><video
  poster="./b.png" /><!-- <img src="./no.png"> --><a href="./no.png" /><img :src="'./no.png'">
  <svg><use xlink:href="./c.svg#star" /></svg>`),
  "src/no.png": "",
}, { "src/a.js": ["src/components/B.vue", "src/c.js"], "src/App.vue": ["src/assets/a.png", "src/b.png", "src/c.svg"] });

links("a path that is made from the file's own folder, and the other spellings of a glob", {
  "a/m.js":
    `require(path.join(__dirname, "..", "b", "one")); require(__dirname + "/two.js"); require(\`\${__dirname}/three\`);
new Worker(resolve(
  __dirname, "worker.js"
), {});
require(path.join(__dirname, "models", file)); read(path.join(__dirname, "no.js"));
// require(__dirname + "/no.js")
require("./gone");`,
  "a/no.js": "",
  "globs.ts":
    `import.meta.globEager("./old/*.js"); import.meta.glob(["./*.vue", "!./No.vue"], { eager: true, base: "./ui" });`,
  "ui/No.vue": "",
  "list.astro": `---\nconst posts = await Astro.glob("./posts/*.mdx");\n---`,
  "posts/a.mdx": "---\ntitle: A\nlayout: ../Post.astro\n---\nlayout: ../list.astro",
}, {
  "a/m.js": ["b/one.js", "a/two.js", "a/three.js", "a/worker.js", "a/models/user.js"],
  "globs.ts": ["old/a.js", "ui/A.vue"],
  "list.astro": ["posts/a.mdx"],
  "posts/a.mdx": ["Post.astro"],
}, ['a/m.js:7 Cannot resolve "./gone": there is no such file, or git ignores it']);

links("a bundler's own extensions, the aliases of Vitest's projects, and presets of auto-imports", {
  "pack/webpack.config.js": `module.exports = { resolve: { extensions: [".es6", "..."], alias: { "@": __dirname } } };`,
  "pack/m.js": importing("./a", "@/b"),
  "test/vitest.workspace.ts": `export default [{ resolve: { alias: { "#a": "./a" } } }];`,
  "test/vitest.config.ts": `export default { test: { projects: ["*", { test: { alias: { "#b": "./b" } } }] } };`,
  "test/m.ts": importing("#a", "#b"),
  "auto/package.json": needing("vite", "unplugin-auto-import"),
  "auto/vite.config.ts": `import auto from "unplugin-auto-import/vite";
export default { resolve: { alias: { "@": "/src" } }, plugins: [auto({
  imports: ["vue", { "@/a": [["default", "a"]] }, { from: "@/b", imports: [{ name: "x", as: "b" }] }],
})] };`,
  "auto/m.ts": "a(); b();",
  "nuxt/package.json": needing("nuxt"),
  "nuxt/nuxt.config.ts": `export default {
  imports: { dirs: ["use/*/index.{ts,js}"], presets: [{ from: "~/a", imports: ["a"] }], imports: [{ from: "~/b", name: "b" }] },
  components: [{ path: "~/ui", ignore: ["Old.vue"] }],
};`,
  "nuxt/use/c/index.ts": "export const c = 1;",
  "nuxt/app.vue": "<script setup>a(); b(c);</script>" + template("<Old /><New />"),
  "nuxt/ui/Old.vue": "",
}, {
  "pack/m.js": ["pack/a.es6", "pack/b/index.es6"],
  "test/m.ts": ["test/a.ts", "test/b.ts"],
  "auto/m.ts": ["auto/src/a.ts", "auto/src/b.ts"],
  "nuxt/app.vue": ["nuxt/a.ts", "nuxt/b.ts", "nuxt/use/c/index.ts", "nuxt/ui/New.vue"],
});

links("Nuxt's deepest folder names a component, and its source and shared folders are found", {
  "package.json": needing("nuxt"),
  "nuxt.config.ts": `export default {
  extends: [["./layer", {}]], dir: { shared: "common" }, components: ["~/ui", { path: "~/ui/base", prefix: "U" }],
};`,
  "layer/nuxt.config.ts": "export default {};",
  "layer/app/utils/a.ts": "export const a = 1;",
  "common/utils/b.ts": "export const b = 1;",
  "app.vue": "<script setup>import '#shared/c'; a(b);</script>" + template("<UButton />"),
}, { "app.vue": ["layer/app/utils/a.ts", "common/utils/b.ts", "common/c.ts", "ui/base/Button.vue"] });

links("a default export is named for its whole file, Nuxt's types are imported, and globs have no namespaces", {
  "nuxt/package.json": needing("nuxt"),
  "nuxt/utils/date.format.ts": "export default () => {};",
  "nuxt/types/item.ts": "export interface Item {}",
  "nuxt/a.ts": "const item: Item = dateFormat();",
  "vue/package.json": needing("unplugin-vue-components"),
  "vue/vite.config.js": `import components from "unplugin-vue-components/vite";
export default { plugins: [components({ globs: ["ui/**/*.vue"], directoryAsNamespace: true })] };`,
  "vue/App.vue": template("<Field />"),
}, { "nuxt/a.ts": ["nuxt/types/item.ts", "nuxt/utils/date.format.ts"], "vue/App.vue": ["vue/ui/form/Field.vue"] });

links("a project in Jest's config does not inherit its root", {
  ...blank("a.js", "src/a.js"),
  "package.json": { jest: { rootDir: "src", projects: [{ moduleNameMapper: { "^=(.*)": "<rootDir>/$1" } }] } },
  "m.js": importing("=a"),
}, { "m.js": ["a.js"] });

links("Jest's root starts at its config, a pattern's target replaces the whole name, and prefixes collapse", {
  "jest/package.json": {},
  "jest/config/jest.config.js": `module.exports = { rootDir: "..", moduleNameMapper: { "^old|^legacy": "<rootDir>/a" },
  projects: [{ rootDir: "web", moduleNameMapper: { "^=(.*)": "<rootDir>/$1" } }] };`,
  "jest/m.js": importing("old/x", "=b"),
  "babel/.babelrc": { plugins: [["module-resolver", { alias: { "-icon$": "./icon", "^ui-.*": "./\\0" } }]] },
  "babel/m.js": importing("star-icon", "ui-a"),
  "vue/package.json": needing("unplugin-vue-components"),
  "vue/vite.config.js": `import components from "unplugin-vue-components/vite";
export default { plugins: [components({ directoryAsNamespace: true, collapseSamePrefixes: true })] };`,
  "vue/App.vue": template("<FormInputText />"),
  "metro/metro.config.js": `module.exports = { resolver: { sourceExts: ["js", "es6"] } };`,
  "metro/m.js": importing("./a"),
}, {
  "jest/m.js": ["jest/a.js", "jest/web/b.js"],
  "babel/m.js": ["babel/icon.js", "babel/ui-a.js"],
  "vue/App.vue": ["vue/src/components/Form/FormInput/FormInputText.vue"],
  "metro/m.js": ["metro/a.es6"],
});

Deno.test("pages and style sheets stay assets", async () => {
  const { modules } = await graphOf({ "a.css": `@import "b.css";`, ...blank("b.css", "c.html", "d.mdx") });
  deepEqual(modules.filter(({ kind, language }) => kind !== "asset" || language), []);
});

Deno.test("edges follow an edit of a config's helper, a new export, and a framework that is added", async () => {
  using repo = repoOf({
    "package.json": {},
    "vite.config.js": `import { to } from "./to";\nexport default { resolve: { alias: { x: to } } };`,
    "to.js": `export const to = "./one";`,
    "a.js": `import "x"; first(); second();`,
    "utils/b.js": "export function first() {}",
    ...blank("one.js", "two.js", "utils/c.js"),
  });
  const fromA = async () => arrows((await scan(repo)).edges.filter(({ from }) => from === "a.js"));
  deepEqual(await fromA(), ["a.js -> one.js"]);
  repo.commit();
  repo.write({ "to.js": `export const to = "./two";`, "package.json": JSON.stringify(needing("nuxt")) });
  deepEqual(await fromA(), ["a.js -> two.js", "a.js -> utils/b.js"]);
  repo.write({ "utils/c.js": "export function second() {}" });
  const { addedEdges, removedEdges } = await query(repo, "changes", "--base", "HEAD");
  deepEqual(arrows(addedEdges), ["a.js -> two.js", "a.js -> utils/b.js", "a.js -> utils/c.js"]);
  deepEqual(arrows(removedEdges), ["a.js -> one.js"]);
});

Deno.test("the files that frameworks load are in use, and their neighbours are not", async () => {
  const unused = ["next/app/(shop)/card.tsx", "kit/src/routes/old.ts", "nuxt/app/components/Old.vue", "ng/src/old.ts"];
  unused.push("next/app/icons.tsx", "router/app/old.tsx", "start/src/routes/-parts/a.tsx");
  using repo = repoOf({
    "next/package.json": needing("next"),
    "kit/package.json": needing("@sveltejs/kit"),
    "nuxt/package.json": needing("nuxt"),
    "astro/package.json": needing("astro"),
    "ng/angular.json": { projects: { a: { architect: { build: { options: { browser: "src/start.ts" } } } } } },
    "router/package.json": needing("@react-router/dev"),
    "router/app/routes.ts": `import { index, prefix, route } from "@react-router/dev/routes";
export default [index("./home.tsx"), ...prefix("a", [route("*", "shop/all.tsx")])];`,
    "preview/react-router.config.ts": "export default {};",
    "db/package.json": needing("kysely"),
    ...blank("preview/app/root.tsx", "db/src/migrations/1.ts", "db/knex_migrations/2.ts"),
    "start/package.json": needing("@tanstack/react-start"),
    "web/.mocharc.yml": "require: ./hooks.js",
    ...blank("router/app/home.tsx", "router/app/shop/all.tsx", "start/src/routes/a.tsx", "web/hooks.js"),
    "vite/vite.config.ts": `export default { input: "a.ts", environments: { edge: { input: "b.ts" } } };`,
    ...blank("vite/a.ts", "vite/b.ts", "astro/src/fetch.ts"),
    ...blank("next/app/icon.tsx", "next/app/apple-icon2.tsx"),
    "web/page.html": `<script type="module" src="./start.ts"></script>`,
    "web/vitest.config.ts": "const name = 'prepare';\nexport default { test: { setupFiles: [`./${name}`] } };",
    "web/.storybook/main.ts":
      `export default { stories: ["../shown/*.ts", { directory: "../shown", files: pick() }, { directory: pick() }] };`,
    ...blank(...unused, "next/app/(shop)/[id]/page.tsx", "next/app/sitemap.ts", "next/pages/a.tsx", "next/proxy.ts"),
    ...blank("kit/src/routes/(a)/+page@.svelte", "kit/src/hooks.server.ts", "kit/src/params/id.ts"),
    ...blank("nuxt/app/pages/[id].vue", "nuxt/app/plugins/a.ts", "nuxt/server/api/a.get.ts", "astro/src/pages/a.ts"),
    ...blank("ng/src/start.ts", "web/start.ts", "web/prepare.ts", "web/shown/a.ts"),
  });
  const { files, leftOut } = await query(repo, "unused");
  deepEqual([files.map(({ file }) => file), leftOut], [unused.sort(), []]);
});

const GUIDE = [
  'import A from "./a";\n\nexport const sample = `(\n\nimport "./quoted";\n\n\\`\\`\\` }`;',
  '<A title="{ `">\n  {`import "./quoted";\n\nexport const handle = make({ id: ${ok ? `"${`{`}"` : `}`} });`}\n</A>',
  "Send `{ id, `, (`{`), or a=`{`, `` `${x` `` and \\{.\nimport is a word here.",
  '- ```js\n  import "./fenced"; {\n  ```',
  '```mdx-code-block\nimport B from "./b";\n```',
  '{/*\n\nimport "./commented";\n\n*/}',
  '{import("./c")}',
].join("\n\n");

links("MDX is read as Markdown outside its expressions, and as code inside them", {
  "unix.mdx": GUIDE,
  "windows.mdx": GUIDE.replaceAll("\n", "\r\n"),
  "broken.mdx": '{ import("./b")\n\nimport "./a";\n\nText',
}, {
  "unix.mdx": ["a.ts", "b.ts", "c.ts"],
  "windows.mdx": ["a.ts", "b.ts", "c.ts"],
  "broken.mdx": ["a.ts"],
}, ["broken.mdx Cannot parse the file: its template is not read, as a brace is never closed"]);
