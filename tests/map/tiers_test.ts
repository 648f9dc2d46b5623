import { deepEqual, equal, ok } from "node:assert/strict";
import fc from "fast-check";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { buildScene, viewShowing, withSystem } from "../../lib/map/mod.ts";
import { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { modulesOf } from "../../lib/protocol/groups.ts";
import { NO_SYSTEM } from "../../lib/protocol/system.ts";
import { highlightsFor } from "../../static/map/highlights.ts";
import { tracePointer } from "../../static/state/pointers.ts";
import { makeRepo } from "../support/repos.ts";

/** The map's room in a 1280 by 800 window. */
const SIZE = { width: 840, height: 624 };
const FIRST = { root: ".", open: [], shown: [] };

const LANGUAGES = { py: "python", go: "go" };

/** Each pattern with `*` stands for that many files. Each pair of patterns joins their files one to one. */
function indexOf(patterns, pairs = [], serving = [], entryPoints = []) {
  const filesOf = (pattern) => Array.from({ length: patterns[pattern] }, (_, at) => pattern.replace("*", at));
  const modules = Object.keys(patterns).flatMap((pattern) =>
    filesOf(pattern).map((id) => ({
      id,
      lines: 50,
      bytes: 50,
      role: "source",
      kind: "script",
      language: LANGUAGES[id.split(".").at(-1)] ?? "javascript",
      packages: [],
      serves: serving.includes(pattern),
    }))
  ).sort((a, b) => a.id < b.id ? -1 : 1);
  const edges = pairs.flatMap(([from, to]) =>
    filesOf(from).map((id, at) => ({ from: id, to: filesOf(to)[at % patterns[to]], kind: "runtime" }))
  );
  return new GraphIndex({ modules, edges, workspace: [], entryPoints });
}

const rowsOf = ({ boxes }) =>
  [...Map.groupBy(boxes, ({ row }) => row).values()].map((row) =>
    `${row[0].tier}: ${row.map(({ label }) => label).sort().join(", ")}`
  );
const at = (file, line = 1) => ({ file, line });
const service = (name, kind, ...files) => ({ name, kind, uses: files.map((file) => at(file)), declared: [] });

const [PAGES, ROUTES, QUERIES, LIB] = [
  "src/app/ui/p*.tsx",
  "src/app/api/r*/route.ts",
  "src/queries/q*.ts",
  "src/lib/l*.ts",
];
const NEXT = indexOf(
  { [PAGES]: 120, [ROUTES]: 94, [QUERIES]: 60, [LIB]: 30, "scripts/s*.js": 9, "tiny.js": 1 },
  [[PAGES, LIB], [ROUTES, QUERIES], [QUERIES, LIB]],
  [ROUTES],
);
const SYSTEM = {
  ...NO_SYSTEM,
  routes: [0, 1].map((n) => ({
    ...at(`src/app/api/r${n}/route.ts`),
    method: "GET",
    path: `/api/r${n}`,
    clients: [at("src/app/ui/p0.tsx", n + 1), at("src/app/ui/p1.tsx")],
  })),
  services: [
    service("PostgreSQL", "database", "src/queries/q0.ts", "src/queries/q1.ts"),
    service("Redis", "cache", "src/lib/l0.ts"),
    service("a.example", "api", "src/lib/l1.ts"),
    service("b.example", "api", "src/lib/l2.ts"),
    service("tools.example", "api", "scripts/s0.js"),
  ],
};

Deno.test("a product's first screen has clients, then the server, then services", () => {
  const before = buildScene(NEXT, FIRST, SIZE);
  deepEqual(rowsOf(before), ["client: app/ui", "server: app/api", "server: queries", "server: Everything else, lib"]);
  ok(before.links.every(({ drawn }) => drawn));

  const scene = withSystem(before, SYSTEM);
  deepEqual(scene.boxes.map(({ routes: _, ...box }) => box), before.boxes, "no box moves");
  deepEqual(scene.links, before.links);
  equal(scene.boxes.find(({ label }) => label === "app/api").routes, 2);
  const label = (id) => [...scene.boxes, ...scene.services].find((one) => one.id === id).label;
  deepEqual(scene.connections.map(({ from, to, weight, kind }) => `${label(from)} > ${label(to)}: ${weight} ${kind}`), [
    "app/ui > app/api: 4 requests",
    "lib > 2 APIs: 2 calls",
    "queries > PostgreSQL: 2 calls",
    "lib > Redis: 1 calls",
  ]);
  for (const { y, height } of scene.services) equal(y + height / 2, before.fullHeight);
  ok(before.fullHeight <= SIZE.height);
});

Deno.test("a small server beside a large client is opened, and its start has a box", () => {
  const [ui, main, api, store] = ["web/c*.vue", "cmd/shop/main.go", "back/api/a*.go", "back/store/s*.go"];
  const index = indexOf(
    { [ui]: 400, [main]: 1, [api]: 20, [store]: 20 },
    [[main, api], [api, store]],
    [api],
    [main],
  );
  deepEqual(rowsOf(buildScene(index, FIRST, SIZE)), [
    "client: web",
    "server: back/api, shop/main.go",
    "server: back/store",
  ]);
});

Deno.test("a server on net/http alone has its tier, and a client of it has none", async () => {
  const tiersWith = async (statement) => {
    using repo = makeRepo({
      "go.mod": "module example.com/shop",
      "main.go": `package main\nimport ("net/http"; "example.com/shop/store")\nfunc main() {\n${statement}\n}`,
      "store/store.go": "package store\nconst Address = `:80`",
    }, { git: false });
    using live = new LiveGraph(repo, { mayBlock: true });
    const { boxes } = buildScene(new GraphIndex((await live.current()).graph), FIRST, SIZE);
    return [...new Set(boxes.map(({ tier }) => tier))];
  };
  deepEqual(await tiersWith("http.ListenAndServe(store.Address, nil)"), ["server"]);
  deepEqual(await tiersWith("// Start http.NewServeMux() first.\nhttp.Get(store.Address)"), [undefined]);
});

Deno.test("many like folders with routes are one box, and a folder's heavy rest is no leftover", () => {
  const features = [..."abcdefghijkl"].map((name) => `shop/${name}${name}`);
  const views = features.map((folder) => `${folder}/v*/views.py`);
  const index = indexOf(
    {
      ...Object.fromEntries(features.flatMap((folder, at) => [[views[at], 1], [`${folder}/service*.py`, 3]])),
      "shop/plugins/p*.py": 40,
      "shop/m*.py": 25,
      "docs/conf*.py": 2,
    },
    views.map((view) => [view, "shop/m*.py"]),
    views,
  );
  const scene = buildScene(index, FIRST, SIZE);
  deepEqual(rowsOf(scene), ["server: Features", "server: Rest of shop, docs, shop/plugins"]);
  for (const { id, subject, modules } of scene.boxes) {
    deepEqual(modulesOf(index, subject).map(({ id }) => id).sort(), modules.toSorted());
    const inside = buildScene(index, { ...FIRST, root: id }, SIZE).boxes.filter(({ outside }) => !outside);
    deepEqual(inside.flatMap(({ modules }) => modules).sort(), modules.toSorted());
  }
});

Deno.test("embedded scripts and an API's library are clients, and a tools folder that the server uses is its part", () => {
  const [api, scripts, tools] = ["api/a*.go", "static/s*.js", "tools/t*.go"];
  const index = indexOf(
    { [api]: 30, [scripts]: 5, "client/c*.go": 5, [tools]: 20 },
    [[api, scripts], [api, tools]],
    [api],
  );
  deepEqual(rowsOf(buildScene(index, FIRST, SIZE)), ["client: client, static", "server: api", "server: tools"]);
});

Deno.test("translations make no client, and migrations draw no line to a database that other code uses", () => {
  const [api, migrations] = ["api/a*.go", "migrations/m*.go"];
  const index = indexOf({ [api]: 30, [migrations]: 9, "public/editor/lang/de_*.js": 9 }, [[api, migrations]], [api]);
  const uses = ["api/a0.go", ...Array.from({ length: 9 }, (_, n) => `migrations/m${n}.go`)];
  const services = [service("PostgreSQL", "database", ...uses)];
  const { boxes, connections } = withSystem(buildScene(index, FIRST, SIZE), { ...NO_SYSTEM, services });
  ok(boxes.every(({ tier }) => tier === "server"));
  deepEqual(connections.map(({ from }) => from), ["api"]);
});

Deno.test("Go's internal folder is opened sooner than another, and its migrations get no box", () => {
  const [main, core, migrations] = ["cmd/c*.go", "internal/core/c*.go", "internal/migrations/m*.go"];
  const files = { [main]: 30, [core]: 10, "internal/mail/m*.go": 10, [migrations]: 20, "scripts/s*.go": 2 };
  const { boxes } = buildScene(indexOf(files, [[main, migrations]], [main]), FIRST, SIZE);
  deepEqual(boxes.map(({ id }) => id).filter((id) => !id.includes("//")).sort(), [
    "cmd",
    "internal/core",
    "internal/mail",
  ]);
});

Deno.test("a trace lights the service that it reaches, and the line to it", () => {
  const file = "src/queries/q0.ts";
  const services = [service("PostgreSQL", "database", file), service("Redis", "cache", file)];
  const scene = withSystem(buildScene(NEXT, FIRST, SIZE), { ...NO_SYSTEM, services });
  const pointer = tracePointer({ from: `${file}#find` }, [[{ file, services: ["PostgreSQL"] }]]);
  const scenes = { boxesOf: ([path]) => scene.boxes.filter(({ modules }) => modules.includes(path)) };
  const { lit } = highlightsFor({ scenes, nav: { view: { value: { pointer } }, hovered: { value: [] } } }, scene);
  const line = scene.connections.find(({ to }) => to === "//service/PostgreSQL");
  deepEqual(lit, new Set([line.from, line.to, line.id]));
});

Deno.test("databases that the same lines call share a shape", () => {
  const services = [["PostgreSQL", "q0"], ["SQLite", "q0"], ["MongoDB", "q1"]]
    .map(([name, file]) => service(name, "database", `src/queries/${file}.ts`));
  const scene = withSystem(buildScene(NEXT, FIRST, SIZE), { ...SYSTEM, services });
  deepEqual(scene.services.map(({ label, caption }) => `${label} ${caption}`), [
    "PostgreSQL or SQLite",
    "MongoDB database",
  ]);
});

Deno.test("an API that the server calls gets a shape before one that only a client calls", () => {
  const services = [..."ABCDEFGH"].map((name) => service(name, "api", "src/app/ui/p0.tsx", "src/app/ui/p1.tsx"));
  services.push(service("Stripe", "api", "src/lib/l0.ts"));
  const scene = withSystem(buildScene(NEXT, FIRST, SIZE), { ...NO_SYSTEM, services });
  deepEqual(scene.services.find(({ names }) => names.includes("Stripe")).names, ["Stripe"]);
});

Deno.test("a small SDK has a box, since the requests start there", () => {
  const [app, sdk, api] = ["admin/app*.tsx", "js-sdk/s*.ts", "api/a*.ts"];
  const index = indexOf({ "admin/c*.tsx": 200, [app]: 2, [sdk]: 2, [api]: 60 }, [[app, sdk]], [api]);
  deepEqual(rowsOf(buildScene(index, FIRST, SIZE)), ["client: admin", "client: js-sdk", "server: api"]);
});

Deno.test("a folder of one file is not among the top-level files", () => {
  const index = indexOf({ "api/a*.go": 30, "store/s*.go": 30, "f*.go": 30, "harness/h*.go": 1 }, [], ["api/a*.go"]);
  const { modules } = buildScene(index, FIRST, SIZE).boxes.find(({ label }) => label === "Top-level files");
  deepEqual(modules.filter((id) => id.includes("/")), []);
});

Deno.test("a library has no tiers, and no row of services", () => {
  const before = buildScene(indexOf({ "a/x*.tsx": 9, "b/y*.ts": 9 }, [["a/x*.tsx", "b/y*.ts"]]), FIRST, SIZE);
  const scene = withSystem(before, { ...NO_SYSTEM, services: [service("Sentry", "api", "a/x0.tsx")] });
  ok(scene.boxes.every(({ tier }) => !tier));
  const tool = indexOf({ "a/x*.go": 90, "b/y*.go": 90, "b/rpc.go": 1 }, [], ["b/rpc.go"]);
  equal(buildScene(tool, FIRST, SIZE).fullHeight, undefined);
  deepEqual([scene.services, scene.connections, scene.fullHeight], [[], [], undefined]);
});

Deno.test("in any product, every file has one box, every box can be entered, and the heaviest links are drawn", () => {
  const folder = fc.record({
    path: fc.array(fc.nat(4), { maxLength: 3 }),
    extension: fc.constantFrom("tsx", "ts", "py", "go"),
    files: fc.integer({ min: 1, max: 40 }),
  });
  const products = fc.tuple(
    fc.array(folder, { minLength: 1, maxLength: 30, size: "max" }),
    fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 40, size: "max" }),
  );
  fc.assert(
    fc.property(products, ([folders, pairs]) => {
      const patterns = Object.fromEntries([
        ["d0/serve*.py", 30],
        ...folders.map((
          { path, extension, files },
          n,
        ) => [[...path.map((step) => `d${step}`), `f${n}_*.${extension}`].join("/"), files]),
      ]);
      const names = Object.keys(patterns);
      const links = pairs.map((pair) => pair.map((n) => names[n % names.length])).filter(([from, to]) => from !== to);
      const index = indexOf(patterns, links, ["d0/serve*.py"]);
      const scene = buildScene(index, FIRST, SIZE);
      fc.pre(scene.fullHeight !== undefined);
      const all = index.graph.modules.map(({ id }) => id);
      deepEqual(scene.boxes.flatMap(({ modules }) => modules).sort(), all);
      ok(scene.boxes.length <= 13 && scene.fullHeight <= SIZE.height, `${scene.fullHeight} high`);
      const tiers = scene.boxes.toSorted((a, b) => a.y - b.y).map(({ tier }) => tier);
      deepEqual(tiers, tiers.toSorted());
      const heaviest = Math.max(...scene.links.map(({ weight }) => weight));
      const between = scene.links.filter(({ from, to }) => !from.includes("//") || !to.includes("//"));
      ok(
        between.every(({ weight }) => weight < heaviest) ||
          between.some(({ weight, drawn }) => drawn && weight === heaviest),
      );
      for (const { id, kind, subject, modules } of scene.boxes.filter(({ kind }) => kind !== "file")) {
        deepEqual(modulesOf(index, subject).map(({ id }) => id).sort(), modules.toSorted(), `the subject of ${id}`);
        const inside = buildScene(index, { ...FIRST, root: id }, SIZE).boxes.filter(({ outside }) => !outside);
        deepEqual(inside.flatMap(({ modules }) => modules).sort(), modules.toSorted(), `inside the ${kind} ${id}`);
      }
      const file = all.at(-1);
      const { boxes } = buildScene(index, viewShowing(index, [file], []), SIZE);
      ok(boxes.some(({ id }) => id === file), `${file} can be shown`);
    }),
    { numRuns: 30, seed: 17 },
  );
});
