import type { Problem } from "../../protocol/graph.ts";
import { nameOf, parentOf } from "../../protocol/paths.ts";
import type { Import, ImportReader, Linker, Links } from "../language.ts";
import { startsOf } from "./imports/entry_points.ts";
import { isInit } from "./imports/modules.ts";
import { Resolver } from "./imports/resolver.ts";
import { type PythonSyntax, syntaxOf } from "./imports/syntax.ts";

function isConfig(file: string, syntax: PythonSyntax, { manifests }: Resolver): boolean {
  // A blank `__init__.py` only marks a package, and would be an empty box in every folder of the map.
  const isMarker = isInit(file) && syntax.isBlank && !/(^|\/)(tests?|examples?)\//.test(file);
  return isMarker || (nameOf(file) === "setup.py" && manifests.get(parentOf(file))?.name !== undefined);
}

function isBarrel(path: string, text: string): boolean {
  return isInit(path) && /^from\s/m.test(text) &&
    !/^(async|def|class|(?!__)[\w.]+\s*[=(]|(?!__)\w+\s*:.*=)/m.test(text);
}

function link(resolver: Resolver, file: string, syntax: PythonSyntax | undefined, packages: Set<string>): Links {
  const [imports, problems]: [Import[], Problem[]] = [[], []];
  if (!syntax) return { imports, problems };
  const resolve = resolver.from(file, syntax, packages);
  for (const written of syntax.imports) {
    const { form, kind, line, optional } = written;
    for (const { specifier, target } of resolve(written)) {
      if (form === "string" && target.type !== "file") continue;
      // A stub does not exist when the program runs.
      imports.push({ specifier, form, kind: file.endsWith(".pyi") ? "type" : kind, line, target });
      if (target.type === "missing" && !optional) {
        problems.push({ file, message: `Cannot resolve "${specifier}": ${target.reason}`, line });
      }
    }
  }
  // Only a run can tell which of these are loaded, so they make no edge, and answers about them get a caveat.
  for (const path of syntax.declares.prefixes.flatMap((prefix) => resolver.startingWith(prefix, file))) {
    imports.push({ specifier: path, form: "computed", kind: "dynamic", target: { type: "none" } });
  }
  return { imports, problems, role: isConfig(file, syntax, resolver) ? "config" : undefined };
}

export const importReader: ImportReader<PythonSyntax> = {
  skim: (path, text) => ({ code: { text, extension: ".py" }, barrel: isBarrel(path, text) }),
  parse: (batch) => Promise.resolve(batch.map(({ text }) => syntaxOf(text))),
  project(context) {
    const resolver = new Resolver(context);
    return {
      packages: [...resolver.manifests.values()].flatMap(({ name, folder }) => name ? [{ name, folder }] : []),
      linker(files): Linker<PythonSyntax> {
        const imported = new Set(files.values().flatMap(({ declares }) => declares.packages));
        return { link: (file, syntax) => link(resolver, file, syntax, imported), ...startsOf(resolver, files) };
      },
    };
  },
};
