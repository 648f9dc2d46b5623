// @ts-check
import { spawn } from "node:child_process";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { follow } from "./runtime.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

const LOCK = join(ROOT, ".installing");

/** Most of these undo what an npm that runs us, or NODE_ENV, may have set. */
const NPM_FLAGS = [
  "--include=dev",
  "--include=optional",
  "--no-global",
  "--no-dry-run",
  "--ignore-scripts",
  "--no-audit",
  "--no-fund",
  "--loglevel=error",
];

/**
 * @param {string} folder
 * @returns {{version?: string, dependencies?: Record<string, string>, devDependencies?: Record<string, string>}}
 */
export function manifestIn(folder) {
  const path = join(folder, "package.json");
  return existsSync(path) ? JSON.parse(readFileSync(path, "utf8")) : {};
}

/**
 * Whether a checkout has every library at the version that it pins.
 * @returns {boolean}
 */
export function isInstalled() {
  const modules = join(ROOT, "node_modules");
  const { dependencies, devDependencies } = manifestIn(ROOT);
  // npm cannot pack the links that `deno install` makes. It writes its own record last, so a broken-off install has none.
  const isWhole = existsSync(join(modules, ".deno"))
    ? process.env.npm_lifecycle_event !== "prepare"
    : existsSync(join(modules, ".package-lock.json"));
  return isWhole &&
    Object.entries({ ...dependencies, ...devDependencies })
      .every(([name, pin]) => manifestIn(join(modules, name)).version === pin.split("@").at(-1));
}

/**
 * Two sessions can start at once, and each `npm ci` would delete the other's work.
 * @returns {boolean}
 */
function takeLock() {
  try {
    writeFileSync(LOCK, String(process.pid), { flag: "wx" });
    return true;
  } catch (error) {
    if (!(error instanceof Error && "code" in error && error.code === "EEXIST")) throw error;
  }
  try {
    process.kill(Number(readFileSync(LOCK, "utf8")), 0);
  } catch {
    // The process that held it is gone.
    rmSync(LOCK, { force: true });
  }
  return false;
}

/**
 * Installs a checkout's libraries, Deno among them, unless they are there. Standard output is left alone.
 * @returns {Promise<void>}
 */
export async function install() {
  if (isInstalled()) return;
  console.error(`Installing Deno and the libraries into ${join(ROOT, "node_modules")}`);
  while (!takeLock()) await setTimeout(200);
  try {
    if (isInstalled()) return;
    const npm = spawn("npm", ["ci", ...NPM_FLAGS], {
      cwd: ROOT,
      stdio: ["ignore", 2, 2],
      shell: process.platform === "win32",
    });
    process.on("exit", () => npm.kill("SIGKILL") && rmSync(LOCK, { force: true }));
    if (await follow(npm) !== 0) throw new Error(`"npm ci" failed in ${ROOT}`);
  } finally {
    rmSync(LOCK, { force: true });
  }
}
