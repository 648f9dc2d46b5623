import type { Problem, Role } from "../../protocol/graph.ts";
import { nameOf, parentOf } from "../../protocol/paths.ts";
import type { Import, ImportReader } from "../language.ts";
import { entryPointsOf, loadedFilesOf } from "./imports/entry_points.ts";
import { isInit } from "./imports/modules.ts";
import { Resolver } from "./imports/resolver.ts";
import { type PythonSyntax, syntaxOf } from "./imports/syntax.ts";

/** Python's own conventions, beyond those that all languages share. */
const ROLES: [Role, RegExp][] = [
  ["generated", /(^|\/)(migrations\/\d{4}_\w+|(alembic|migrations)\/versions\/[^/]+|\w+_pb2(_grpc)?)\.pyi?$/],
  [
    "config",
    /^([^/]+\/){0,2}(noxfile|fabfile|hatch_build)\.py$|(^|\/)(docs?(\/source)?\/conf|(alembic|migrations)\/env)\.py$/,
  ],
];

function isBarrel(path: string, text: string): boolean {
  return isInit(path) && /^from\s/m.test(text) &&
    !/^(async|def|class|(?!__)[\w.]+\s*[=(]|(?!__)\w+\s*:.*=)/m.test(text);
}

function linkImports(
  resolver: Resolver,
  file: string,
  syntax: PythonSyntax,
): { imports: Import[]; problems: Problem[] } {
  const resolve = resolver.from(file, syntax);
  const [imports, problems]: [Import[], Problem[]] = [[], []];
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
  return { imports, problems };
}

export const importReader: ImportReader<PythonSyntax> = {
  skim: (path, text) => ({ code: text ? { text, extension: ".py" } : undefined, barrel: isBarrel(path, text) }),
  parse: (batch) => Promise.resolve(batch.map(({ text }) => syntaxOf(text))),
  project(context) {
    const resolver = new Resolver(context);
    const roleOf = (file: string): Role | undefined =>
      nameOf(file) === "setup.py" && resolver.manifests.get(parentOf(file))?.name !== undefined
        ? "config"
        : ROLES.find(([, pattern]) => pattern.test(file))?.[0];
    return {
      packages: [...resolver.manifests.values()].flatMap(({ name, folder }) => name ? [{ name, folder }] : []),
      linker: (files) => ({
        link: (file, syntax) => ({
          ...syntax ? linkImports(resolver, file, syntax) : { imports: [], problems: [] },
          role: roleOf(file),
        }),
        entryPoints: () => entryPointsOf(resolver, files),
        loadedFiles: () => loadedFilesOf(resolver, files),
      }),
    };
  },
};
