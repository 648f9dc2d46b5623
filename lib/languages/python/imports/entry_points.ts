import { ancestorsOf, isWithin, nameOf, parentOf, pathIn, ROOT } from "../../../protocol/paths.ts";
import type { Linker } from "../../language.ts";
import { importNames } from "./libraries.ts";
import { isInit } from "./modules.ts";
import type { Resolver } from "./resolver.ts";
import type { PythonSyntax } from "./syntax.ts";

const PROGRAM = /^(__main__|manage|wsgi|asgi)\.py$/;
/** Python, Django with its add-ons, Celery, Alembic and Airflow find these modules and folders by their names. */
const FOUND_BY_NAME = new RegExp(
  "(^|/)(sitecustomize|models|admin|apps|urls|tasks|settings|imagegenerators|wagtail_hooks|cms_\\w+|search_indexes|" +
    "documents|translation|dynamic_preferences_registry)\\.py$|" +
    "(^|/)(settings|templatetags|management/commands|migrations|alembic|dags)/",
);
/** The folders that setuptools never takes for a project's package. */
const NEVER_PUBLISHED = /(^|\/)(tests?|docs?|examples?|scripts|tools|utils?|bin|ci|benchmarks?|tasks)$/;

/** Alembic runs this file and the revisions below its folder, whatever that is called. */
function isAlembicEnvironment(file: string, syntax?: PythonSyntax): boolean {
  return nameOf(file) === "env.py" && !!syntax?.imports.some(({ module }) => module === "alembic");
}

/** Where a repo's programs and libraries start, and which files may run though nothing imports them. */
export function startsOf(resolver: Resolver, files: ReadonlyMap<string, PythonSyntax>): Omit<Linker, "link"> {
  const filesNamed = (from: string, modules: string[]): string[] =>
    modules.flatMap((module) => resolver.from(from)({ module }))
      .flatMap(({ target }) => target.type === "file" ? target.path : []);
  const inits = [...resolver.tree.files].filter((file) => isInit(file) && !NEVER_PUBLISHED.test(parentOf(file)));
  const packagesIn = Map.groupBy(inits, (init) => parentOf(parentOf(init)));
  const [root, mains, subpaths, plugins, libraries]: string[][] = [[], [], [], [], []];
  for (const { folder, name = "", isBuilt, roots, ...stated } of resolver.manifests.values()) {
    const manifest = pathIn(folder, "pyproject.toml");
    // A project's package is the one that has its name, or else its only one.
    const named = filesNamed(manifest, name ? importNames(name).slice(0, 1) : []);
    const found = [...new Set([folder, pathIn(folder, "src"), ...roots])].flatMap((root) => packagesIn.get(root) ?? []);
    const library = named.length === 0 && isBuilt && found.length === 1 ? found : named;
    (folder === ROOT ? root : mains).push(...filesNamed(manifest, stated.scripts));
    // A library starts at its package, unless that is only an empty marker.
    mains.push(...library.filter((file) => files.get(file)?.imports.length));
    plugins.push(...filesNamed(manifest, stated.plugins));
    libraries.push(...library);
  }
  for (const [file, { declares }] of files) {
    if (declares.makesApp || PROGRAM.test(nameOf(file))) mains.push(file);
    else if (declares.isScript) subpaths.push(file);
  }

  function loadedFiles(): string[] {
    const all = [...files].map(([file, { declares }]) => ({ file, ...declares }));
    const apps = all.filter(({ file, makesApp }) => makesApp && !/(^|\/)(tests?|examples?|docs\w*)\//.test(file));
    const published = libraries.filter(isInit).map(parentOf)
      .filter((folder) => !apps.some(({ file }) => isWithin(file, folder)));
    const loaders = all.filter(({ file, loadsByName }) => loadsByName || isAlembicEnvironment(file, files.get(file)));
    const searched = new Set(loaders.map(({ file }) => parentOf(file)));
    const mentioned = all.flatMap(({ file, dottedNames, prefixes }) => [
      ...filesNamed(file, dottedNames.flatMap((name) => [name, name.replace(/\.\w+$/, "")])),
      ...prefixes.flatMap((start) => resolver.startingWith(start, file)),
    ]);
    const conventional = [...resolver.tree.files].filter((file) => {
      const folders = ancestorsOf(file);
      const isPublic = published.some((folder) => isWithin(file, folder) && !file.slice(folder.length).includes("/_"));
      // Outside every package, a file may be a script that does not say so.
      const isLoose = !folders.some((folder) => resolver.tree.initOf(folder));
      return isPublic || isLoose || isInit(file) || file.endsWith(".pyi") || FOUND_BY_NAME.test(file) ||
        folders.some((folder) => searched.has(folder));
    });
    return [...plugins, ...root, ...mains, ...subpaths, ...mentioned, ...conventional];
  }

  return { entryPoints: () => ({ root, mains, subpaths }), publicModules: () => libraries, loadedFiles };
}
