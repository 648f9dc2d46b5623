#!/usr/bin/env node
// @ts-check
import { existsSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { install, isInstalled, ROOT } from "./dependencies.js";
import { launch, packageArguments } from "./launch.js";
import { exitWith } from "./runtime.js";
import { denoArguments } from "./deno_arguments.js";

await exitWith(() => {
  const typed = process.argv.slice(2);
  const main = join(ROOT, "main.ts");
  if (existsSync(main)) {
    const args = [...denoArguments(join(ROOT, "deno.json"), main), ...typed];
    return launch(ROOT, args, isInstalled() ? undefined : install);
  }
  if (!existsSync(join(ROOT, "dist"))) throw new Error("it was never built; install it again, with its prepare script");
  return launch(ROOT, [...packageArguments(ROOT), ...typed]);
});
