#!/usr/bin/env node
// @ts-check
import { existsSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { install, isInstalled, ROOT } from "./dependencies.js";
import { exitWith, follow, spawnDeno } from "./runtime.js";

await exitWith(async () => {
  // A checkout or the plugin runs its sources. The package has none, since Deno refuses TypeScript in node_modules.
  const isCheckout = existsSync(join(ROOT, "main.ts"));
  const [config, main] = isCheckout ? ["deno.json", "main.ts"] : ["dist/deno.json", "dist/lib/bundle/main.js"];
  if (!existsSync(join(ROOT, main))) throw new Error("it was never built; install it again, with its prepare script");
  const typed = process.argv.slice(2);
  const args = ["run", "-A", "--config", join(ROOT, config), join(ROOT, main), ...typed];
  if (isCheckout && !isInstalled()) {
    const spawnedByClaude = typed[0] === "channel" && !typed.includes("--help") && !process.stdin.isTTY;
    if (spawnedByClaude) return await (await import("./stand_in.js")).standIn(args);
    await install();
  }
  return await follow(spawnDeno(args));
});
