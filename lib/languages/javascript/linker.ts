import type { Problem } from "../../protocol/graph.ts";
import { parentOf } from "../../protocol/paths.ts";
import type { Import, Linker } from "../language.ts";
import { isRelative } from "../patterns.ts";
import { entryPointsOf, publicModulesOf } from "./entry_points.ts";
import type { ScriptSyntax, WrittenImport } from "./extract/import.ts";
import { isHtml, isPage } from "./file_kinds.ts";
import type { Apps } from "./frameworks/apps.ts";
import { AutoImporter } from "./frameworks/auto_imports.ts";
import { Importer } from "./frameworks/importer.ts";
import { resolveComputed, resolveContext, resolveGlob } from "./frameworks/patterns.ts";
import { forEachPlatform } from "./frameworks/platforms.ts";
import { loadedFilesOf } from "./loaded_files.ts";
import { resolveLinkedFile } from "./markup/resolve.ts";
import type { Resolver } from "./resolve/resolver.ts";
import { complaint } from "./resolve/target.ts";

function resolve(written: WrittenImport, importer: Importer): Import[] {
  switch (written.form) {
    case "glob":
      return resolveGlob(written, importer);
    case "computed":
      return resolveComputed(written, importer);
    case "context":
      return resolveContext(written, importer);
    case "style":
    case "address":
    case "module-script":
    case "resource":
      return [resolveLinkedFile(written, importer)];
  }
  // A page's script names a file by its address, and a package as the page's import map says.
  if (isHtml(importer.file) && !isRelative(written.specifier)) {
    const page = resolveLinkedFile({ ...written, form: "address" }, importer);
    const module = importer.resolve(written);
    return [
      page.target.type !== "file" && !complaint("", module.target) ? module : { ...page, form: written.form },
    ];
  }
  const found = importer.resolve(written);
  const platforms = importer.apps.find(({ framework }) => framework.platforms)?.framework.platforms;
  return platforms ? forEachPlatform(written, found, platforms, importer) : [found];
}

/** Links imports as the repo's frameworks and bundlers would. */
export function linkerOf(
  resolver: Resolver,
  apps: Apps,
  files: ReadonlyMap<string, ScriptSyntax>,
): Linker<ScriptSyntax> {
  const importerOf = (file: string): Importer => new Importer(file, resolver, apps.around(parentOf(file)));
  const configured = Map.groupBy(apps.all, ({ file }) => file);
  const automatic = new AutoImporter(files, (specifier, from) => {
    const { target } = importerOf(from).resolve({ specifier, form: "import", kind: "runtime" });
    return target.type === "file" ? target.path : undefined;
  });
  return {
    link(file, syntax): { imports: Import[]; problems: Problem[] } {
      if (!syntax) return { imports: [], problems: [] };
      const importer = importerOf(file);
      const imports = [
        ...syntax.imports.flatMap((written) => resolve(written, importer)),
        ...syntax.freeNames ? automatic.importsOf(file, syntax.freeNames, importer.apps) : [],
      ];
      const problems = imports.flatMap(({ specifier, line, target }) => {
        const message = complaint(specifier, target);
        return message ? [{ file, message, ...line && { line } }] : [];
      });
      const unfolded = configured.get(file)?.flatMap((app) => app.problems()) ?? [];
      return { imports, problems: [...problems, ...unfolded.map((message) => ({ file, message }))] };
    },
    entryPoints: () => entryPointsOf(resolver),
    publicModules: () => publicModulesOf(resolver),
    loadedFiles: () => [
      ...loadedFilesOf(resolver),
      ...resolver.files.paths.filter(isPage),
      ...apps.all.flatMap((app) => app.framework.entryPoints?.(app) ?? []),
    ],
  };
}
