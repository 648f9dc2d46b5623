// @ts-check
import process from "node:process";
import { install } from "./dependencies.js";
import { exitWith, follow, spawnDeno } from "./runtime.js";

// Runs the checkout's own Deno for npm's scripts, on a machine that may have no other.
await exitWith(async () => {
  await install();
  return await follow(spawnDeno(process.argv.slice(2)));
});
