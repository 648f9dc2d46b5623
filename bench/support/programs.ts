import { existsSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { homeDir } from "../../lib/repo/mod.ts";
import { denoArguments } from "../../launcher/deno_arguments.js";

export const PROJECT = join(import.meta.dirname ?? ".", "..", "..");

/** Where fetched packages and baseline tools are kept between runs, outside the checkout. */
export function benchHome(): string {
  return Deno.env.get("BENCH_HOME") ?? `${homeDir("cache")}-bench`;
}

/** Runs a program that must succeed, and returns its output. */
export async function runProgram(command: string[], options: Deno.CommandOptions = {}): Promise<string> {
  const { success, stdout, stderr } = await new Deno.Command(command[0], { ...options, args: command.slice(1) })
    .output();
  if (!success) throw new Error(`Cannot run ${command.join(" ")}: ${new TextDecoder().decode(stderr).slice(-2000)}`);
  return new TextDecoder().decode(stdout);
}

/** The command line that runs a script of this checkout, as the launcher would. */
export function denoRun(script: string, ...args: string[]): string[] {
  return [Deno.execPath(), ...denoArguments(join(PROJECT, "deno.json"), join(PROJECT, script)), ...args];
}

export function explorer(...args: string[]): string[] {
  return denoRun("main.ts", ...args);
}

/** A folder that is removed afterwards. `env` gives the explorer a cache and state inside it. */
export interface Scratch extends Disposable {
  folder: string;
  env: Record<string, string>;
  /** Makes the next run a cold one. */
  clearCache(): void;
}

export async function makeScratch(): Promise<Scratch> {
  const folder = realpathSync(Deno.makeTempDirSync({ prefix: "explorer-bench-" }));
  const cache = join(folder, "cache");
  // Deno's own cache of compiled code would move with XDG_CACHE_HOME, and a cold scan is not a first install.
  const { denoDir } = JSON.parse(await runProgram([Deno.execPath(), "info", "--json"]));
  return {
    folder,
    env: { XDG_CACHE_HOME: cache, XDG_STATE_HOME: join(folder, "state"), DENO_DIR: denoDir, BROWSER: "none" },
    clearCache: () => rmSync(cache, { recursive: true, force: true }),
    [Symbol.dispose]: () => rmSync(folder, { recursive: true, force: true }),
  };
}

/** Installs pinned npm packages side by side, once and without their scripts, and returns that node_modules folder. */
export async function installTools(...pinned: string[]): Promise<string> {
  const folder = join(benchHome(), "tools", pinned.join("+").replaceAll("/", "_"));
  if (!existsSync(join(folder, "package-lock.json"))) {
    mkdirSync(folder, { recursive: true });
    await runProgram(["npm", "install", "--prefix", folder, "--ignore-scripts", "--legacy-peer-deps", ...pinned]);
  }
  return join(folder, "node_modules");
}

/** The Node that runs baseline tools. dependency-cruiser's command needs version 22 or later. */
export async function baselineNode(): Promise<string> {
  const node = Deno.env.get("BENCH_NODE") ?? "node";
  const version = (await runProgram([node, "--version"])).trim();
  if (parseInt(version.slice(1)) < 22) {
    throw new Error(`Cannot run the baselines on Node ${version}: set BENCH_NODE to Node 22 or later`);
  }
  return node;
}

export function tsconfigFlag(root: string): string[] {
  return existsSync(join(root, "tsconfig.json")) ? ["--ts-config", "tsconfig.json"] : [];
}

/** dependency-cruiser's own command, to be run in `root`, set to find the same kinds of import as the explorer. */
export function depcruise(node: string, root: string): string[] {
  const script = join(PROJECT, "node_modules/dependency-cruiser/bin/dependency-cruiser.mjs");
  return [node, script, ".", "--no-config", "--ts-pre-compilation-deps", ...tsconfigFlag(root), "-T", "json"];
}
