import { readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Ignore } from "ignore";
import { ROOT } from "../protocol/paths.ts";
import type { Repo } from "./repo.ts";
import { trySource } from "./source.ts";

/** Folders that are never part of the map, even where git tracks them. */
export const OFF_MAP = /(^|\/)(node_modules|\.git|\.explorer)(\/|$)/;

interface Tree {
  files: string[];
  folders: string[];
}

/** The .gitignore files that apply in a folder, nearest first. */
type Scopes = { prefix: string; patterns: Ignore }[];

function isIgnored(scopes: Scopes, path: string): boolean {
  for (const { prefix, patterns } of scopes) {
    const { ignored, unignored } = patterns.test(path.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** What no .gitignore rules out, found without git and through no link. It stops once it has more than `most` files. */
export async function walk(repo: Repo, most: number, skip: ReadonlySet<string> = new Set()): Promise<Tree> {
  const { default: ignore } = await import("ignore");
  const tree: Tree = { files: [], folders: [] };

  async function visit(folder: string, outer: Scopes): Promise<void> {
    const entries = await readdir(join(repo.root, folder), { withFileTypes: true }).catch(() => undefined);
    if (!entries || tree.files.length > most) return;
    tree.folders.push(folder);
    const prefix = folder === ROOT ? "" : `${folder}/`;
    const text = entries.some(({ name }) => name === ".gitignore") && trySource(repo, `${prefix}.gitignore`);
    const scopes = text
      ? [{ prefix, patterns: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) }, ...outer]
      : outer;
    const below: Promise<void>[] = [];
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (OFF_MAP.test(entry.name) || skip.has(path)) continue;
      if (isIgnored(scopes, entry.isDirectory() ? `${path}/` : path)) continue;
      if (entry.isDirectory()) below.push(visit(path, scopes));
      else tree.files.push(path);
    }
    await Promise.all(below);
  }

  await visit(ROOT, []);
  return tree;
}
