import { deepEqual, doesNotMatch } from "node:assert/strict";
import { arrows, blank, complaints, graphOf, importing } from "./support.ts";

/** A workspace whose `app` imports its `lib`. */
function workspace({ lib, range = "*", compilerOptions = undefined, specifier = "lib" }) {
  return {
    "package.json": { workspaces: ["app", "lib"] },
    "app/package.json": { name: "app", dependencies: { lib: range } },
    ...compilerOptions && { "app/tsconfig.json": { compilerOptions } },
    "app/use.ts": importing(specifier),
    "lib/package.json": { name: "lib", version: "2.0.0", ...lib },
    ...blank("lib/index.ts", "lib/other.ts"),
  };
}

const under = (condition, otherwise = "./index.ts") => ({ exports: { [condition]: "./other.ts", default: otherwise } });
const main = { main: "index.ts" };

const WORKSPACES = [
  [{ lib: under("development") }, "index"],
  [{ lib: under("source") }, "index"],
  [{ lib: under("source", "./dist/index.js") }, "other"],
  [{ lib: under("development"), compilerOptions: { customConditions: ["development"] } }, "other"],
  [{ lib: under("node"), compilerOptions: { moduleResolution: "Bundler" } }, "index"],
  [{ lib: under("node"), compilerOptions: { module: "preserve" } }, "index"],
  [{ lib: under("node"), compilerOptions: { moduleResolution: "nodenext" } }, "other"],
  [{ lib: under("require"), compilerOptions: { module: "nodenext" } }, "other"],
  [{ lib: under("require"), compilerOptions: { module: "esnext" } }, "index"],
  [{ lib: main, range: "^1.0.0" }, undefined],
  [{ lib: main, range: "github:some/fork" }, undefined],
  [{ lib: main, range: "^2.0.0" }, "index"],
  [{ lib: main, range: "workspace:^1.0.0" }, "index"],
  [{ lib: { ...main, version: "3.0.0-beta.1" } }, "index"],
  [{ lib: { exports: { "./*": "./*.ts", "./other": null } }, specifier: "lib/other" }, undefined],
  [{ lib: { exports: { "./other": { import: null, default: "./other.ts" } } }, specifier: "lib/other" }, undefined],
  [{ lib: { exports: "./index.ts" }, specifier: "lib/other" }, undefined],
  [{ lib: { exports: "./index.ts" }, specifier: "lib/other", compilerOptions: { moduleResolution: "node" } }, "other"],
];

Deno.test("a workspace package resolves by the conditions, range and exports that TypeScript and npm go by", async () => {
  const { edges } = await graphOf(Object.fromEntries(
    WORKSPACES.flatMap(([setup], at) =>
      Object.entries(workspace(setup)).map(([path, text]) => [`${at}/${path}`, text])
    ),
  ));
  for (const [at, [setup, expected]] of WORKSPACES.entries()) {
    const found = edges.find(({ from }) => from === `${at}/app/use.ts`)?.to;
    deepEqual(found, expected && `${at}/lib/${expected}.ts`, JSON.stringify(setup));
  }
});

Deno.test("moduleSuffixes choose among files, only where a tsconfig has them", async () => {
  const { edges } = await graphOf({
    "app/tsconfig.json": { compilerOptions: { moduleSuffixes: [".ios", ""], paths: { "@/*": ["./*"] } } },
    "app/use.ts": importing("./a", "./b.js", "@/c", "./d"),
    "web.ts": importing("./app/a"),
    ...blank(...["a", "a.ios", "b", "b.ios", "c/index", "c/index.ios", "d"].map((name) => `app/${name}.ts`)),
  });
  deepEqual(edges.map(({ to }) => to), ["app/a.ios.ts", "app/b.ios.ts", "app/c/index.ios.ts", "app/d.ts", "app/a.ts"]);
});

Deno.test("a file that TypeScript would not find does not shadow a package", async () => {
  const project = (folder, compilerOptions) => ({
    [`${folder}/package.json`]: { dependencies: { redis: "1", vite: "1", own: "1" } },
    [`${folder}/tsconfig.json`]: { compilerOptions },
    [`${folder}/use.ts`]: importing("redis", "vite", "http", "own", "data.json"),
    ...blank(...["redis.json", "vite.mjs", "http.json", "own.ts", "data.json"].map((name) => `${folder}/${name}`)),
  });
  const { edges } = await graphOf({ ...project("a", { baseUrl: "." }), ...project("b", { paths: { "*": ["./*"] } }) });
  deepEqual(edges.map(({ to }) => to), ["a/data.json", "a/own.ts", "b/data.json", "b/own.ts"]);
});

Deno.test("no secret of an address is in the graph, which is exported", async () => {
  const graph = await graphOf({
    "deno.json": { imports: { x: "https://example.invalid?token=TOKEN", y: "https://example.invalid#TOKEN" } },
    "a.ts": importing(
      "x",
      "y",
      "https://user:TOKEN@example.invalid/x.ts",
      "https://TOKEN@example.invalid/kit@1.0/mod.ts?key=TOKEN@1",
      "//user:TOKEN@example.invalid/x.js",
      "./gone.js?token=TOKEN",
    ),
  });
  doesNotMatch(JSON.stringify(graph), /token/i);
  deepEqual(graph.modules[0].packages, ["example.invalid", "example.invalid/kit"]);
  deepEqual([arrows(graph.edges), complaints(graph).length], [[], 2]);
});
