import { deepEqual, equal, match, ok } from "node:assert/strict";
import { existsSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser, mapDrawn, search } from "../support/browser.ts";
import { makeRepo } from "../support/repos.ts";
import { CODE, connectServer, exec, freshCheckout, makeMachine, makeTools, PANEL } from "./support.ts";

const mark = 'require("node:fs").writeFileSync(process.env.HOME + "/marker", __filename);';

/** A package that leaves a marker when it is loaded. */
const own = (name, version, fields = {}) => ({
  [`own/${name}/package.json`]: JSON.stringify({ name, version, ...fields }),
  [`own/${name}/index.js`]: mark,
  [`own/${name}/compiler.js`]: mark,
});

/** One call for each parser that is bundled and loaded late. */
const MARKUP = {
  "web/fee.js":
    "// @flow\nexport class Fee { due(on: {| +day: ?number |}) {} }\nexport const fee = new Fee();\nfee.due();",
  "web/A.vue": `<script setup>import { fee } from "./fee.js";</script><template>{{ fee.due() }}</template>`,
  "web/B.svelte": `<script>import { fee } from "./fee.js";</script>{fee.due()}`,
  "web/c.ts": `import { Component } from "@angular/core";\nimport { fee } from "./fee.js";
@Component({ template: "{{ fee.due() }}" })\nexport class C { fee = fee; }`,
};

/** The package keeps only the presets of dependency-cruiser's own folder. */
const PRESET_RULES = JSON.stringify({ extends: "dependency-cruiser/configs/recommended-strict" });

const GO_SERVER = {
  "server/go.mod": "module example.com/server",
  "server/main.go": `package main
import "net/http"
func main() { serveFees() }
func serveFees() { http.HandleFunc("GET /fees", nil) }`,
  "web/fees.ts": 'fetch("/fees");',
};

/** A project with its own copies of what we or dependency-cruiser might load, and Deno settings that would break us. */
const OWN = { typescript: "5.9.3", zod: "3.25.0", svelte: "5.0.0", "@swc/core": "1.10.0", "@babel/core": "7.26.0" };
const HOST = {
  ...CODE,
  ...Object.assign({}, ...Object.entries(OWN).map(([name, version]) => own(name, version))),
  ...own("typescript", OWN.typescript, { bin: { tsc: "index.js" } }),
  "package.json": JSON.stringify({
    dependencies: Object.fromEntries(Object.keys(OWN).map((name) => [name, `file:own/${name}`])),
  }),
  "deno.json": JSON.stringify({ nodeModulesDir: "auto", vendor: true, imports: { "node:path": "./own/zod/index.js" } }),
  ".env": "XDG_STATE_HOME=./from-env\n",
  ".gitignore": "own/\nnode_modules/\n",
};

/** From `start` to a click, an event, a call of the compiler and a panel in the page, with no Deno and no registry. */
async function mainJob(browser, repo, command) {
  const machine = makeMachine(repo);
  repo.write({ "api/pyproject.toml": '[project]\nname = "api"\n', "api/tax.py": "def tax_due(): ...\ntax_due()\n" });
  repo.write({ ...MARKUP, ...GO_SERVER, ".dependency-cruiser.json": PRESET_RULES });
  repo.commit();
  const offline = { NPM_CONFIG_REGISTRY: "http://registry.invalid/", DENO_DIR: join(repo.scratch, "deno") };
  await using start = machine.run([], { command: [command], cwd: repo.path("src"), env: offline });
  const launch = await start.launched();
  await using claude = await connectServer(machine.registered(), launch);
  const page = await browser.open(await start.link());
  await search(page, "src/price.ts");
  await mapDrawn(page);
  await page.getByRole("button", { name: "Explain this" }).click();
  const { content, meta: { question_id, subject } } = (await claude.heard("notifications/claude/channel")).params;
  equal(subject, "src/price.ts");
  match(content, /src\/main\.ts/);
  match(await claude.call("find_callers", { symbol: "total" }), /1 call in 1 file/);
  match(await claude.call("find_callers", { symbol: "tax_due" }), /1 call in 1 file/);
  match(await claude.call("find_callers", { symbol: "serveFees" }), /1 call in 1 file/);
  match(await claude.call("routes", {}), /GET \/fees[^]*web\/fees\.ts:1/);
  const inMarkup = await claude.call("find_callers", { symbol: "web/fee.js#Fee.due" });
  match(inMarkup, /4 calls in 4 files/);
  equal(inMarkup.includes("syntax error"), false);
  await claude.call("write_panel", { ...PANEL, question_id });
  await page.getByText("Adds up a basket").first().waitFor();
  await page.close();
  repo.write({ "src/self.js": 'import "./other.js";', "src/other.js": 'import "./self.js";' });
  match(await claude.call("changes"), /no-circular/);
  for (const file of ["src/self.js", "src/other.js"]) repo.remove(file);

  await using exporting = machine.run(["export", "--out", "../map.html"], { command: [command], env: offline });
  equal(await exporting.status, 0, exporting.output());
  equal(repo.git("status", "--porcelain"), "?? .explorer/\n");
  const marker = join(machine.home, "marker");
  ok(!existsSync(marker), existsSync(marker) && `${Deno.readTextFileSync(marker)} was run`);
}

Deno.test("each way to install runs the main job on a machine with Node and no Deno", async (t) => {
  using checkout = freshCheckout();
  await using browser = await launchBrowser();
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) =>
    !/^npm_(?!config_(registry|cache)$)/.test(name)
  );
  const PATH = makeTools(checkout.scratch, ["node", "npm", "git", "sh", "basename", "sed", "uname"]);
  // CI has just installed these versions, so npm's cache knows them all.
  const npm_config_prefer_offline = String(Deno.env.has("CI"));
  const env = { ...Object.fromEntries(inherited), PATH, npm_config_audit: "false", npm_config_prefer_offline };
  const npm = (cwd, ...args) => exec(join(PATH, "npm"), args, { cwd, env });
  const prefix = join(checkout.scratch, "global");
  const fromGit = npm(checkout.scratch, "install", "--global", "--prefix", prefix, `git+file://${checkout.root}`);
  fromGit.catch(() => {/* Its own step reports it. */});

  await t.step("npm start in a fresh checkout installs what it needs", async () => {
    using repo = makeRepo(CODE);
    const { stdout } = await npm(checkout.root, "start", "--silent", "--", "graph", "--json", "--repo", repo.root);
    deepEqual(JSON.parse(stdout).edges.map(({ from, to }) => [from, to]), [["src/main.ts", "src/price.ts"]]);
    equal(checkout.git("status", "--porcelain"), "");
  });

  await t.step("a tarball, in a project with its own TypeScript, deno.json and node_modules", async () => {
    using repo = makeRepo(HOST);
    // As npm 10 does. The next step checks that the build has undone its harm.
    await exec("node", ["install.cjs"], { cwd: checkout.path("node_modules/deno") });
    const { stdout } = await npm(checkout.root, "pack", "--silent", "--pack-destination", checkout.scratch);
    await npm(repo.root, "install", "--ignore-scripts", join(checkout.scratch, stdout.trim()));
    equal(realpathSync(repo.path("node_modules/.bin/tsc")), repo.path("own/typescript/index.js"));
    await mainJob(browser, repo, repo.path("node_modules/.bin/codebase-explorer"));
  });

  await t.step("deno task works after Deno's own install script has run", async () => {
    const task = ["task", "--eval", "deno --version"];
    match((await exec(Deno.execPath(), task, { cwd: checkout.root, env })).stdout, /^deno \d/);
  });

  await t.step("deno install is enough for deno run, but not for a build, whose links npm cannot pack", async () => {
    using repo = makeRepo(CODE);
    rmSync(checkout.path("node_modules"), { recursive: true });
    const deno = (...args) => exec(Deno.execPath(), args, { cwd: checkout.root, env: { ...env, ...repo.env } });
    await deno("install");
    const main = ["run", "-A", "--config", "deno.json", "main.ts"];
    match((await deno(...main, "callers", "total", "--repo", repo.root)).stdout, /1 call in 1 file/);
    equal(checkout.git("status", "--porcelain"), "");
    const ask = ["-e", 'import("./launcher/dependencies.js").then(({ isInstalled }) => console.log(isInstalled()))'];
    for (const [npm_lifecycle_event, answer] of [["start", "true\n"], ["prepare", "false\n"]]) {
      equal((await exec("node", ask, { cwd: checkout.root, env: { ...env, npm_lifecycle_event } })).stdout, answer);
    }
  });

  await t.step("a git URL, globally", async () => {
    using repo = makeRepo(CODE);
    await fromGit;
    await mainJob(browser, repo, join(prefix, "bin", "codebase-explorer"));
  });
});
