import { nameOf, ROOT } from "../../protocol/paths.ts";
import type { Problem, WorkspacePackage } from "../../protocol/graph.ts";
import type { Import, ImportReader, Linker } from "../language.ts";
import { installStamp } from "./installed.ts";
import { entryPointsOf } from "./entry_points.ts";
import { codeToParse } from "./extract/head.ts";
import type { ScriptSyntax } from "./extract/import.ts";
import { Resolver } from "./resolve/resolver.ts";
import { complaint } from "./resolve/target.ts";
import { loadedFilesOf } from "./loaded_files.ts";

const REEXPORT = /^export\s*(type\s*)?[{*]/m;
const DECLARATION =
  /^(export\s+)?(default|declare|async|const|let|var|function|abstract|class|enum|namespace|interface|type\s+[\w$]+|module\.exports)\b/m;

function packagesOf({ packages }: Resolver, root: string): WorkspacePackage[] {
  return [...Map.groupBy(packages.all, ({ folder }) => folder)].map(([folder, manifests]) => ({
    name: manifests.find(({ name }) => name)?.name ?? nameOf(folder === ROOT ? root.replaceAll("\\", "/") : folder),
    folder,
  }));
}

function linkerOf(resolver: Resolver): Linker<ScriptSyntax> {
  return {
    link(file, syntax): { imports: Import[]; problems: Problem[] } {
      if (!syntax) return { imports: [], problems: [] };
      const imports = syntax.imports.flatMap(resolver.from(file));
      const problems = imports.flatMap(({ specifier, line, target }) => {
        const message = complaint(specifier, target);
        return message ? [{ file, message, ...line && { line } }] : [];
      });
      return { imports, problems };
    },
    entryPoints: () => entryPointsOf(resolver),
    loadedFiles: () => loadedFilesOf(resolver),
  };
}

export const importReader: ImportReader<ScriptSyntax> = {
  skim(path, text) {
    const code = codeToParse(path, text);
    return { code, barrel: code && !DECLARATION.test(text) && REEXPORT.test(text) };
  },
  parse: async (batch, scratch) => (await import("./extract/cruise.ts")).cruiseHeads(scratch, batch),
  project(context) {
    const resolver = new Resolver(context);
    return {
      packages: packagesOf(resolver, context.root),
      installed: () => installStamp(context.root, resolver.packages),
      compilerOptions: (file) => resolver.tsconfigs.of(file)?.options,
      linker: () => linkerOf(resolver),
      checkRules: async (imports, configs) => (await import("./rules/mod.ts")).checkRules(imports, resolver, configs),
    };
  },
};
