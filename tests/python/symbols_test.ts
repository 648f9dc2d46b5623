import { deepEqual, equal, match, notEqual } from "node:assert/strict";
import { checkShapes } from "../symbols/shapes.ts";
import { exploreFiles, places } from "../symbols/support.ts";
import { query } from "../support/cli.ts";
import { makeRepo } from "../support/repos.ts";
import { SHAPES } from "./shapes.ts";

Deno.test("Python callers", (t) => checkShapes(t, SHAPES, "main.py"));

const STORE = `import os
from typing import Protocol, overload
LIMIT: int = 3
class Sink(Protocol):
    def write(self): ...
class Store:
    kind = "disk"
    def __init__(self):
        self.path = os.getcwd()
    @property
    def size(self): return 1
    @size.setter
    def size(self, value): ...
    def write(self): ...
@overload
def save(a: int): ...
@overload
def save(a: str): ...
def save(a, sink: Sink = None, then=None):
    def _inner(): ...
    sink.write()
    Store().size
    then(os.path.join("a"), _inner)
    # The end.
def _unused(): ...
`;

Deno.test("Python's other questions", async (t) => {
  using explorer = exploreFiles({
    "shop/__init__.py": "from .store import Store, save\nfrom .money import cents\n",
    "shop/store.py": STORE,
    "shop/money.py": "def cents(): ...\n",
    "shop/views.py": "@app.get('/')\ndef index(): ...\n",
    "app.py": "from shop import save\nsave(1)\n",
    "report.py": "import shop\nfrom shop import money\nshop.cents()\nmoney.cents()\n",
    "tests/test_app.py": "import app\n",
    "broken.py": "from shop import cents\ndef half(a:\ndef whole():\n        cents()\n",
  }, { watch: true });
  const { symbols, repo } = explorer;

  await t.step("outline", async () => {
    const outline = await symbols.outline("shop/store.py");
    deepEqual(
      outline.symbols.map(({ name, kind, line, endLine, exported }) =>
        `${name} ${kind} ${line}-${endLine}${exported ? "" : " private"}`
      ),
      [
        "LIMIT variable 3-3",
        "Sink interface 4-5",
        "Sink.write method 5-5",
        "Store class 6-14",
        "Store.kind property 7-7",
        "Store.__init__ method 8-9",
        "Store.path property 9-9",
        "Store.size property 11-13",
        "Store.write method 14-14",
        "save function 16-23",
        "save._inner function 20-20 private",
        "_unused function 25-25 private",
      ],
    );
    deepEqual((await symbols.outline("shop/__init__.py")).reexports.map(({ name, from }) => `${name} ${from}`), [
      "Store shop/store.py",
      "save shop/store.py",
      "cents shop/money.py",
    ]);
  });

  await t.step("a name is found through a package, and a site knows what holds it", async () => {
    const { symbol, sites, caveats } = await symbols.callers("shop/__init__.py#cents");
    equal(symbol.file, "shop/money.py");
    deepEqual(places(sites), ["broken.py:4", "report.py:3", "report.py:4"]);
    equal(sites[0].enclosing, "whole");
    match(caveats.join(), /syntax error.*broken\.py/);
    match((await symbols.callers("index")).caveats.join(), /decorator/);
  });

  await t.step("callees", async () => {
    const { sites, outside, unresolved, indirect } = await symbols.callees("shop/store.py#save");
    deepEqual(sites.map(({ target, kind }) => `${kind} ${target.name}`), ["call Sink.write", "new Store"]);
    deepEqual([outside, unresolved].map((list) => list.map(({ name }) => name)), [[
      "overload",
      "overload",
      "os.path.join",
    ], ["then"]]);
    deepEqual(indirect.map(({ target }) => target.name), [
      "Store.write",
      "Store.__init__",
      "Store.size",
      "save._inner",
    ]);
  });

  await t.step("impact sees through __init__.py, and why gives names", async () => {
    const { direct, tests, barrels } = await symbols.impact("shop/store.py");
    deepEqual([direct, tests.map(({ file }) => file), barrels], [[{ file: "app.py", names: ["save"] }], [
      "tests/test_app.py",
    ], ["shop/__init__.py"]]);
    const { imports } = await symbols.why("report.py", "shop");
    deepEqual(imports.map(({ line, to, names }) => `${line} ${to} ${names}`), [
      "1 shop/__init__.py cents",
      "2 shop/__init__.py money",
      "2 shop/money.py cents",
    ]);
  });

  await t.step("fingerprints tell a signature from a body, and ignore layout", async () => {
    const of = async (text) =>
      (await symbols.exportsOf("a.py", text)).map(({ name, signature, body }) => ({ name, signature, body }));
    const text = "class A:\n    def f(self, a=1):\n        return g('x', a + 1)\n";
    const before = await of(text);
    deepEqual(
      await of('class A:\r\n  """Doc."""\r\n  def f(\r\n self, a = 1, # note\r\n):\r\n    return (g("x", a + 1,))\r\n'),
      before,
    );
    const [[owner, body], [, signature]] = [
      await of(text.replace("+", "-")),
      await of(text.replace("def", "async def")),
    ];
    deepEqual([owner, body.signature, signature.body], [before[0], before[1].signature, before[1].body]);
    notEqual(body.body, before[1].body);
    notEqual(signature.signature, before[1].signature);
  });

  await t.step("go to definition", async () => {
    const at = async (file, line, word) => {
      const found = await symbols.definition({ file, line }, repo.read(file).split("\n")[line - 1].indexOf(word) + 1);
      return found && `${found.file}:${found.line}`;
    };
    equal(await at("report.py", 3, "cents"), "shop/money.py:1");
    equal(await at("app.py", 1, "shop"), "shop/__init__.py:1");
    equal(await at("shop/__init__.py", 1, "Store"), "shop/store.py:6");
    equal(await at("shop/store.py", 21, "write"), "shop/store.py:5");
    equal(await at("shop/store.py", 23, "then"), "shop/store.py:19");
    equal(await at("shop/store.py", 23, "join"), undefined);
  });

  await t.step("an edit changes the next answer", async () => {
    repo.write({ "shop/__init__.py": "from .store import Store, save\nfrom .views import index as cents\n" });
    deepEqual(places((await symbols.callers("shop/money.py#cents")).sites), ["report.py:4"]);
  });
});

Deno.test("unused Python is only what nothing may load", async () => {
  using repo = makeRepo({
    "pyproject.toml": '[project.entry-points.pytest11]\nmine = "app.plugin"\n[tool.poetry.scripts]\n' +
      'go = { reference = "app.command:run", type = "console" }\n',
    "kit/setup.cfg": "[metadata]\nname = python-kit\n[options]\n[options.entry_points]\nany =\n  a = kit._hook:run\n",
    "app/__init__.py": "",
    "app/main.py":
      'from app.tools import used\napp = Flask()\nused()\nimport_module("app.jobs." + name)\nHOOK = "app.hooks.Hook"\n',
    "app/tools.py": "def used(): inner()\ndef inner(): ...\ndef spare(): ...\n@route\ndef view(): ...\n",
    ...Object.fromEntries(
      ["plugin", "command", "hooks", "admin", "wagtail_hooks", "old", "jobs/mail"].map((
        name,
      ) => [`app/${name}.py`, "def run(): ...\n"]),
    ),
    ...Object.fromEntries(
      ["__init__", "public", "_hook"].map((name) => [`kit/kit/${name}.py`, "def run(): ...\n"]),
    ),
  });
  const { files, exports } = await query(repo, "unused");
  deepEqual([files.map(({ file }) => file), exports.map(({ name }) => name)], [["app/old.py"], ["spare"]]);
  match((await query(repo, "impact", "app/jobs/mail.py")).caveats.join(), /may lead here, in app\/main\.py/);
});

Deno.test("a trace follows a Python route whose handler has no name", async () => {
  using repo = makeRepo({
    "app.py":
      'from flask import Flask\napp = Flask(__name__)\ndef ping(): ...\napp.add_url_rule("/up", "up", lambda: ping())\n',
  });
  match(JSON.stringify(await query(repo, "callees", "GET /up")), /"ping"/);
});

Deno.test("a method whose name stands in many files has only its own callers", async () => {
  const other = "class Job:\n    def run(self): ...\nJob().run()\n";
  using explorer = exploreFiles({
    ...Object.fromEntries(Array.from({ length: 200 }, (_, at) => [`other${at}.py`, other])),
    "base.py": "class Base:\n    def run(self): ...\ndef start(job: Base): job.run()\n",
    "job.py": "from base import Base\nclass Job(Base):\n    def run(self): ...\n",
    "heir.py": "from job import Job\nclass Heir(Job): ...\nHeir().run()\n",
    "untyped.py": "def start(job): job.run()\n",
  });
  deepEqual(places((await explorer.symbols.callers("other7.py#Job.run")).sites), ["other7.py:3"]);
  const { sites, unresolved } = await explorer.symbols.callers("job.py#Job.run");
  deepEqual([places(sites), places(unresolved)], [["base.py:3", "heir.py:3"], ["untyped.py:1"]]);
});
