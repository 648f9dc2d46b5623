import { nameOf, ROOT } from "../../protocol/paths.ts";
import type { Problem, WorkspacePackage } from "../../protocol/graph.ts";
import type { Import, ImportReader, Linker } from "../language.ts";
import { entryPointsOf } from "./entry_points.ts";
import { headOf } from "./extract/head.ts";
import type { ScriptSyntax } from "./extract/import.ts";
import { isDeclaration } from "./resolve/file_set.ts";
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
      const resolve = resolver.from(file);
      const imports = syntax.imports.flatMap((written) =>
        resolve(written).map((target): Import => {
          // Nothing of a declaration file exists when the program runs.
          const isErased = isDeclaration(file) || (target.type === "file" && isDeclaration(target.path));
          return { ...written, kind: isErased ? "type" : written.kind, target };
        })
      );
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
    const code = headOf(path, text);
    return { code, barrel: code && !DECLARATION.test(text) && REEXPORT.test(text) };
  },
  parse: async (batch, scratch) => (await import("./extract/cruise.ts")).cruiseHeads(scratch, batch),
  project(context) {
    const resolver = new Resolver(context);
    return {
      packages: packagesOf(resolver, context.root),
      linker: () => linkerOf(resolver),
      checkRules: async (imports, configs) =>
        (await import("./rules/mod.ts")).checkRules(imports, resolver.packages, configs),
    };
  },
};
