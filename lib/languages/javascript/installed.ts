import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../protocol/paths.ts";
import { hashOf } from "../../repo/mod.ts";
import { slashed } from "./compiler/names.ts";
import type { Packages } from "./resolve/packages.ts";

/** What npm, pnpm and Yarn write at the end of an install, and where Prisma generates its types. */
const MARKERS = [
  ".package-lock.json",
  ".modules.yaml",
  ".yarn-integrity",
  ".yarn-state.yml",
  ".prisma/client/index.d.ts",
];

/** Each `node_modules` that the packages in some folders of the repo can see, as an absolute path. */
export function installFolders(root: string, folders: string[]): string[] {
  const top = slashed(root).replace(/\/$/, "");
  // Nothing lies above a network share or a drive.
  const start = /^(\/\/[^/]+\/[^/]+|[^/]*)/.exec(top)?.[0] ?? "";
  const homes = [ROOT, ...folders].flatMap((folder) => {
    const parts = `${top.slice(start.length)}/${folder}`.split("/").filter((part) => part !== "" && part !== ROOT);
    return [start, ...parts.map((_, at) => [start, ...parts.slice(0, at + 1)].join("/"))].reverse();
  });
  return [...new Set(homes)].map((folder) => `${folder}/node_modules`);
}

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
