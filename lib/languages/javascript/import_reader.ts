import { nameOf, ROOT } from "../../protocol/paths.ts";
import type { WorkspacePackage } from "../../protocol/graph.ts";
import type { ImportReader } from "../language.ts";
import { installStamp } from "./installed.ts";
import { parseFiles, skimFile } from "./extract/files.ts";
import type { ScriptSyntax } from "./extract/import.ts";
import { isPage } from "./file_kinds.ts";
import { Frameworks } from "./frameworks/apps.ts";
import { linkerOf } from "./linker.ts";
import { Resolver } from "./resolve/resolver.ts";

const REEXPORT = /^export\s*(type\s*)?[{*]/m;
const DECLARATION =
  /^(export\s+)?(default|declare|async|const|let|var|function|abstract|class|enum|namespace|interface|type\s+[\w$]+|module\.exports)\b/m;

function packagesOf({ packages }: Resolver, root: string): WorkspacePackage[] {
  return [...Map.groupBy(packages.all, ({ folder }) => folder)].map(([folder, manifests]) => ({
    name: manifests.find(({ name }) => name)?.name ?? nameOf(folder === ROOT ? root.replaceAll("\\", "/") : folder),
    folder,
  }));
}

export const importReader: ImportReader<ScriptSyntax> = {
  skim(path, text, detail) {
    const code = skimFile(path, text, detail);
    return { code, barrel: code && !isPage(path) && !DECLARATION.test(text) && REEXPORT.test(text) };
  },
  parse: parseFiles,
  async project(context) {
    const resolver = new Resolver(context);
    const frameworks = await Frameworks.open(resolver, context.configs);
    return {
      packages: packagesOf(resolver, context.root),
      installed: () => installStamp(context.root, resolver.packages),
      compilerOptions: (file) => resolver.tsconfigs.of(file)?.options,
      details: frameworks.details,
      linker: (files) => linkerOf(resolver, frameworks.apps(files), files),
      checkRules: async (imports, configs) => (await import("./rules/mod.ts")).checkRules(imports, resolver, configs),
    };
  },
};
