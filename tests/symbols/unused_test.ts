import { deepEqual, match } from "node:assert/strict";
import { loadCases } from "../support/cases.ts";
import { explore, exploreFiles } from "./support.ts";

const names = ({ files, exports }) =>
  [...files.map(({ file }) => file), ...exports.map(({ file, name }) => `${file}#${name}`)].sort();

for (const { name, unused, open } of loadCases().filter(({ unused }) => unused)) {
  Deno.test(`case ${name}`, async () => {
    using explorer = explore(open());
    deepEqual(names(await explorer.symbols.unused()), unused.toSorted());
  });
}

Deno.test("a file that may be in use is left out, with the reason, and so is what it imports", async () => {
  using explorer = exploreFiles({
    "package.json": JSON.stringify({
      workspaces: ["tools"],
      exports: { ".": "./src/main.ts", "./icons/*": "./dist/icons/*.js" },
    }),
    "Dockerfile": 'CMD ["node", "dist/jobs/nightly.js"]',
    "README.md": "See src/dead.ts.",
    "src/main.ts":
      'import "~/legacy";\nimport { kept } from "./part";\nfork("./child.js", kept, require.resolve("./plugin"));',
    "src/plugin/index.ts": "",
    "src/part.ts":
      "export const inner = 1;\nexport const kept = inner;\nexport const dead = 2;\nexport const hook = register();",
    "src/icons/star.ts": "export default 1;",
    "src/child.ts": "",
    "src/legacy.ts": "",
    "src/jobs/nightly.ts": 'import "./helper";',
    "src/jobs/helper.ts": "",
    "src/old/nightly.ts": "",
    "src/run.ts": "#!/usr/bin/env node",
    "src/dead.ts": "export const a = 1;",
    "tools/package.json": JSON.stringify({ name: "tools" }),
    "tools/one.ts": "",
    "task.rb": "puts 1",
  });
  const unused = await explorer.symbols.unused();
  deepEqual(names(unused), [
    "src/dead.ts",
    "src/old/nightly.ts",
    "src/part.ts#dead",
    "src/part.ts#hook",
    "src/part.ts#inner",
  ]);
  deepEqual(unused.exports.filter(({ usedInFile }) => usedInFile).map(({ name }) => name), ["inner", "hook"]);
  deepEqual(unused.leftOut.map(({ file, reason }) => `${file} ${reason}`).sort(), [
    "src/child.ts is named in src/main.ts",
    "src/jobs/nightly.ts is named in Dockerfile",
    "src/legacy.ts may be meant by an import that could not be resolved, in src/main.ts",
    "src/plugin/index.ts is named in src/main.ts",
    "src/run.ts can be run as a program",
    "tools/one.ts belongs to a package with no known entry point",
  ]);
  match(unused.caveats.join(), /Some imports are unknown.*src\/main\.ts.*Not judged.*task\.rb/);
});

Deno.test("a migration, a file that a script finds by a pattern, and one behind an alias may be in use", async () => {
  using explorer = exploreFiles({
    "package.json": JSON.stringify({ name: "app", main: "src/main.ts" }),
    "webpack.config.js": 'glob.sync(path.join(__dirname, "src/workers/**.ts")); glob.sync("src/**/*.ts");',
    "icons.config.js": 'glob.sync("src/parts/**/*.svg");',
    "texts.config.js": "glob.sync(`src/texts/${language}/*.{js,ts}`);",
    "src/texts/de/menu.ts": "",
    "src/main.ts": 'addRoute({ component: "@theme/Card" });',
    "src/theme/Card.tsx": "",
    "src/workers/parse.ts": "",
    "changes/1.2.0-1702544178-add-users.ts": "",
    "src/parts/dead.ts": "",
  });
  const unused = await explorer.symbols.unused();
  deepEqual(names(unused), ["src/parts/dead.ts"]);
  deepEqual(unused.leftOut.map(({ file, reason }) => `${file} ${reason}`).sort(), [
    "changes/1.2.0-1702544178-add-users.ts is named as a migration is",
    "src/texts/de/menu.ts fits a pattern in texts.config.js",
    "src/theme/Card.tsx is named in src/main.ts",
    "src/workers/parse.ts fits a pattern in webpack.config.js",
  ]);
});

Deno.test("Alembic's revisions in a folder of any name, and a cloud function's module, are not unused", async () => {
  using explorer = exploreFiles({
    "shop/__init__.py": "",
    "shop/__main__.py": "",
    "shop/revisions/env.py": "from alembic import context\n",
    "shop/revisions/versions/8a558b.py": "def upgrade(): ...\n",
    "shop/worker.py": "def handler(event, context): ...\n",
    "shop/dead.py": "def old(): ...\n",
    "Dockerfile": 'CMD ["shop.worker.handler"]',
  });
  deepEqual(names(await explorer.symbols.unused()), ["shop/dead.py"]);
});

Deno.test("the files beside an import of a computed name may be in use", async () => {
  using explorer = exploreFiles({
    "package.json": JSON.stringify({ main: "jobs/run.js" }),
    "jobs/run.js": "require(`./${job.script}`); require(`../addon-${os}.node`); import(`@/texts/${l}/menu.js`);",
    "jobs/backfill.js": "",
    "jobs/mail/index.js": "",
    "src/texts/de/menu.js": "",
    "dead.js": "",
  });
  const unused = await explorer.symbols.unused();
  deepEqual([names(unused), unused.leftOut.map(({ file }) => file).sort()], [["dead.js"], [
    "jobs/backfill.js",
    "jobs/mail/index.js",
    "src/texts/de/menu.js",
  ]]);
});
