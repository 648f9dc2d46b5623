// @ts-check
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { join } from "node:path";
import process from "node:process";

/**
 * Passes this process's signals on to a child, and resolves with its exit status.
 * @param {import("node:child_process").ChildProcess} child
 * @returns {Promise<number>}
 */
export function supervise(child) {
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    // Windows tells every process of the console, and `kill` there gives no time to clean up.
    process.on(signal, () => process.platform === "win32" || child.kill(signal));
  }
  return new Promise((resolve, reject) => {
    child.on("error", reject).on(
      "exit",
      (status, signal) => resolve(status ?? 128 + (signal ? constants.signals[signal] : 0)),
    );
  });
}

/**
 * Starts the Deno that npm installed.
 * @param {string} home The package that depends on it
 * @param {string[]} args
 * @param {import("node:child_process").StdioOptions} stdio
 * @returns {import("node:child_process").ChildProcess}
 */
export function spawnDeno(home, args, stdio = "inherit") {
  // The package's own command blocks signals and would leave Deno running. This finds the binary, also where npm ran no
  // install script.
  const binary = createRequire(join(home, "package.json"))("deno/install_api.cjs").runInstall();
  const env = { ...process.env, DENO_NO_UPDATE_CHECK: "1", CODEBASE_EXPLORER_LAUNCHER: String(process.pid) };
  return spawn(binary, args, { stdio, env });
}

/**
 * Runs a launcher's work, and exits with its status or says why it failed.
 * @param {() => Promise<number>} work
 * @returns {Promise<never>}
 */
export async function exitWith(work) {
  try {
    return process.exit(await work());
  } catch (error) {
    console.error(`Cannot start codebase-explorer: ${error instanceof Error ? error.message : error}`);
    return process.exit(1);
  }
}
