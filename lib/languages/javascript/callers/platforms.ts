import type { Site } from "../../../protocol/symbols.ts";
import type { Workspace } from "../../workspace.ts";

/** `share` for `share.ts` and for `share.ios.tsx`. */
function stemOf(file: string): string {
  return file.replace(/(\.\w+)?\.\w+$/, "");
}

/** The files that take this one's place on another platform. The compiler gives each import only one of them. */
export function variantsOf(file: string, workspace: Workspace): string[] {
  const variants = workspace.importersOf(file).flatMap((importer) =>
    workspace.importsOf(importer)
      .filter(({ form, target }) =>
        /import$|^(export|require)$/.test(form) && target.type === "file" && target.path === file
      )
      .flatMap(({ specifier }) => workspace.targetsOf(importer, specifier))
  );
  return [...new Set(variants)].filter((other) => other !== file && stemOf(other) === stemOf(file));
}

/** Tells the sites that can reach a file from those that only reach its variants, such as their own calls. */
export function reachTest(file: string, workspace: Workspace): (site: Site) => boolean {
  const variants = variantsOf(file, workspace);
  if (variants.length === 0) return () => true;
  const others = workspace.index.dependentsOf(variants).difference(workspace.index.dependentsOf([file]));
  for (const variant of variants) if (!workspace.importersOf(file).includes(variant)) others.add(variant);
  return (site) => !others.has(site.file);
}
