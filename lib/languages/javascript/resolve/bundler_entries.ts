import { ancestorsOf, isWithin, ROOT } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import { joinPath } from "../../patterns.ts";
import type { FileSet } from "./file_set.ts";

/** Stands for the folder of the output, where the config does not say which it is. */
export const ANY_OUT_DIR = "*";

const CONFIGS = ["tsup", "tsdown", "rollup", "rolldown", "rslib", "vite"]
  .flatMap((tool) => ["ts", "mts", "cts", "js", "mjs", "cjs", "json"].map((ending) => `${tool}.config.${ending}`));
const ENTRIES = /\b(?:entry|entries|entryPoints|input)["']?\s*[:=]\s*(?:\{([^{}]*)\}|\[([^[\]]*)\])/g;
/** The path may be the last argument of a call, as in `resolve(__dirname, "src/a.ts")`. */
const NAMED = /(?:^|,)\s*["']?([\w./-]+)["']?\s*:\s*(?:[\w.]+\([\w.\s,(]*)?["'`]([^"'`]+)["'`]/g;
const OUT_DIR = /\boutDir["']?\s*:\s*["']([^"']+)/g;

/** The entries of a list are named by their paths from the folder that they share. */
function entriesOfList(list: string): string[][] {
  const paths = [...list.matchAll(/["'`]([^"'`!]+\.\w+|[^"'`!]+\*[^"'`]*)["'`]/g)].map(([, path]) =>
    joinPath(ROOT, path)
  );
  const isShared = (folder: string): boolean => !folder.includes("*") && paths.every((path) => isWithin(path, folder));
  const shared = ancestorsOf(paths[0] ?? ROOT).find(isShared) ?? ROOT;
  return paths.map((path) => [path.slice(shared === ROOT ? 0 : shared.length + 1).replace(/\.\w+$/, ""), path]);
}

/**
 * The source of each output that a folder's bundler names, by its path from there without an extension. Only literals
 * are read, since to work a config out takes the resolver that asks for this.
 */
export function bundlerEntries(folder: string, files: FileSet, configs: Configs): Map<string, string> {
  const sources = new Map<string, string>();
  for (const config of CONFIGS.map((name) => joinPath(folder, name)).filter((path) => files.has(path))) {
    const text = configs.text(config).replace(/(?<=^|\s)\/\/.*/g, "");
    const [builds, outDirs] = [[...text.matchAll(ENTRIES)], [...text.matchAll(OUT_DIR)]];
    for (const [at, [, table, list]] of builds.entries()) {
      const outDir = outDirs.length === builds.length ? joinPath(ROOT, outDirs[at][1]) : ANY_OUT_DIR;
      const entries = list === undefined
        ? [...table.matchAll(NAMED)].map((match) => match.slice(1))
        : entriesOfList(list);
      for (const [name, path] of entries) sources.getOrInsert(joinPath(outDir, name), joinPath(folder, path));
    }
  }
  return sources;
}
