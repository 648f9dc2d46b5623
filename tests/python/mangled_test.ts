import { deepEqual, ok, rejects } from "node:assert/strict";
import fc from "fast-check";
import { syntaxOf } from "../../lib/languages/python/imports/syntax.ts";
import { scan } from "../graph/support.ts";
import { exploreFiles } from "../symbols/support.ts";
import { SHAPES } from "./shapes.ts";

const SOURCES = Object.values(SHAPES).map(([, code]) => typeof code === "string" ? code : Object.values(code).at(-1));
const MANIFEST = `[project]
name = "shop"
dependencies = ["redis>=5", "a[b]; python_version < '3'"]
scripts = { shop = "shop.cli:main" }
[tool.setuptools]
package-dir = { "" = "src" }
[[tool.poetry.packages]]
from = """lib"""
`;
const JUNK = [
  ..."()[]{}\"'\\#:;,.=*@\t\r\n\0é😀",
  '"""',
  "\n    ",
  "def ",
  "class ",
  "lambda ",
  "import ",
  " as ",
  "f'{",
];

/** A text with some parts cut out or replaced, and perhaps with its end cut off. */
function mangled(texts) {
  const edit = fc.tuple(fc.nat(5000), fc.nat(12), fc.constantFrom("", ...JUNK));
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { maxLength: 8 }), fc.nat(4000)).map((
    [whole, edits, end],
  ) =>
    edits.reduce(
      (text, [at, cut, junk]) => text.slice(0, at % text.length) + junk + text.slice(at % text.length + cut),
      whole,
    )
      .slice(0, end).toWellFormed()
  );
}

const RUNS = 100;
const SOUND = { "sound/a.py": "def intact(): ...\n", "sound/b.py": "from a import intact\nintact()\n" };

Deno.test("cut and mangled Python and pyproject.toml cost only themselves", async () => {
  const [codes, manifests] = [SOURCES, [MANIFEST]].map((texts) =>
    fc.sample(mangled(texts), { seed: 16, numRuns: RUNS })
  );
  const files = Object.fromEntries(
    codes.flatMap((code, at) => [[`p${at}/main.py`, code], [`p${at}/pyproject.toml`, manifests[at]]]),
  );
  using explorer = exploreFiles({ ...files, ...SOUND });
  const { symbols, repo } = explorer;
  const { problems, edges } = await scan(repo);
  deepEqual(edges.map(({ from }) => from), ["sound/b.py"]);
  for (const ending of ["main.py", "pyproject.toml"]) ok(problems.some(({ file }) => file.endsWith(ending)));
  // Little may be left of a file besides its NULs.
  const binary = problems.filter(({ message }) => message.includes("it is binary")).map(({ file }) => file);
  for (const [file, text] of Object.entries(files).filter(([file]) => file.endsWith(".py"))) {
    await symbols.exportsOf(file, text);
    if (binary.includes(file)) await rejects(symbols.outline(file), /it is binary/);
    else for (const { name } of (await symbols.outline(file)).symbols) await symbols.callees(`${file}#${name}`);
  }
  for (const { file, name } of await symbols.search("hit", 10)) await symbols.callers(`${file}#${name}`);
  deepEqual((await symbols.callers("intact")).sites.map(({ file }) => file), ["sound/b.py"]);
});

Deno.test("Python that is circular, deep or endless gets an answer", async () => {
  const lines = (count, line) => Array.from({ length: count }, (_, at) => line(at)).join("\n");
  const head = "class A:\n    def hit(self): ...\n";
  const texts = [
    "class B(C): ...\nclass C(B): ...\nx = y\ny = x\ndef f(): return f()\nT = list[T]\nB().hit(); x.hit(); f().hit()",
    "class D:\n    __call__ = D()\n    __get__ = D()\n    def __iter__(self): return self\nD()().hit()\nfor x in D(): x.hit()",
    `x = A()\n${lines(200, () => "x = (x, x)")}\nx.hit()`,
    `x = A()\n${lines(1500, (at) => `if isinstance(x, A):\n    x = x.n${at} or x`)}\nx.hit()`,
    `def f(x):\n    while x:\n${
      lines(40, (at) => `        if x: v${at} = v${(at + 1) % 40}.a or v${(at + 7) % 40}.b`)
    }\n    v0.hit()`,
    `class C0: ...\n${lines(600, (at) => `class C${at + 1}(C${at}): ...`)}\nC600().hit()`,
    `(${"1 + ".repeat(20_000)}1).hit()`,
    `x${".a()".repeat(1000)}.hit()`,
    `x = A()\n${lines(1000, (at) => `if c${at}: x = A()\nx.hit()`)}`,
    `def f0(): return A()\n${lines(1000, (at) => `def f${at + 1}(): return f${at}()`)}\nf1000().hit()`,
    `x = A().hit\n${lines(4000, () => "x = [x]")}`,
  ];
  using explorer = exploreFiles({
    "a.py": head,
    ...Object.fromEntries(texts.map((text, at) => [`f${at}.py`, `from a import *\n${text}\n`])),
  });
  const { sites, unresolved, caveats } = await explorer.symbols.callers("a.py#A.hit");
  const seen = [...sites, ...unresolved].map(({ file }) => file).join() + caveats.join();
  deepEqual(texts.map((_, at) => `f${at}.py`).filter((file) => !seen.includes(file)), ["f2.py"]);
  // A chain that is longer than the call stack allows is still followed to its end.
  ok(sites.some(({ file }) => file === "f9.py"));
  for (
    const text of [
      'f"{'.repeat(50_000),
      "(".repeat(200_000),
      `from ${" .".repeat(100_000)}`,
      `'a${".a".repeat(100_000)}`,
    ]
  ) {
    ok(syntaxOf(text).failure);
  }
});
