// @ts-check
import { spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, utimes, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { supervise } from "./runtime.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

const TOUCH_MS = 200;
const STALE_MS = 20_000;

/** Most of these undo what an npm that runs us, or NODE_ENV, may have set. */
const NPM_FLAGS = ["--no-global", "--no-dry-run", "--no-audit", "--no-fund", "--loglevel=error"];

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
 * Two sessions can start at once, and each `npm ci` would delete the other's work. The holder of the lock keeps touching
 * it. A process id would not show that it is alive, since ids are reused, and differ between containers.
 * @param {string} lock
 * @returns {Promise<void>}
 */
async function takeLock(lock) {
  const touchedAt = () => statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  while (true) {
    try {
      return writeFileSync(lock, "", { flag: "wx" });
    } catch (error) {
      if (!(error instanceof Error && "code" in error && error.code === "EEXIST")) throw error;
    }
    // Looking twice spares a holder that was suspended with the machine.
    const touched = touchedAt();
    await setTimeout(2 * TOUCH_MS);
    if (touched && touched === touchedAt() && Math.abs(Date.now() - touched) > STALE_MS) rmSync(lock, { force: true });
  }
}

/**
 * Standard output is left alone, since it may be Claude Code's connection.
 * @param {string} cwd
 * @param {string[]} args
 * @returns {Promise<void>}
 */
export async function npm(cwd, args) {
  const child = spawn("npm", [...args, ...NPM_FLAGS], {
    cwd,
    stdio: ["ignore", 2, 2],
    shell: process.platform === "win32",
  });
  process.on("exit", () => child.kill("SIGKILL"));
  if (await supervise(child) !== 0) throw new Error(`"npm ${args[0]}" failed in ${cwd}`);
}

/**
 * @param {string} cwd
 * @returns {Promise<void>}
 */
export function npmCi(cwd) {
  return npm(cwd, ["ci", "--include=dev", "--include=optional", "--ignore-scripts"]);
}

/**
 * Does an install in a folder unless it is done, or waits for another process that is doing it.
 * @param {string} folder
 * @param {() => boolean} isDone
 * @param {() => Promise<void>} work
 * @returns {Promise<void>}
 */
export async function installOnce(folder, isDone, work) {
  if (isDone()) return;
  console.error(`Installing Deno and the libraries in ${folder}`);
  mkdirSync(folder, { recursive: true });
  const lock = join(folder, ".installing");
  await takeLock(lock);
  const heartbeat = setInterval(() => utimes(lock, new Date(), new Date(), () => {}), TOUCH_MS);
  const unlock = () => rmSync(lock, { force: true });
  process.on("exit", unlock);
  try {
    if (!isDone()) await work();
  } finally {
    clearInterval(heartbeat);
    process.off("exit", unlock);
    unlock();
  }
}

/**
 * Installs a checkout's libraries, Deno among them.
 * @returns {Promise<void>}
 */
export function install() {
  return installOnce(ROOT, isInstalled, () => npmCi(ROOT));
}
