import { equal } from "node:assert/strict";
import { join } from "node:path";
import { PROJECT } from "./repos.ts";
import { denoArguments } from "../../launcher/deno_arguments.js";

/** What follows the Deno binary to run the product from this checkout. */
export const MAIN = denoArguments(join(PROJECT, "deno.json"), join(PROJECT, "main.ts"));

/** Runs a real command on a repo from `makeRepo`. */
export async function run(repo, args, { env = {}, input = "", command = [Deno.execPath(), ...MAIN] } = {}) {
  const child = new Deno.Command(command[0], {
    args: [...command.slice(1), args[0], "--repo", repo.root, ...args.slice(1)],
    env: { ...repo.env, ...env },
    stdin: "piped",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    new Blob([input]).stream().pipeTo(child.stdin).catch(() => {/* The command need not read its input. */}),
  ]);
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}

/** The JSON of a query that must succeed. */
export async function query(repo, ...args) {
  const { code, stdout, stderr } = await run(repo, [...args, "--json"]);
  equal(code, 0, stderr);
  return JSON.parse(stdout);
}
