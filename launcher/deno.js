// @ts-check
import process from "node:process";
import { install, ROOT } from "./dependencies.js";
import { launch } from "./launch.js";
import { exitWith } from "./runtime.js";

// Runs the checkout's own Deno for npm's scripts, on a machine that may have no other.
await exitWith(() => launch(ROOT, process.argv.slice(2), install));
