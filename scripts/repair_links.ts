import { existsSync, mkdirSync, realpathSync, symlinkSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import manifest from "../package.json" with { type: "json" };

/**
 * To prepare a git URL, npm runs `npm install` in a temporary clone. Under `--global` that run is global too, and links
 * the clone into the prefix. The package would be unpacked through the link and deleted with the clone. The link also
 * replaces what is already there, so the package must be unpacked before its dependencies. npm does that for one that
 * has `bundleDependencies`, which is why package.json names a small library there.
 */
export function undoGlobalLink(root: string): void {
  const prefix = Deno.env.get("npm_config_global_prefix");
  if (!prefix || !basename(root).startsWith("git-clone")) return;
  const link = join(prefix, Deno.build.os === "windows" ? "." : "lib", "node_modules", manifest.name);
  if (!existsSync(link) || realpathSync(link) !== realpathSync(root)) return;
  unlinkSync(link);
  mkdirSync(link);
}

/**
 * Where npm runs Deno's install script, as npm 10 does, that points the `deno` command at the binary. `deno task` takes
 * every such command for JavaScript, so each of our tasks would fail.
 */
export function restoreDenoCommand(root: string): void {
  const link = join(root, "node_modules", ".bin", "deno");
  if (Deno.build.os === "windows" || !existsSync(link) || basename(realpathSync(link)) !== "deno") return;
  unlinkSync(link);
  symlinkSync("../deno/bin.cjs", link);
}
