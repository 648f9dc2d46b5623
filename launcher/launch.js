// @ts-check
import { join } from "node:path";
import process from "node:process";
import { spawnDeno, supervise } from "./runtime.js";
import { denoArguments } from "./deno_arguments.js";

/**
 * Deno's arguments for the built package. It has no sources, since Deno refuses TypeScript in node_modules.
 * @param {string} home
 * @returns {string[]}
 */
export function packageArguments(home) {
  return denoArguments(join(home, "dist/deno.json"), join(home, "dist/lib/bundle/main.js"));
}

/**
 * Runs the Deno that is installed in `home`, and resolves with its exit status.
 * @param {string} home
 * @param {string[]} args Deno's arguments
 * @param {() => Promise<void>} [install] What must be done first
 * @returns {Promise<number>}
 */
export async function launch(home, args, install) {
  const spawnedByClaude = args.includes("channel") && !args.includes("--help") && !process.stdin.isTTY;
  if (install && spawnedByClaude) return await (await import("./stand_in.js")).standIn(home, args, install);
  await install?.();
  return await supervise(spawnDeno(home, args));
}
