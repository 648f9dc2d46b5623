import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { hashOf } from "../../repo/mod.ts";
import { installFolders } from "./compiler/names.ts";
import type { Packages } from "./resolve/packages.ts";

/** What npm, pnpm and Yarn write at the end of an install, and where Prisma generates its types. */
const MARKERS = [
  ".package-lock.json",
  ".modules.yaml",
  ".yarn-integrity",
  ".yarn-state.yml",
  ".prisma/client/index.d.ts",
];

/** Whatever cannot be read is as good as not installed. */
function attempt<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function packagesIn(folder: string): string[] {
  const list = (path: string): string[] => attempt(() => readdirSync(path)) ?? [];
  return list(folder).filter((name) => !name.startsWith(".")).sort()
    .flatMap((name) =>
      name.startsWith("@") ? list(join(folder, name)).sort().map((inner) => `${name}/${inner}`) : [name]
    );
}

/** Changes when a package is installed, removed or replaced. Of the many that nothing declares, only the names count. */
export function installStamp(root: string, packages: Packages): string {
  const states = installFolders(root, packages.all.map(({ folder }) => folder)).flatMap((folder) => {
    const names = packagesIn(folder);
    if (names.length === 0) return [];
    const declared = names.filter((name) => packages.declares(name)).map((name) => `${name}/package.json`);
    const times = [...MARKERS, ...declared].map((path) => {
      const status = attempt(() => statSync(join(folder, path), { throwIfNoEntry: false }));
      // A package manager may give every file the same mtime, and Deno's ctime is in whole seconds.
      return [status?.ctimeMs, status?.mtimeMs];
    });
    return [folder, names, times];
  });
  return hashOf(JSON.stringify(states));
}
