import { deepEqual } from "node:assert/strict";
import ts from "typescript";
import { arrows, blank, complaints, graphOf } from "./support.ts";

/** Each follows `import { A } from "./t";`. */
const BODIES = [
  "",
  "export function run(a?: A) {}",
  "let a: typeof A;",
  "let a: A.B<A>;",
  "class C implements A {}",
  "interface I extends A {}",
  "declare class C extends A {}",
  "export type { A };",
  "// A()\nconst s = 'A()' + `\nnew A()`;",
  "x.A(); const o = { A: 1, A() {} }; const { A: b } = o;",
  "class C { A(n: number) {} }",
  "interface I { A(): void }",
  "function f(A: () => void) { A(); }",
  "const f = (A) => A();",
  "function f({ A }) { return A; }",
  "function f() { const A = g; A(); }",
  "function f() { function A() {} A(); }",
  "for (const A of all) A();",
  "const v = <div A='1' />;",
  "const v = f<A>(x as A);",
  "const v = get<A<B>>(x);",
  "import B = A.B; let b: B;",
  "import B = A.B; B();",
  "A();",
  "class C extends A {}",
  "class C extends B<A> {}",
  "export { A };",
  "export default A;",
  "const o = { A };",
  "const o = { [A]: 1 };",
  "const s = `${A}`;",
  "const s = `(${x} ${tag`per A`})`;",
  "const o = { a: [1, { b: A.B }] };",
  "const o = { a: x as Map<B, A, C>, b: f<B, [A]>() };",
  "const o: { a: A, b: [A] } = { f(a, b: { c: A }): [A] {} };",
  "const { a } = A;",
  "type T = `${A}`;",
  "const s = `${A(1)}`;",
  "const v = <A.B />;",
  "const v = <p>Don't {A} isn't</p>;",
  "const r = /`/; A.b; const q = /`/;",
  "function f(A) {} g(A);",
  "function f(a = A) {}",
  "enum E { X = A }",
  "@A class C {}",
  "@d class C { constructor(a: A) {} }",
  "class C { @d a: A; }",
  "class C { m(@d n: number, a: A) {} }",
  "@d class C { m(a: A) {} }",
  "class C { @d a: Promise<A>; }",
  'export { B } from "./t";',
  "import B = A.B;\nfunction f() {\n  B();\n}",
  "function f() {\n  if (x) {\n    g();\n  }\n  return [A];\n}",
  "function f(A) {\n  if (x) {\n    g();\n  }\n  return [A];\n}",
  "const s = `{\n  a`; const t = 1 /*\n} */ ? [A] : 0;",
  'import "./t";',
];
const FILES = [
  ...BODIES.map((body) => `import { A } from "./t";\n${body}`),
  'import { type A } from "./t";',
  'import { row_id } from "./t"; type Pair = [row_id, row_id];',
  'import { userRow } from "./t"; interface I { user: userRow }',
  'import {\n  A,\n} from "./t";\nA();\nimport {\n  B,\n} from "./u";',
  'import type { A } from "./t";',
  'export { type A } from "./t";',
  'import * as all from "./t"; let a: all.A;',
  'import React from "./t"; const v = <p />;',
  'import React from "./t"; let v: React.Node;',
];
const OPTIONS = {
  plain: {},
  verbatim: { verbatimModuleSyntax: true },
  metadata: { experimentalDecorators: true, emitDecoratorMetadata: true },
};

Deno.test("an import is type-only exactly where TypeScript erases it", async () => {
  const all = Object.entries(OPTIONS).flatMap(([folder, options]) =>
    FILES.map((text, at) => ({ path: `${folder}/${at}.tsx`, text, options }))
  );
  const { edges } = await graphOf({
    ...Object.fromEntries(all.map(({ path, text }) => [path, text])),
    ...Object.fromEntries(
      Object.entries(OPTIONS).flatMap((
        [folder, compilerOptions],
      ) => [[`${folder}/tsconfig.json`, { compilerOptions }], [`${folder}/t.ts`, ""]]),
    ),
  });
  const wrong = all.filter(({ path, text, options }) => {
    const compilerOptions = { ...options, module: "esnext", target: "esnext", jsx: "react" };
    const isKept = ts.transpileModule(text, { fileName: "a.tsx", compilerOptions }).outputText.includes('"./t"');
    return edges.find(({ from }) => from === path).kind !== (isKept ? "runtime" : "type");
  });
  deepEqual(wrong, []);
});

Deno.test("what a component's markup uses is not erased, nor is anything in JavaScript", async () => {
  const vue = (name, markup, lang = ' lang="ts"') =>
    `<script setup${lang}>\nimport { ${name} } from "./t";\n</script>\n<template>${markup}</template>`;
  const { edges, cycles } = await graphOf({
    "t.ts": 'import "./erased.vue";',
    "erased.vue": vue("Row", "<p />"),
    "tag.vue": vue("MyButton", "<my-button />"),
    "directive.vue": vue("vFocus", "<p v-focus />"),
    "expression.vue": vue("limit", '<p :n="limit-1" />'),
    "plain.vue": vue("Row", "<p />", ""),
    "store.svelte": '<script lang="ts">import { count } from "./t"; let n = $count;</script>',
    "page.astro": '---\nimport { Card } from "./t";\n---\n<Card />',
    "unused.js": 'import { a } from "./t";',
  });
  deepEqual(arrows(edges.filter(({ kind }) => kind === "type")), ["erased.vue -> t.ts"]);
  deepEqual([edges.length, cycles.runtime], [9, []]);
});

Deno.test("no import is lost or misread where a file's head ends", async () => {
  const graph = await graphOf({
    "generic.ts": 'export const all = new Set<\n  import("./t").B\n>();',
    "reference.ts": '/// <reference types="./globals" />',
    "globs.ts": 'const all = import.meta.glob([\n  "./1/*.ts", // Pages.\n  `./b/*.ts`,\n  "!./b/no.ts",\n]);',
    "digits.js": 'import.meta.glob(["./b/*.ts", "1/*.ts"]);\nimport.meta.glob("./t.ts");',
    "jsx.vue": '<script>\nconst v = <p>Don\'t</p>, w = <a href="/" />, load = () => import("./t");\n</script>',
    "late.ts": 'function f() {\n  g("{");\n}\nfunction g() {\n  if (x) {\n    f();\n  }\n  import("./lost");\n}',
    "line.ts": '// Once from "./gone".\nconst name = "./gone";\nimport "./gone";',
    ...blank("t.ts", "globals.d.ts", "1/a.ts", "b/b.ts", "b/no.ts"),
  });
  deepEqual(graph.edges.map(({ from, to, kind }) => `${from} ${kind} ${to}`), [
    "digits.js dynamic 1/a.ts",
    "digits.js dynamic b/b.ts",
    "digits.js dynamic b/no.ts",
    "digits.js dynamic t.ts",
    "generic.ts type t.ts",
    "globs.ts dynamic 1/a.ts",
    "globs.ts dynamic b/b.ts",
    "jsx.vue dynamic t.ts",
    "reference.ts type globals.d.ts",
  ]);
  deepEqual(complaints(graph), [
    'late.ts:8 Cannot resolve "./lost": there is no such file, or git ignores it',
    'line.ts:3 Cannot resolve "./gone": there is no such file, or git ignores it',
  ]);
});
