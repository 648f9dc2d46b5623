import { existsSync } from "node:fs";
import type { Workspace } from "../../workspace.ts";
import { FRAMEWORKS } from "../frameworks/mod.ts";
import { splitSpecifier } from "../resolve/packages.ts";
import type { Script } from "./names.ts";

/** Where the compiler sees them. No module has this path, since the folder is never on the map. */
export const STAND_INS = ".explorer/libraries.d.ts";

/**
 * Declarations for the stores and injectors that the repo uses and has not installed. Without them, what
 * `useCart()` or `inject(Cart)` gives has no type, and no call on it can be placed.
 */
export function standInTypes({ index }: Workspace, scripts: Map<string, Script>, mounts: string[]): string {
  const imported = new Set(index.graph.modules.flatMap(({ packages }) => packages));
  const own = new Set(index.graph.workspace.map(({ name }) => name));
  return FRAMEWORKS.flatMap(({ types = {}, globals = {} }) => {
    const used = Object.entries(globals).filter(([name]) =>
      scripts.values().some(({ code }) => code.text.includes(`${name}(`))
    );
    const modules = Object.entries(types).filter(([specifier]) => {
      const { packageName: name } = splitSpecifier(specifier);
      return (imported.has(name) || used.length > 0) && !own.has(name) &&
        !mounts.some((mount) => existsSync(`${mount}/${name}`));
    });
    return [
      ...modules.map(([specifier, body]) => `declare module "${specifier}" {${body}\n}`),
      ...used.map(([name, specifier]) => `declare const ${name}: typeof import("${specifier}").${name};`),
    ];
  }).join("\n");
}
