import type { WorkspacePackage } from "../../protocol/graph.ts";
import { nameOf, ROOT } from "../../protocol/paths.ts";
import type { Project, ProjectContext } from "../language.ts";
import type { ScriptSyntax } from "./extract/import.ts";
import { frameworksOf } from "./frameworks/apps.ts";
import { installStamp } from "./installed.ts";
import { linkerOf } from "./linker.ts";
import { Resolver } from "./resolve/resolver.ts";

function packagesOf({ packages }: Resolver, root: string): WorkspacePackage[] {
  return [...Map.groupBy(packages.all, ({ folder }) => folder)].map(([folder, manifests]) => ({
    name: manifests.find(({ name }) => name)?.name ?? nameOf(folder === ROOT ? root.replaceAll("\\", "/") : folder),
    folder,
  }));
}

export async function projectOf(context: ProjectContext): Promise<Project<ScriptSyntax>> {
  const resolver = new Resolver(context);
  const frameworks = await frameworksOf(resolver, context.configs);
  return {
    packages: packagesOf(resolver, context.root),
    installed: () => installStamp(context.root, resolver.packages),
    compilerOptions: (file) => resolver.tsconfigs.of(file)?.options,
    details: frameworks.details,
    linker: (files) => linkerOf(resolver, frameworks.apps(files), files),
    checkRules: async (imports, configs) => (await import("./rules/mod.ts")).checkRules(imports, resolver, configs),
  };
}
