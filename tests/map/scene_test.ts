import { deepEqual, equal, ok } from "node:assert/strict";
import fc from "fast-check";
import { buildScene, mainParts, viewShowing } from "../../lib/map/mod.ts";
import { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { modulesOf } from "../../lib/protocol/groups.ts";

/** The map's room in a 1440 by 900 window. */
const SIZE = { width: 972, height: 720 };
const FIRST = { root: ".", open: [], shown: [] };

function indexOf(files, edges = [], workspace = []) {
  const modules = Object.entries(files).sort().map(([id, lines]) => ({
    id,
    lines,
    bytes: lines,
    role: "source",
    kind: "script",
    language: "javascript",
    packages: [],
  }));
  return new GraphIndex({ modules, edges: edges.map(([from, to]) => ({ from, to, kind: "runtime" })), workspace });
}

/** Repos from flat to deep, and from even to lopsided. */
const repos = fc.record({
  folders: fc.array(
    fc.record({
      path: fc.array(fc.nat(5), { maxLength: 4 }),
      files: fc.oneof(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 300 })),
    }),
    { minLength: 1, maxLength: 60 },
  ),
  links: fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 600, size: "max" }),
}).map(({ folders, links }) => {
  const names = ["use", "render", "m", "x"];
  const files = Object.fromEntries(
    folders.flatMap(({ path, files }) =>
      Array.from({ length: files }, (_, at) => [
        [...path.map((step) => `d${step}`), `${names[at % 4]}${at}.ts`].join("/"),
        20 + at * 37 % 200,
      ])
    ),
  );
  const ids = Object.keys(files);
  return indexOf(
    files,
    links.map((pair) => pair.map((at) => ids[at % ids.length])).filter(([from, to]) => from !== to),
  );
});

function assertReadable({ boxes, links }, modules) {
  const inner = boxes.filter(({ outside }) => !outside);
  deepEqual(inner.flatMap((box) => box.modules).sort(), modules.toSorted(), "every module is in exactly one box");
  ok(inner.length >= Math.min(5, modules.length) && boxes.length <= 30, `${boxes.length} boxes`);
  for (const [at, a] of boxes.entries()) {
    ok(a.kind === "file" || a.outside || a.modules.length <= modules.length / 2, `${a.id} hides most of the code`);
    ok(
      Math.abs(a.x) + a.width / 2 <= SIZE.width / 2 + 1 && a.y + a.height / 2 <= SIZE.height,
      `${a.id} is out of view`,
    );
    for (const b of boxes.slice(at + 1)) {
      ok(a.row !== b.row || Math.abs(a.x - b.x) > a.width, `${a.id} overlaps ${b.id}`);
    }
  }
  const byId = new Map(boxes.map((box) => [box.id, box]));
  for (const { from, to, drawn, closesCycle, route } of links) {
    const ends = [byId.get(from), byId.get(to)];
    ok(
      !drawn || closesCycle || ends[0].row <= ends[1].row || ends.some(({ outside }) => outside),
      `${from} is below ${to}`,
    );
    for (const [at, end] of route.slice(1).entries()) {
      const start = route[at];
      ok((start.x === end.x) !== (start.y === end.y), `${from} to ${to} is not at right angles`);
      const isBehind = (box) =>
        Math.abs(start.x + end.x - 2 * box.x) < box.width + Math.abs(start.x - end.x) &&
        Math.abs(start.y + end.y - 2 * box.y) < box.height + Math.abs(start.y - end.y);
      equal(boxes.find(isBehind), undefined);
    }
  }
}

Deno.test("every level of any repo is readable, and leads down to its files", () => {
  fc.assert(
    fc.property(repos, fc.nat(), (index, choice) => {
      let modules = index.graph.modules.map(({ id }) => id);
      for (let root = ".", depth = 0; root; depth++) {
        const scene = buildScene(index, { ...FIRST, root }, SIZE);
        assertReadable(scene, modules);
        for (const box of scene.boxes) {
          deepEqual(modulesOf(index, box.subject).map(({ id }) => id).sort(), box.modules.toSorted(), box.subject);
        }
        const deeper = scene.boxes.filter(({ kind, outside }) => kind !== "file" && !outside);
        ({ id: root, modules } = deeper[choice % deeper.length] ?? {});
        ok(depth < 12);
      }
    }),
    { seed: 20270102, numRuns: 150 },
  );
});

Deno.test("any file can be brought to a box of its own, and a repo always gets the same scene", () => {
  fc.assert(
    fc.property(repos, fc.nat(), (index, choice) => {
      const { id } = index.graph.modules[choice % index.graph.modules.length];
      const request = viewShowing(index, [id], []);
      const scene = buildScene(index, request, SIZE);
      ok(scene.boxes.some((box) => box.id === id));
      deepEqual(
        buildScene(new GraphIndex({ ...index.graph, edges: index.graph.edges.toReversed() }), request, SIZE),
        scene,
      );
    }),
    { seed: 20270102, numRuns: 60 },
  );
});

Deno.test("chains merge, a dominant package opens, and a cycle is broken at its lightest link", () => {
  const folders = [
    "apps/web/src",
    ...["a", "b", "c", "d", "e"].map((name) => `packages/core/src/${name}`),
    "packages/util/src",
  ];
  const files = Object.fromEntries(folders.flatMap((folder) => [0, 1, 2].map((at) => [`${folder}/${at}.ts`, 50])));
  const edges = [
    ...[0, 1, 2].flatMap((
      at,
    ) => [[`apps/web/src/${at}.ts`, "packages/core/src/a/0.ts"], [
      `packages/core/src/a/${at}.ts`,
      "packages/util/src/0.ts",
    ]]),
    ["packages/util/src/1.ts", "apps/web/src/0.ts"],
  ];
  const index = indexOf(
    files,
    edges,
    ["apps/web", "packages/core", "packages/util"].map((folder) => ({ name: folder, folder })),
  );
  const { boxes, links } = buildScene(index, FIRST, SIZE);
  deepEqual(boxes.map(({ label }) => label), ["web", "core/a", "util", "core/b", "core/c", "core/d", "core/e"]);
  deepEqual(links.filter(({ closesCycle }) => closesCycle).map(({ from, to }) => [from, to]), [[
    "packages/util",
    "apps/web",
  ]]);
  equal(mainParts(index)[0], "apps/web");
});

Deno.test("the trail leaves out no folder of the path", () => {
  const files = ["apps/api/src/jobs/a.ts", "apps/api/src/jobs/b.ts", "apps/api/src/main.ts", "apps/web.ts", "c.ts"];
  const index = indexOf(Object.fromEntries(files.map((file) => [file, 9])));
  const { trail } = buildScene(index, { ...FIRST, root: "apps/api/src/jobs" }, SIZE);
  deepEqual(trail.map(({ label }) => label), ["apps", "api/src", "jobs"]);
});

Deno.test("the rest of a folder that is opened in place is told from the view's", () => {
  const folders = (parent) => Array.from({ length: 20 }, (_, at) => [`${parent}part${at}/a.ts`, parent ? 9 : 90]);
  const index = indexOf(Object.fromEntries([...folders(""), ["core/big/a.ts", 900], ...folders("core/").slice(0, 13)]));
  const { boxes } = buildScene(index, { ...FIRST, open: ["core"] }, SIZE);
  deepEqual(boxes.filter(({ contents }) => contents).map(({ label }) => label).sort(), [
    "Everything else",
    "Rest of core",
  ]);
});

Deno.test("the rest of a folder names its largest entries", () => {
  const files = Array.from({ length: 20 }, (_, at) => [`part${at}/a.ts`, at < 14 ? 900 : at === 17 ? 90 : 9]);
  const { boxes } = buildScene(indexOf(Object.fromEntries(files)), FIRST, SIZE);
  const named = boxes.filter(({ contents }) => contents);
  deepEqual(named.map(({ label, contents }) => [label, contents[0]]), [["Everything else", "part17"]]);
});
