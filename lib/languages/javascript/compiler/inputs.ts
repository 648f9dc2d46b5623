import { dirname } from "node:path/posix";
import type { ModuleResolutionEntry } from "tsnative/async";
import { ancestorsOf, isWithin } from "../../../protocol/paths.ts";
import type { Workspace } from "../../workspace.ts";
import { codeOf, type Script, scriptOf, slashed, virtualPath } from "./names.ts";
import type { Import } from "../../language.ts";

/** All that the compiler is given. */
export interface Inputs {
  /** By module id. */
  scripts: Map<string, Script>;
  paths: Map<string, string>;
  /** By virtual path. */
  texts: Map<string, string>;
  resolutions: ModuleResolutionEntry[];
  /** The only folders on disk that it can see, apart from its own library. */
  mounts: string[];
}

/**
 * A `declare module "name"` anywhere, even in an installed package, beats the resolution of "name" everywhere. Such a
 * specifier is respelled, at the same length, so that it matches no declaration.
 */
function respelled(specifier: string): string {
  return String.fromCharCode(0xE000 + specifier.charCodeAt(0) % 0x1000) + specifier.slice(1);
}

export function originalSpelling(specifier: string): string {
  const first = specifier.charCodeAt(0) - 0xE000;
  return first >= 0 && first < 0x1000 ? String.fromCharCode(first) + specifier.slice(1) : specifier;
}

function respell(text: string, specifier: string): string {
  if (!text.includes(specifier)) return text;
  const mention = new RegExp(
    `(?<=\\b(?:from|import|require|module)\\s*\\(?\\s*["'])${RegExp.escape(specifier)}(?=["'])`,
    "g",
  );
  return text.replace(mention, () => respelled(specifier));
}

function mountsOf({ root, index }: Workspace): string[] {
  const folders = [
    slashed(root),
    ...index.graph.workspace.map(({ folder }) => `${slashed(root)}/${folder}`.replace(/\/\.$/, "")),
  ];
  const above = folders.flatMap((folder) => [folder, ...ancestorsOf(folder)]).filter((folder) => folder !== ".");
  return [...new Set(above)].map((folder) => `${folder}/node_modules`).filter((mount) =>
    !isWithin(slashed(root), mount)
  );
}

/** Each specifier with its file. Where one means a declaration file for types and a script for values, the script wins. */
export function resolutionsOf(imports: Import[]): Map<string, string> {
  return new Map(
    imports.toSorted((a, b) => Number(b.kind === "type") - Number(a.kind === "type"))
      .flatMap(({ specifier, form, target }) =>
        target.type === "file" && form !== "glob" ? [[specifier, target.path]] : []
      ),
  );
}

/** `shadowed` are the names that some `declare module` takes. */
export async function inputsOf(workspace: Workspace, shadowed: ReadonlySet<string>): Promise<Inputs> {
  const sources = await workspace.sources(workspace.filesOf("javascript"));
  const scripts = new Map([...sources].map(([file, source]) => [file, scriptOf(file, source)]));
  const paths = new Map([...scripts].map(([file, script]) => [file, virtualPath(workspace.root, file, script)]));
  const texts = new Map<string, string>();
  const resolutions = new Map<string, ModuleResolutionEntry>();
  const packages = new Set(workspace.index.graph.workspace.map(({ name }) => name));
  for (const [file, script] of scripts) {
    const path = virtualPath(workspace.root, file, script);
    const containingDirectory = dirname(path);
    let text = codeOf(script);
    const targets = resolutionsOf(workspace.importsOf(file));
    for (const [specifier, target] of targets) {
      const result = { resolvedFileName: paths.get(target) };
      if (!result.resolvedFileName) continue;

      const moduleName = shadowed.has(specifier) ? respelled(specifier) : specifier;
      resolutions.set(`${moduleName}\0${containingDirectory}`, { moduleName, containingDirectory, result });
      // A `declare module` that adds to a workspace package is no import, so the graph has no resolution for it.
      if (packages.has(specifier)) resolutions.set(moduleName, { moduleName, result });
    }
    // Only in a declaration file without imports or exports does `declare module` replace a module. Elsewhere it adds to it.
    const isAmbient = shadowed.size > 0 && /\.d\.[mc]?ts$/.test(file) && !/^(import|export)\b/m.test(text);
    for (const name of isAmbient ? [] : shadowed) {
      if (packages.has(name) || targets.has(name)) text = respell(text, name);
    }
    texts.set(path, text);
  }
  return { scripts, paths, texts, resolutions: [...resolutions.values()], mounts: mountsOf(workspace) };
}
