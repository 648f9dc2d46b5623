import { deepEqual, match, ok } from "node:assert/strict";
import { changesText } from "../../lib/reports/changes.ts";
import { arrows, importing } from "../graph/support.ts";
import { committed, compare, findingsOf, placesOf, reviewing, statuses } from "./support.ts";

const RUN = "export function run() {}\n";
const NO_DB = { name: "no-db", severity: "error", from: {}, to: { path: "^db" } };

Deno.test("rules that were not checked are caveats", async () => {
  using repo = committed({
    "db.ts": RUN,
    ".dependency-cruiser.cjs": `module.exports = ${JSON.stringify({ forbidden: [NO_DB] })};`,
  });
  repo.write({ "ui.ts": importing("./db") });
  match((await compare(repo)).caveats.join(), /\.dependency-cruiser\.cjs/);
  repo.remove(".dependency-cruiser.cjs");
  repo.write({
    ".dependency-cruiser.json": JSON.stringify({
      forbidden: [NO_DB, { name: "no-gpl", from: {}, to: { license: "GPL" } }],
    }),
  });
  repo.write({ "api.py": "import db\n", "db.py": "" });
  const { caveats, newViolations } = await compare(repo);
  match(caveats.join(), /no-gpl.*do not apply to the language of api\.py, db\.py\./);
  deepEqual(newViolations.map(({ rule }) => rule), ["no-db"]);
});

Deno.test("an import that led nowhere at the base is no break, whatever the reason is now", async () => {
  using repo = committed({ "package.json": "{}", "use.ts": importing("@/generated/client") });
  repo.write({ "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }' });
  deepEqual((await compare(repo)).breaks, []);
});

Deno.test("a file that moved away from its importer removes the import that there was", async () => {
  using repo = committed({ "a.ts": RUN, "use.ts": importing("./a") });
  repo.git("mv", "a.ts", "b.ts");
  const { removedEdges, breaks } = await compare(repo);
  deepEqual([arrows(removedEdges), placesOf(breaks)], [["use.ts -> a.ts"], ["use.ts:1"]]);
});

Deno.test("migrations, schemas, packages and variables, in three languages", async () => {
  using repo = committed({
    "package.json": '{\n"dependencies": {\n"old": "1"\n}\n}',
    "app.ts": "process.env.KNOWN;",
    "db/migrations/001.sql": "CREATE TABLE a (id int);",
    "api.proto": "message Old {}\nmessage Same {\n  int32 a = 1;\n}\nmessage Grown {}\n",
  });
  repo.write({
    "package.json": '{\n"dependencies": {\n"fresh": "1",\n"old": "2"\n}\n}',
    "more.ts": "process.env.KNOWN;\nconst { PORT = 1 } = process.env;",
    "settings.py": "from pydantic_settings import BaseSettings\nclass Settings(BaseSettings):\n    SMTP_HOST: str\n",
    "main.go": 'package main\nimport "os"\nfunc main() { os.Getenv("DSN") }\n',
    "db/migrations/001.sql": "CREATE TABLE b (id int);",
    "db/migrations/002.sql": 'ALTER TABLE a DROP COLUMN "id";\nCREATE TABLE IF NOT EXISTS public.c (id int);',
    "alembic/versions/f00.py":
      "def upgrade():\n    op.add_column('a', sa.Column('age', sa.Integer()))\ndef downgrade():\n    op.drop_column('a', 'age')\n",
    "api.proto": "message Same {\n  int32   a = 1; // Why.\n}\nmessage Grown { int32 a = 1; }\nmessage New {}\n",
  });
  deepEqual(findingsOf(await compare(repo), "schema", "package", "environment"), [
    "New migration `f00.py`: adds column `age` @ alembic/versions/f00.py:1",
    "Edited migration `001.sql`, which may have run already @ db/migrations/001.sql:1",
    "New migration `002.sql`: drops column `id`; creates table `c` @ db/migrations/002.sql:1",
    "Edited schema `api.proto`: removes `Old`; adds `New`; changes `Grown` @ api.proto:2",
    "New packages `pydantic_settings`, `fresh` @ package.json:3 settings.py:1",
    "New environment variable `DSN` @ main.go:3",
    "New environment variable `PORT` @ more.ts:2",
    "New environment variable `SMTP_HOST` @ settings.py:3",
  ]);
});

Deno.test("a migration that a tool drafted is read first, and is not folded as generated", async () => {
  using repo = committed({ "app.py": "" });
  repo.write({ "app.py": "a = 1\n", "api_pb2.py": "b = 1\n", "shop/migrations/0002_age.py": "c = 1\n" });
  const { files } = await reviewing(repo, (review) => review.files("HEAD"));
  deepEqual(files.map(({ file, generated }) => [file, generated]), [
    ["shop/migrations/0002_age.py", undefined],
    ["app.py", undefined],
    ["api_pb2.py", true],
  ]);
});

Deno.test("a settings class has its variables, with CRLF, a comment or no last line end", async () => {
  using repo = committed({ "app.py": "" });
  repo.write({
    "a.py": "class A(BaseSettings):\r\n    ONE: str\r\n\r\n    TWO: str\r\nclass Other:\r\n    NOT: str\r\n",
    "b.py": "class B(BaseSettings):  # Why.\n    THREE: str",
  });
  deepEqual(findingsOf(await compare(repo), "environment").sort(), [
    "New environment variable `ONE` @ a.py:2",
    "New environment variable `THREE` @ b.py:2",
    "New environment variable `TWO` @ a.py:4",
  ]);
});

Deno.test("a Python module that calls a method named exec is checked, and a missing module is one break", async () => {
  const crud = (name) => `def ${name}(session):\n    return session.exec(1)\n`;
  using repo = committed({
    "app/__init__.py": "",
    "app/crud.py": crud("find"),
    "app/keys.py": "A = B = 1\n",
    "app/use.py": "from app.keys import A, B\nfrom app import crud\ncrud.find(A)\n",
  });
  repo.write({ "app/crud.py": crud("look_up") });
  repo.remove("app/keys.py");
  deepEqual(placesOf((await compare(repo, "HEAD", "breaks")).breaks), ["app/use.py:1", "app/use.py:3"]);
});

Deno.test("a request after a configured base URL breaks with its route, but not with a new prefix", async () => {
  const serving = (path) => `const app = require("express")();\napp.get("${path}", () => {});\n`;
  using repo = committed({
    "server.js": serving("/items"),
    "client.js": "export const list = () => fetch(`${process.env.API}/items`);\n",
  });
  const breaks = async () => findingsOf(await compare(repo, "HEAD", "breaks"), "break");
  repo.write({ "server.js": serving("/things") });
  deepEqual(await breaks(), ["Requests GET /items, which is gone @ client.js:1"]);
  repo.write({ "server.js": serving("/v2/items") });
  deepEqual(await breaks(), []);
});

Deno.test("a new request without a route is a break, unless the base shows that some server is not seen", async () => {
  const requests = (amount) => Array.from({ length: amount }, (_, at) => `fetch("/api/other${at}");\n`).join("");
  using repo = committed({
    "server.js": 'const app = require("express")();\napp.get("/api/items", () => {});\n',
    "client.js": requests(4),
  });
  repo.write({ "client.js": requests(5) });
  deepEqual(placesOf((await compare(repo, "HEAD", "breaks")).breaks), ["client.js:5"]);
  repo.commit("Fifth");
  repo.write({ "client.js": requests(6) });
  const changes = await compare(repo, "HEAD", "breaks");
  deepEqual([changes.breaks, findingsOf(changes, "problem")], [[], ["No route serves GET /api/other5 @ client.js:6"]]);
  repo.write({
    "server.js": 'const app = require("express")();\napp.get("/api/things", () => {});\n',
    "client.js": `${requests(5)}fetch("/api/items");\n`,
  });
  deepEqual(findingsOf(await compare(repo, "HEAD", "breaks"), "break"), [
    "Requests GET /api/items, which is gone @ client.js:6",
  ]);
});

Deno.test("a published package's API, where an added option is no change", async () => {
  const lib = (...lines) => lines.map((line) => `export ${line}\n`).join("");
  using repo = committed({
    "package.json": { name: "kit", main: "index.ts" },
    "index.ts": 'export * from "./lib";\nexport { inner as outer } from "./more";',
    "lib.ts": lib(
      "function gone() {}",
      "function eased(a: string) {}",
      "interface Options { a: 1 }",
      "class Box { open() {} }",
    ),
    "more.ts": lib("function inner() {}", "function hidden() {}"),
  });
  repo.write({
    "lib.ts": lib(
      "function eased(a: string, b = 1) {}",
      "interface Options { a: 1; b?: 2 }",
      "class Box {}",
      "const fresh = 1;",
    ),
    "more.ts": lib("function inner(a: string) {}", "function hidden(a: string) {}"),
  });
  deepEqual(findingsOf(await compare(repo, "HEAD", "findings"), "api"), [
    "The public API of `kit` loses `gone`, `Box.open` @ lib.ts:1 lib.ts:4",
    "The public API of `kit` changes `outer` @ more.ts:1",
    "The public API of `kit` gains `fresh` @ lib.ts:4",
  ]);
});

Deno.test("tests are the runnable ones, nearest first, with a command", async () => {
  const test = (from, name) => `import { ${name} } from "${from}";\ntest("it", () => ${name}());\n`;
  using repo = committed({
    "package.json": { private: true, devDependencies: { vitest: "1" } },
    "math.ts": "export function clamp() {\n  return 1;\n}\nexport function other() {}\nexport function old() {}\n",
    "index.ts": 'export * from "./math";',
    "zoom.ts": 'import { clamp } from "./index";\nexport function zoom() { clamp(); }\nexport function pan() {}\n',
    "tests/a far.test.ts": test("../zoom", "zoom"),
    "tests/pan.test.ts": test("../zoom", "pan"),
    "tests/other.test.ts": test("../index", "other"),
    "tests/old.test.ts": test("../index", "old"),
    "tests/helpers.ts": 'import { clamp } from "../index";\nexport const help = clamp;',
    "tests/helped.ts": test("./helpers", "help"),
    "tests/near.test.ts": test("../index", "clamp"),
  });
  repo.write({ "math.ts": repo.read("math.ts").replace("return 1", "return 2") });
  const changes = await compare(repo, "HEAD", "findings");
  deepEqual(changes.tests, ["tests/near.test.ts", "tests/a far.test.ts", "tests/helped.ts"]);
  deepEqual(changes.testCommands, ["npx vitest run tests/near.test.ts 'tests/a far.test.ts' tests/helped.ts"]);
  match(
    changesText(changes),
    /Nothing to report\. Checked imports, cycles, .*errors in 1 file, .*unused code and tests\./,
  );
  repo.git("checkout", "math.ts");
  repo.write({ "math.ts": repo.read("math.ts").replace("old()", "renamed()") });
  deepEqual((await compare(repo, "HEAD", "findings")).tests, ["tests/old.test.ts"]);
});

Deno.test("Python and Go tell what broke, what nothing uses, and how to run their tests", async () => {
  using repo = committed({
    "py/pyproject.toml": '[project]\nname = "shop"\n[project.scripts]\nshop = "shop.use:main"\n',
    "py/shop/__init__.py": "from .lib import price, tax\n",
    "py/shop/lib.py": "def price(a):\n    return a\n\ndef tax():\n    return 1\n",
    "py/shop/use.py": "from shop.lib import price, tax\n\ndef main():\n    price(1)\n    tax()\n",
    "py/tests/test_lib.py": "from shop.use import main\n\ndef test_main():\n    main()\n",
    "kit/go.mod": "module example.com/kit\n",
    "kit/kit.go": "package kit\n\ntype Box struct{}\n\nfunc (Box) Open() {}\n\nfunc (Box) shut() {}\n",
    "go/go.mod": "module example.com/shop\n",
    "go/internal/lib/lib.go":
      "package lib\n\ntype Cart struct{}\n\nfunc (Cart) Add() {}\n\nfunc Price(a int) int { return a }\n",
    "go/internal/lib/lib_test.go": "package lib\n\nfunc TestPrice() { Price(1) }\n",
    "go/main.go":
      'package main\n\nimport "example.com/shop/internal/lib"\n\nfunc main() {\n\tlib.Price(1)\n\tlib.Cart{}.Add()\n}\n',
  });
  repo.write({
    "kit/kit.go": "package kit\n\ntype Box struct{}\n",
    "py/shop/__init__.py": "from .lib import price\n",
    "py/shop/lib.py": "def price(a, b):\n    return a\n\ndef _spare():\n    pass\n",
    "go/internal/lib/lib.go":
      "package lib\n\ntype Cart struct{}\n\nfunc Price(a, b int) int { return a }\n\nfunc spare() {}\n",
  });
  const changes = await compare(repo, "HEAD", "findings");
  deepEqual(placesOf(changes.breaks), [
    "go/main.go:6",
    "go/main.go:7",
    "py/shop/use.py:1",
    "py/shop/use.py:4",
    "go/internal/lib/lib_test.go:3",
  ]);
  deepEqual(changes.unused.map(({ name }) => name).sort(), ["_spare", "spare"]);
  deepEqual(changes.testCommands.toSorted(), [
    "(cd go && go test ./internal/lib)",
    "(cd py && pytest tests/test_lib.py)",
  ]);
  deepEqual(findingsOf(changes, "api").map((text) => text.split(" @")[0]), [
    "The public API of `example.com/kit` loses `Box.Open`",
    "The public API of `shop` loses `tax`",
    "The public API of `shop` changes `price`",
  ]);
});

Deno.test("the last look is a base, through commits, renames and deletions", async () => {
  const LONG = "a line\n".repeat(20);
  using repo = committed({
    "seen.ts": "1\n",
    "again.ts": "1\n",
    "undone.ts": "1\n",
    "later.ts": "1\n",
    "old.ts": LONG,
  });
  await reviewing(repo, async (review) => {
    const since = async () => statuses(await review.files("last-look")).sort();
    repo.write({ "seen.ts": "2\n", "again.ts": "2\n", "undone.ts": "2\n", "brief.ts": "2\n", ".env": "KEY=secret-1" });
    repo.rename("old.ts", "moved.ts");
    await review.look();
    deepEqual(await since(), []);
    repo.commit();
    repo.write({ "again.ts": "3\n", "undone.ts": "1\n", "later.ts": "3\n", "new.ts": "3 and more\n" });
    repo.remove("brief.ts");
    const expected = ["A new.ts", "D brief.ts", "M again.ts", "M later.ts", "M undone.ts"];
    deepEqual(await since(), expected);
    deepEqual((await review.diff("again.ts", "last-look")).hunks[0].map(({ text }) => text), ["2", "3"]);
    await review.look();
    deepEqual(await since(), expected, "a glance away and back empties nothing");
    repo.write({ "seen.ts": "4\n" });
    deepEqual(await since(), ["M seen.ts"]);
  });
  ok(!Deno.readTextFileSync(`${repo.stateDir}/looks.json`).includes("secret-1"));
});
