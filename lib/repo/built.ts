import { accessSync, constants, existsSync, globSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "./hash.ts";
import { PRODUCT_ROOT } from "./repo.ts";
import { writeAtomically } from "./temporary.ts";

/** The package has no TypeScript, and ships all that a checkout must build. */
export const IS_CHECKOUT = import.meta.url.endsWith(".ts");

const knownStamps = new Map<string, string>();

/** Stands for the product's own files below a folder, by size and time. They are looked at once. */
export function codeStamp(folder: string): string {
  return knownStamps.getOrInsertComputed(folder, () => {
    const stamps = [...Deno.readDirSync(PRODUCT_ROOT + folder)].map(({ name, isDirectory }) => {
      if (isDirectory) return codeStamp(`${folder}/${name}`);
      const { size, mtime } = Deno.statSync(`${PRODUCT_ROOT}${folder}/${name}`);
      return `${name} ${size} ${mtime?.getTime()}`;
    });
    return stamps.sort().join();
  });
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * The path of a file that a checkout builds at first use, and again after an install or an edit in one of the `sources`
 * folders. There is none where it cannot be saved.
 */
export async function builtFile(
  name: string,
  sources: string[],
  build: () => Promise<string>,
): Promise<string | undefined> {
  const libraries = join(PRODUCT_ROOT, "node_modules");
  const folder = join(libraries, ".cache", "codebase-explorer");
  // Where npm and Deno record an install.
  const installs = [".package-lock.json", ".deno"]
    .map((record) => statSync(join(libraries, record), { throwIfNoEntry: false })?.mtimeMs);
  const path = join(folder, `${hashOf([...installs, ...sources.map(codeStamp)].join())}.${name}`);
  if (existsSync(path)) return path;
  if (!isWritable(libraries)) return undefined;
  const outdated = globSync(`*.${name}`, { cwd: folder }).map((old) => join(folder, old)).filter((old) => old !== path);
  for (const old of outdated) rmSync(old, { force: true });
  return await writeAtomically(path, await build()).then(() => path, () => undefined);
}
