import { deepEqual, equal, match, ok } from "node:assert/strict";
import { cruise } from "dependency-cruiser";
import { LiveGraph, RuleCheck } from "../../lib/graph/mod.ts";
import { blank, importing, repoOf } from "./support.ts";

const FILES = {
  "package.json": { dependencies: { prod: "1", both: "1" }, devDependencies: { dev: "1", both: "1" } },
  ...blank(...["prod", "dev", "both", "stray"].map((name) => `node_modules/${name}/index.js`)),
  "src/main.ts": importing("./ui/page", "./features/cart/index", "prod", "node:fs", "./gone") + 'import("./lazy");',
  "src/ui/page.ts": importing("../db/client", "dev", "../main"),
  "src/db/client.ts": importing("both", "stray", "./pool"),
  "src/db/pool.ts": 'import type { C } from "./client";',
  "src/features/cart/index.ts": importing("./total", "../user/index"),
  "src/features/user/index.ts": importing("../../db/pool"),
  ...blank("src/features/cart/total.ts", "src/lazy.ts", "src/alone.ts"),
};

const FORBIDDEN = {
  layers: { from: { path: "^src/ui" }, to: { path: ["^src/db", "^src/nothing"] } },
  groups: { from: { path: "^src/features/([^/]+)/" }, to: { path: "^src/features/", pathNot: "^src/features/$1/" } },
  dev: { from: {}, to: { dependencyTypes: ["npm-dev", "npm-no-pkg", "core"], dependencyTypesNot: ["npm"] } },
  twice: { from: {}, to: { moreThanOneDependencyType: true } },
  named: { from: {}, to: { path: "node_modules/prod/" } },
  unresolved: { from: {}, to: { couldNotResolve: true } },
  dynamic: { from: {}, to: { dynamic: true } },
  types: { from: {}, to: { dependencyTypes: ["type-only"] } },
  upwards: { from: {}, to: { ancestor: true } },
  orphans: { from: { orphan: true }, to: {} },
  dead: { from: { path: "^src/ui/page" }, to: { path: "^src/", pathNot: "page", reachable: false } },
  reaches: { from: { path: "^src/features" }, to: { path: "^src/db/client", reachable: true } },
  shared: { module: { path: "^src/db", numberOfDependentsMoreThan: 1 }, from: {} },
};

async function check(config, files = FILES) {
  using repo = repoOf({ ...files, ".dependency-cruiser.json": config });
  using graph = new LiveGraph(repo, { mayBlock: true });
  return await new RuleCheck(repo, graph).current();
}

const texts = (violations) => violations.map(({ rule, from, to }) => `${rule}: ${from} -> ${to}`).sort();

async function assertAgrees(ruleSet, options = { tsPreCompilationDeps: true }) {
  using repo = repoOf(FILES);
  const { output } = await cruise(["src"], {
    baseDir: repo.root,
    validate: true,
    ruleSet,
    doNotFollow: "node_modules",
    ...options,
  });
  const theirs = output.summary.violations.map(({ rule, from, to }) => ({
    rule: rule.name,
    from,
    to: to.replace(/^node_modules\/(\w+).*/, "$1").replace(/^fs$/, "node:fs"),
  }));
  const { violations, notice } = await check({ ...ruleSet, options });
  deepEqual([texts(violations), notice], [texts(theirs), undefined]);
  return violations;
}

Deno.test("rules find what dependency-cruiser's own validator finds", async () => {
  const forbidden = Object.entries(FORBIDDEN).map(([name, rule]) => ({ name, ...rule }));
  const violations = await assertAgrees({ forbidden });
  deepEqual([...new Set(violations.map(({ rule }) => rule))], Object.keys(FORBIDDEN).sort());
  await assertAgrees({ forbidden: forbidden.slice(0, 8) }, { exclude: "^src/features" });
  await assertAgrees({ forbidden: forbidden.slice(0, 7) }, { exclude: { path: "^src/features", dynamic: true } });
  await assertAgrees({ forbidden: [{ name: "no count", module: { path: "^src/db" }, from: {} }] });
  const allowed = [{ from: { path: "^src/main" }, to: {} }, {
    from: { path: "^src/(\\w+)/" },
    to: { path: "^src/$1/" },
  }];
  equal((await assertAgrees({ allowed, allowedSeverity: "error" }))[0].severity, "error");
  ok(
    (await assertAgrees({ required: [{ name: "must", module: { path: "index\\.ts$" }, to: { path: "pool" } }] }))
      .length > 0,
  );
});

Deno.test("every edge of a forbidden cycle is a violation", async () => {
  const edgesOf = async (to) => {
    const { violations } = await check({
      forbidden: [{ from: {}, to: { circular: true, ...to } }],
      options: { tsPreCompilationDeps: true },
    });
    return violations.map(({ from }) => from);
  };
  const [db, ui] = [["src/db/client.ts", "src/db/pool.ts"], ["src/main.ts", "src/ui/page.ts"]];
  deepEqual(await edgesOf({}), [...db, ...ui]);
  deepEqual(await edgesOf({ viaOnly: { dependencyTypesNot: ["type-only"] } }), ui);
  deepEqual(await edgesOf({ via: "pool" }), db);
  deepEqual(await edgesOf({ viaNot: "pool" }), ui);
});

Deno.test("a config inherits rules from JSON and from the presets, and adjusts them by name", async () => {
  const { violations } = await check(
    {
      extends: ["./base", "dependency-cruiser/configs/recommended"],
      forbidden: [{ name: "no-circular", severity: "ignore" }, { name: "layers", severity: "error" }],
    },
    {
      ...FILES,
      "base.json": { forbidden: [{ name: "layers", comment: "Go through a service.", ...FORBIDDEN.layers }] },
    },
  );
  deepEqual(violations[0], {
    rule: "layers",
    severity: "error",
    from: "src/ui/page.ts",
    to: "src/db/client.ts",
    comment: "Go through a service.",
  });
  deepEqual(violations.slice(1).map(({ rule }) => rule).sort(), [
    "no-duplicate-dep-types",
    "no-non-package-json",
    "no-orphans",
    "not-to-unresolvable",
  ]);
});

Deno.test("a rule that cannot be judged is named, and the others are still checked", async () => {
  const { violations, notice } = await check({
    forbidden: [
      { name: "licence", from: {}, to: { license: "GPL" } },
      { name: "slow", from: { path: "(a+)+$" }, to: {} },
      { name: "broken", from: { path: "(" }, to: {} },
      { name: "layers", ...FORBIDDEN.layers },
    ],
    allowed: [{ from: {}, to: { path: "^src" } }, { from: {}, to: { moreUnstable: false } }],
  });
  deepEqual(texts(violations), ["layers: src/ui/page.ts -> src/db/client.ts"]);
  deepEqual(notice.split("\n").map((line) => line.replace(".dependency-cruiser.json: ", "")), [
    'The rule "licence" is not checked: "license" is not supported',
    'The rule "slow" is not checked: "from.path" is wrong: it is not a safe regular expression',
    'The rule "broken" is not checked: "from.path" is wrong: it is not a safe regular expression',
    '"allowed" is not checked: "moreUnstable" is not supported',
  ]);
  match((await check({ allowed: [{ from: { orphan: true }, to: {} }] })).notice, /only rules about imports/);
  match((await check('{\n"forbidden": [')).notice, /json:2: Cannot parse the JSON/);
});

Deno.test("a package that Deno imports by address counts as declared", async () => {
  const files = { "deno.json": { imports: { zod: "npm:zod@4" } }, "a.ts": importing("zod", "jsr:@std/fs", "stray") };
  const { violations } = await check({ forbidden: [{ from: {}, to: { dependencyTypesNot: ["npm"] } }] }, files);
  deepEqual(texts(violations), ["unnamed: a.ts -> stray"]);
});

Deno.test("rules see aliases, erased imports and built-in modules as dependency-cruiser does", async () => {
  const to = (name, condition) => ({ name, from: {}, to: condition });
  const forbidden = [
    to("paths", { dependencyTypes: ["aliased-tsconfig"] }),
    to("subpath", { dependencyTypes: ["aliased-subpath-import"] }),
    to("no-db", { path: "^db" }),
    to("core", { dependencyTypes: ["core"], pathNot: "^(node:test|path)$" }),
    to("old", { dependencyTypes: ["deprecated"] }),
  ];
  const { violations, notice } = await check({ forbidden }, {
    "package.json": { imports: { "#util": "./util.ts" } },
    "tsconfig.json": { compilerOptions: { baseUrl: ".", paths: { "@/*": ["./*"] } } },
    "a.ts": importing("@/util", "node:test", "node:path", "node:fs"),
    "b.ts": `${importing("#util")}import { Row } from "./db"; export let row: Row;`,
    ...blank("db.ts", "util.ts"),
  });
  deepEqual(texts(violations), ["core: a.ts -> node:fs", "paths: a.ts -> util.ts", "subpath: b.ts -> util.ts"]);
  match(notice, /"old" is not fully checked: "deprecated"/);
});
