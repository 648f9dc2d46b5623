import { nameOf, parentOf } from "../../../protocol/paths.ts";
import type { Configs } from "../../configs.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { Framework } from "./framework.ts";
import { FRAMEWORKS } from "./mod.ts";

/** Where a framework is used. */
export interface Use {
  framework: Framework;
  /** What the paths in its config are relative to. */
  folder: string;
  /** Absent where only a dependency shows it. */
  file?: string;
}

/** Folders that hold a project's configs, and are no project themselves. */
const CONFIG_FOLDER = /^(\.\w.*|configs?|build|webpack|rspack|scripts|tools|internals)$/;
/** Every config that a framework names has one of these in its path. */
const MAY_BE_CONFIG = /conf|module|workspace|webpack|rspack|rc\b|\.json$|storybook\/main|\/routes\./;
const IMPORTED = /\b(?:from|import|require)\s*\(?\s*["']([^"'\n]+)["']/g;
/** How many files are read for one config. One that imports the app itself would otherwise draw in all of it. */
const MOST_FILES = 40;

export function isCode(file: string): boolean {
  return /\.[mc]?[jt]s$/.test(file);
}

function folderOf(config: string, { packages }: Resolver): string {
  let folder = parentOf(config);
  while (CONFIG_FOLDER.test(nameOf(folder)) && packages.in(folder).length === 0) folder = parentOf(folder);
  return folder;
}

/** Each config of a framework, and each package that uses one with no config, in the order of `FRAMEWORKS`. */
export function usesIn(resolver: Resolver): Use[] {
  const { files, packages } = resolver;
  const candidates = files.paths.filter((path) => MAY_BE_CONFIG.test(path));
  return FRAMEWORKS.flatMap((framework): Use[] => {
    const { configs, manifestField, needsPackage, packages: names = [] } = framework;
    const isWantedIn = (folder: string): boolean =>
      packages.around(folder).some((owner) => names.some((name) => owner.wants(name)));
    const configured = [
      ...candidates.filter((path) => configs?.test(path)).map((file) => ({ file, folder: folderOf(file, resolver) })),
      ...packages.all.filter(({ json }) => manifestField && json[manifestField]),
    ].filter(({ folder }) => !needsPackage || isWantedIn(folder));
    const folders = new Set(configured.map(({ folder }) => folder));
    const plain = packages.all.filter((owner) => !folders.has(owner.folder) && names.some((name) => owner.wants(name)));
    return [
      ...configured.map(({ file, folder }) => ({ framework, folder, file })),
      ...plain.map(({ folder }) => ({ framework, folder })),
    ];
  });
}

/** The file of the repo that an import in a config leads to. */
export function importedFile(resolver: Resolver, specifier: string, from: string): string | undefined {
  const { target } = resolver.from(from)({ specifier, form: "import", kind: "runtime" });
  return target.type === "file" ? target.path : undefined;
}

/** A config and the scripts that it may take values from, nearest first. */
export function filesOfConfig(config: string, resolver: Resolver, configs: Configs): string[] {
  const files = new Set([config]);
  for (const file of files) {
    for (const [, specifier] of configs.text(file).matchAll(IMPORTED)) {
      const imported = importedFile(resolver, specifier, file);
      // Reading it now has the project made again when it changes.
      if (imported?.endsWith(".json")) configs.text(imported);
      if (imported && isCode(imported) && files.size < MOST_FILES) files.add(imported);
    }
  }
  return [...files];
}
