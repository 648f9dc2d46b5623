import { ancestorsOf, isWithin, nameOf, parentOf, pathIn, ROOT } from "../../../protocol/paths.ts";
import type { Linker } from "../../language.ts";
import { importName } from "./manifests.ts";
import { isInit } from "./modules.ts";
import type { Resolver } from "./resolver.ts";
import type { PythonSyntax } from "./syntax.ts";

type Files = ReadonlyMap<string, PythonSyntax>;

const PROGRAM = /^(__main__|manage|wsgi|asgi)\.py$/;
/** Django, Celery, Alembic and Airflow find these by their names. */
const FOUND_BY_NAME =
  /(^|\/)((models|admin|apps|urls|tasks|settings|sitecustomize)\.py$|(settings|templatetags|management\/commands|migrations|alembic|dags)\/)/;

function filesNamed(resolver: Resolver, from: string, modules: string[]): string[] {
  const resolved = modules.flatMap((module) => resolver.from(from)({ module }));
  return resolved.flatMap(({ target }) => target.type === "file" ? target.path : []);
}

/** The folders that setuptools never takes for a project's package. */
const NEVER_PUBLISHED = /^(tests?|docs?|examples?|scripts|tools|utils?|bin|ci|benchmarks?|tasks)$/;

/** Each project's commands, and the top file of its package: the one that has its name, or else its only one. */
function statedBy(resolver: Resolver): { folder: string; commands: string[]; library: string[] }[] {
  const packages = Map.groupBy([...resolver.tree.files].filter(isInit), (init) => parentOf(parentOf(init)));
  return [...resolver.manifests.values()].map(({ folder, name, isBuilt, roots, scripts }) => {
    const manifest = pathIn(folder, "pyproject.toml");
    const named = filesNamed(resolver, manifest, name ? [importName(name)] : []);
    const found = [...new Set([folder, pathIn(folder, "src"), ...roots])].flatMap((root) => packages.get(root) ?? [])
      .filter((init) => !NEVER_PUBLISHED.test(nameOf(parentOf(init))));
    const library = named.length === 0 && isBuilt && found.length === 1 ? found : named;
    return { folder, commands: filesNamed(resolver, manifest, scripts), library };
  });
}

export function entryPointsOf(resolver: Resolver, files: Files): ReturnType<Linker["entryPoints"]> {
  const [root, mains, subpaths]: string[][] = [[], [], []];
  for (const { folder, commands, library } of statedBy(resolver)) {
    (folder === ROOT ? root : mains).push(...commands);
    // A library starts at its package, unless that is only an empty marker.
    mains.push(...library.filter((file) => files.get(file)?.imports.length));
  }
  for (const [file, { declares }] of files) {
    if (declares.makesApp || PROGRAM.test(nameOf(file))) mains.push(file);
    else if (declares.isScript) subpaths.push(file);
  }
  return { root, mains, subpaths };
}

/** The files that may run though nothing imports them. */
export function loadedFilesOf(resolver: Resolver, files: Files): string[] {
  const { root, mains, subpaths } = entryPointsOf(resolver, files);
  const all = [...files].map(([file, { declares }]) => ({ file, ...declares }));
  const apps = all.filter(({ file, makesApp }) => makesApp && !/(^|\/)(tests?|examples?|docs\w*)\//.test(file));
  const libraries = publicModulesOf(resolver).filter(isInit).map(parentOf)
    .filter((folder) => !apps.some(({ file }) => isWithin(file, folder)));
  const searched = new Set(all.filter(({ loadsByName }) => loadsByName).map(({ file }) => parentOf(file)));
  const mentioned = all.flatMap(({ file, dottedNames }) =>
    filesNamed(resolver, file, dottedNames.flatMap((name) => [name, name.replace(/\.\w+$/, "")]))
  );
  const conventional = [...resolver.tree.files].filter((file) => {
    const folders = ancestorsOf(file);
    const isPublic = libraries.some((folder) => isWithin(file, folder) && !file.slice(folder.length).includes("/_"));
    // Outside every package, a file may be a script that does not say so.
    const isLoose = !folders.some((folder) => resolver.tree.initOf(folder));
    return isPublic || isLoose || isInit(file) || file.endsWith(".pyi") || FOUND_BY_NAME.test(file) ||
      folders.some((folder) => searched.has(folder));
  });
  const computed = all.flatMap(({ file, prefixes }) => prefixes.flatMap((start) => resolver.startingWith(start, file)));
  const plugins = [...resolver.manifests.values()].flatMap(({ folder, plugins }) =>
    filesNamed(resolver, pathIn(folder, "pyproject.toml"), plugins)
  );
  return [...computed, ...plugins, ...root, ...mains, ...subpaths, ...mentioned, ...conventional];
}

/** The top file of each project's own package. */
export function publicModulesOf(resolver: Resolver): string[] {
  return statedBy(resolver).flatMap(({ library }) => library);
}
