import { existsSync } from "node:fs";
import type { Workspace } from "../../workspace.ts";
import { splitSpecifier } from "../../patterns.ts";
import type { Script } from "./names.ts";
import { STAND_IN_TYPES } from "./stand_ins.ts";

/** Where the compiler sees them. No module has this path, since the folder is never on the map. */
export const STAND_INS = ".explorer/libraries.d.ts";

/**
 * Declarations for the stores and injectors that the repo uses and has not installed. Without them, what
 * `useCart()` or `inject(Cart)` gives has no type, and no call on it can be placed.
 */
export function standInTypes({ index }: Workspace, scripts: Map<string, Script>, mounts: string[]): string {
  const imported = new Set(index.graph.modules.flatMap(({ packages }) => packages));
  const own = new Set(index.graph.workspace.map(({ name }) => name));
  // Nuxt imports it for a file, so no import shows it.
  const hasPinia = scripts.values().some(({ code }) => code.text.includes("defineStore("));
  if (hasPinia) imported.add("pinia");
  const missing = Object.entries(STAND_IN_TYPES).filter(([specifier]) => {
    const { packageName: name } = splitSpecifier(specifier);
    return imported.has(name) && !own.has(name) && !mounts.some((mount) => existsSync(`${mount}/${name}`));
  });
  return [
    ...missing.map(([specifier, body]) => `declare module "${specifier}" {${body}\n}`),
    ...hasPinia ? ['declare const defineStore: typeof import("pinia").defineStore;'] : [],
  ].join("\n");
}
