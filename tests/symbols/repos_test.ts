import { deepEqual, equal, match, rejects } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { query } from "../support/cli.ts";
import { makeRepo, PROJECT } from "../support/repos.ts";
import { eventually } from "../support/wait.ts";
import { exploreFiles, places } from "./support.ts";

const TARGET = "export function target() {}\n";
const CALLER = `import { target } from "./target";\ntarget();\n`;

Deno.test("workspace packages resolve uninstalled, whatever a stray declaration says", async () => {
  using explorer = exploreFiles({
    "package.json": JSON.stringify({ workspaces: ["packages/*"] }),
    "packages/core/package.json": JSON.stringify({ name: "@x/core", main: "dist/index.js" }),
    "packages/core/src/index.ts": `${TARGET}export interface Hooks {}`,
    "packages/app/package.json": JSON.stringify({ name: "app" }),
    "packages/app/more.ts": `export {};\ndeclare module "@x/core" { interface Hooks { added(): void } }`,
    "packages/app/src/main.ts":
      `import { type Hooks, target } from "@x/core";\ntarget();\n(hooks: Hooks) => hooks.added();`,
  });
  const { symbols, repo } = explorer;
  repo.write({ "docs/stray.d.ts": `declare module "@x/core" { const other: number; }` });
  deepEqual(places((await symbols.callers("target")).sites), ["packages/app/src/main.ts:2"]);
  deepEqual(places((await symbols.callers("Hooks.added")).sites), ["packages/app/src/main.ts:3"]);
});

Deno.test("the types of installed packages carry a value to its call", async () => {
  using explorer = exploreFiles({
    ".gitignore": "node_modules",
    "node_modules/box/index.d.ts": "export function useBox<T>(value: T): { current: T };",
    "main.ts": `import { useBox } from "box";\nclass Door { open() {} }\nuseBox(new Door()).current.open();`,
  });
  const { sites, unresolved } = await explorer.symbols.callers("Door.open");
  deepEqual([places(sites), unresolved], [["main.ts:3"], []]);
});

Deno.test("installed types are also seen where the explorer is installed beside them", async () => {
  using scratch = makeRepo();
  // The call goes through a mapped type of comlink.
  const { sites } = await query({ root: PROJECT, env: scratch.env }, "callers", "lib/symbols/engine.ts#Engine.why");
  deepEqual(sites.map(({ enclosing }) => enclosing), ["Symbols.why"]);
});

Deno.test("files as people save and name them give the same answer", async () => {
  const text = `// é 😀 \u2028\nimport { größe } from "./tärget";\n/* 😀 */ größe("😀");\n`;
  const callers = {
    "bom.ts": `\uFEFF${text}`,
    "crlf.ts": text.replaceAll("\n", "\r\n"),
    "cr.ts": text.replaceAll("\n", "\r"),
    "shebang.js": text.replace(/^.*\u2028/, "#!/usr/bin/env node"),
    "latin1.ts": Uint8Array.from([47, 47, 0xE9, ...new TextEncoder().encode(text.slice(text.indexOf("\n")))]),
    "a b#c%20[d].ts": text,
    "BOM.ts": text,
    ...Deno.build.os === "linux" && { 'new\nline "quoted".ts': text },
  };
  if (Deno.build.os !== "linux") delete callers["BOM.ts"];
  using explorer = exploreFiles({ "tärget.ts": "\uFEFFexport function größe(text) {}", ...callers, "a#b.ts": TARGET });
  const { sites, caveats } = await explorer.symbols.callers("tärget.ts#größe");
  deepEqual(places(sites), Object.keys(callers).sort().map((file) => `${file}:3`));
  deepEqual([[...new Set(sites.map(({ snippet }) => snippet))], caveats], [[`/* 😀 */ größe("😀");`], []]);
  equal((await explorer.symbols.find("a#b.ts#target")).file, "a#b.ts");
});

Deno.test("files that cannot be read or parsed are named, and the rest still counts", async () => {
  using explorer = exploreFiles({
    "target.ts": TARGET,
    "good.ts": `${CALLER}import "./pipe.ts";\n/// <reference path="./pipe.ts" />`,
    "broken.ts": `${CALLER}function ( {`,
    "binary.ts": new Uint8Array([0x47, 0, 1, 2]),
    "huge.js": `${CALLER}${"x;".repeat(3_000_000)}`,
    "deep.js": `${CALLER}export const sum = ${"[{}] + ".repeat(20_000)}target();`,
  });
  if (Deno.build.os !== "windows") execFileSync("mkfifo", [explorer.repo.path("pipe.ts")]);
  const { sites, caveats } = await explorer.symbols.callers("target");
  deepEqual(places(sites), ["broken.ts:2", "deep.js:2", "deep.js:3", "good.ts:2"]);
  match(sites[2].snippet, /^….{1,159}target\(\);$/);
  deepEqual(caveats, [
    "A syntax error may hide calls in broken.ts.",
    "Not read in full, as too large, unreadable or broken: binary.ts, huge.js.",
  ]);
  await rejects(explorer.symbols.outline("huge.js"), /larger than 5 MB/);
});

Deno.test("a method that outside code may call says so", async () => {
  using explorer = exploreFiles({
    "a.ts": `import { Component } from "react";
      export class View extends Component { render() {} }
      export class Counter extends Map { clear() {} own() {} toJSON() {} *[Symbol.iterator]() {} @Get() list() {} }`,
  });
  match((await explorer.symbols.callers("View.render")).caveats.join(), /not installed/);
  match((await explorer.symbols.callers("Counter.clear")).caveats.join(), /package or the platform/);
  match((await explorer.symbols.callers("Counter.toJSON")).caveats.join(), /language calls/);
  match((await explorer.symbols.callers("a.ts#Counter.[Symbol.iterator]")).caveats.join(), /computed/);
  match((await explorer.symbols.callers("Counter.list")).caveats.join(), /decorator/);
  deepEqual((await explorer.symbols.callers("Counter.own")).caveats, []);
});

Deno.test("an import through an unknown alias is a doubt, and one of a listed package is none", async () => {
  using explorer = exploreFiles({
    "package.json": JSON.stringify({ dependencies: { listed: "1" } }),
    "src/ui/target.ts": TARGET,
    "src/alias.ts": CALLER.replace("./target", "ui/target"),
    "src/package.ts": CALLER.replace("./target", "listed/target"),
  });
  const { sites, unresolved, caveats } = await explorer.symbols.callers("target");
  const doubt = ["An import that could not be resolved may lead here, in src/alias.ts."];
  deepEqual([sites, places(unresolved), caveats], [[], ["src/alias.ts:2"], doubt]);
  deepEqual((await explorer.symbols.impact("src/ui")).caveats, doubt);
});

Deno.test("answers follow edits to the work tree", async () => {
  using explorer = exploreFiles({ "target.ts": TARGET, "a.ts": CALLER }, { watch: true });
  const { symbols, repo } = explorer;
  const callers = async (symbol = "target") => places((await symbols.callers(symbol)).sites);
  symbols.warmUp();
  deepEqual(await callers(), ["a.ts:2"]);
  repo.write({ "a.ts": `\n${CALLER}` });
  deepEqual(await callers(), ["a.ts:3"]);
  repo.write({ "b.ts": CALLER.replace("./target", "alias") });
  deepEqual(await callers(), ["a.ts:3"]);
  repo.write({ "tsconfig.json": JSON.stringify({ compilerOptions: { paths: { alias: ["./target.ts"] } } }) });
  deepEqual(await callers(), ["a.ts:3", "b.ts:2"]);
  repo.rename("a.ts", "c.ts");
  deepEqual(await callers(), ["b.ts:2", "c.ts:3"]);
  repo.rename("c.ts", "a.ts");
  repo.write({ "target.ts": `${TARGET}export function added() { target(); }` });
  deepEqual(await Promise.all([callers(), callers("added")]), [["a.ts:3", "b.ts:2", "target.ts:2"], []]);
  deepEqual((await symbols.search("added", 5)).map(({ name }) => name), ["added"]);
  repo.write({ "d.ts": "export function unasked() {}" });
  await eventually(async () => equal((await symbols.search("unasked", 5)).length, 1));
  repo.remove("target.ts");
  await rejects(callers(), /Cannot find the symbol/);
});
