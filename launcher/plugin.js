// @ts-check
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { installOnce, npm, npmCi, ROOT } from "./dependencies.js";
import { launch, packageArguments } from "./launch.js";
import { exitWith } from "./runtime.js";

// Claude Code replaces the plugin's folder at each update. So the plugin builds the npm package in its data folder, which
// is the first argument, and keeps there only what runs.

const KEPT = ["launcher", "package.json", "package-lock.json"];
const ONLY_FOR_BUILDING = ["lib", "static", "scripts", "main.ts", "deno.json"];

/**
 * Differs between two versions of the plugin.
 * @returns {string}
 */
function sourceStamp() {
  const hash = createHash("sha256");
  for (const path of [...KEPT, ...ONLY_FOR_BUILDING].map((name) => join(ROOT, name))) {
    const below = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: "utf8" }).sort() : [];
    for (const { size, mtimeMs } of ["", ...below].map((name) => statSync(join(path, name)))) {
      hash.update(`${size} ${mtimeMs} `);
    }
  }
  return hash.digest("hex").slice(0, 12);
}

/**
 * Removes earlier builds but the last, which a session that is still open may be running.
 * @param {string} builds
 */
function removeOldBuilds(builds) {
  const newestFirst = readdirSync(builds).map((name) => join(builds, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const folder of newestFirst.slice(1)) rmSync(folder, { recursive: true, force: true });
}

/**
 * The build appears under its name only when it is whole.
 * @param {string} data
 * @param {string} home
 * @returns {Promise<void>}
 */
async function build(data, home) {
  const work = join(data, "building");
  rmSync(work, { recursive: true, force: true });
  for (const name of [...KEPT, ...ONLY_FOR_BUILDING]) cpSync(join(ROOT, name), join(work, name), { recursive: true });
  await npmCi(work);
  await npm(work, ["run", "prepare"]);
  await npm(work, ["prune", "--omit=dev", "--include=optional", "--ignore-scripts"]);
  for (const name of ONLY_FOR_BUILDING) rmSync(join(work, name), { recursive: true });
  mkdirSync(join(data, "builds"), { recursive: true });
  removeOldBuilds(join(data, "builds"));
  renameSync(work, home);
}

await exitWith(() => {
  const [data, ...typed] = process.argv.slice(2);
  const home = join(data, "builds", sourceStamp());
  const isReady = () => existsSync(home);
  const prepare = () => installOnce(data, isReady, () => build(data, home));
  return launch(home, [...packageArguments(home), ...typed], isReady() ? undefined : prepare);
});
