import { ancestorsOf, isWithin, nameOf, parentOf, pathIn, ROOT } from "../../../protocol/paths.ts";
import type { ProjectContext, Target } from "../../language.ts";
import { importNames, STANDARD_MODULES } from "./libraries.ts";
import { type Manifest, manifestsOf } from "./manifests.ts";
import { isInit, isPython, type ModulePlace, ModuleTree, submoduleOf } from "./modules.ts";
import type { PythonSyntax, WrittenImport } from "./syntax.ts";

/** Where an import leads. One statement may name a package and several of its modules. */
interface Resolved {
  specifier: string;
  target: Target;
}

type Request = Pick<WrittenImport, "module" | "names">;

/** Where the files of one folder look for a top-level name. */
interface SearchPath {
  /** What the layout and the manifests above the folder put on the path, nearest first. */
  near: string[];
  /** Folders that are on the path only if the name is to be had nowhere else. */
  possible: string[];
  /** The distributions that the manifests above the folder need from outside the repo. */
  outside: Set<string>;
}

const COMPILED = /\.(pyx|so|pyd|c|cpp|rs)$/;
/** Modules that a build or a deployment writes, and which are often not committed. */
const BUILT = /(^|\.)(_?_version_?_?|\w+_pb2(_grpc)?|local_settings|settings_local)$/;
const EXTENDS_PATH = /^[^#\n]*\b(extend_path|declare_namespace)\(/m;

/** Finds modules as Python would with the repo's projects installed, from the list of files alone. */
export class Resolver {
  readonly tree: ModuleTree;
  readonly manifests: Map<string, Manifest>;
  readonly #paths = new Map<string, SearchPath>();
  /** For each top-level name, the roots anywhere in the repo that have it. */
  readonly #providers = new Map<string, Set<string>>();
  readonly #portions = new Map<string, string[]>();
  readonly #spread = new Map<string, boolean>();
  readonly #compiled: Set<string>;
  readonly #ownNames: Set<string>;
  readonly #renamed: Map<string, string>;

  constructor(private readonly context: ProjectContext) {
    const files = context.paths.filter(isPython);
    this.tree = new ModuleTree(files, (folder) => this.#portionsOf(folder));
    this.manifests = manifestsOf(context.paths, context.configs, nameOf(context.root.replaceAll("\\", "/")));
    this.#compiled = new Set(context.paths.flatMap((path) => COMPILED.test(path) ? path.replace(/\.[^/]*$/, "") : []));
    this.#ownNames = new Set(this.manifests.values().flatMap(({ name = "" }) => importNames(name)));
    this.#renamed = new Map(this.manifests.values().flatMap(({ renamed }) => renamed));
    const projects = [...this.manifests.values()].filter(({ name }) => name !== undefined);
    const roots = new Set(projects.flatMap(({ folder }) => this.#rootsAt(folder)));
    for (const file of files) {
      const folders = ancestorsOf(file);
      const aboveTopPackage = isInit(file) && !folders.slice(1).some((folder) => this.tree.initOf(folder));
      folders.forEach((folder, depth) => {
        if (!roots.has(folder) && !(aboveTopPackage && depth === 1)) return;
        const top = nameOf(depth === 0 ? file.replace(/\.\w+$/, "") : folders[depth - 1]);
        this.#providers.getOrInsert(top, new Set()).add(folder);
      });
    }
  }

  /** Resolves the imports of one file. `packages` are the names that any file imports from. */
  from(file: string, syntax?: PythonSyntax, packages?: ReadonlySet<string>): (request: Request) => Resolved[] {
    const folder = parentOf(file);
    const { near, possible, outside } = this.#searchPathOf(folder);
    const added = (syntax?.searchPaths ?? []).flatMap((path) =>
      ancestorsOf(file).map((above) => path ? pathIn(above, path) : above).filter((root) => this.tree.hasFolder(root))
    );
    const runsHere = syntax !== undefined && this.#runsFromItsFolder(file, syntax);
    return (request) => {
      const { module } = request;
      if (module.startsWith(".")) {
        return this.#targetsAt(this.tree.findRelative(file, module), request) ?? [this.#absent(module, folder, file)];
      }
      const [top] = module.split(".");
      const isOutside = outside.has(top.toLowerCase());
      const isStandard = STANDARD_MODULES.has(top);
      // In a folder that others import as a package, only a script's sibling hides a standard module.
      const hasRival = isOutside || (isStandard && packages?.has(nameOf(folder)));
      const sibling = runsHere && (syntax.declares.isScript || !hasRival) ? [folder] : [];
      const roots = [
        ...sibling,
        ...isStandard ? near.filter((root) => this.#hides(top, root, packages)) : [...added, ...near],
      ];
      // A project's own package is installed, so it beats a plain folder of its name, as among the tests.
      const installed = this.#ownNames.has(top) ? roots.filter((root) => this.tree.child(root, top)?.file) : [];
      const lastResorts = isStandard || isOutside ? [] : [...this.#providersOf(top, file), ...possible];
      const found = this.#search([...installed, ...roots], request, file) ?? this.#inRenamed(request) ??
        this.#search(lastResorts, request, file);
      if (found) return found;
      if (isStandard) return [{ specifier: module, target: { type: "builtin" } }];
      const owner = isOutside ? undefined : roots.find((root) => this.tree.initOf(pathIn(root, top)));
      if (owner !== undefined) {
        // No library stands behind a package of the repo, so here a module may import itself.
        const itself = this.#targetsAt(this.tree.find(owner, module.split(".")), request);
        return itself ?? [this.#absent(module, owner, file)];
      }
      return [{ specifier: module, target: { type: "package", name: top, ...!isOutside && { undeclared: true } } }];
    };
  }

  /** The modules whose names start in a certain way, as seen from a file. */
  startingWith(prefix: string, file: string): string[] {
    const [, dots, rest] = /^(\.*)(.*)$/.exec(prefix) ?? [];
    const roots = dots
      ? ancestorsOf(file).slice(dots.length - 1, dots.length)
      : this.#searchPathOf(parentOf(file)).near;
    const starts = roots.map((root) => pathIn(root, rest.replaceAll(".", "/")));
    return [...this.tree.files].filter((path) => starts.some((start) => path.startsWith(start)));
  }

  /** Whether a root has a package that hides a standard module, as the folder that a program is started from can. */
  #hides(name: string, root: string, packages?: ReadonlySet<string>): boolean {
    const isStart = root === ROOT || (this.manifests.has(root) && !packages?.has(nameOf(root)));
    return isStart && this.tree.initOf(pathIn(root, name)) !== undefined;
  }

  #search(roots: string[], request: Request, file: string): Resolved[] | undefined {
    const names = request.module.split(".");
    for (const root of roots) {
      const place = this.tree.find(root, names);
      // `import redis` in redis.py means the library.
      if (place?.file === file && !isInit(file)) continue;
      const found = this.#targetsAt(place, request);
      if (found) return found;
    }
  }

  #inRenamed(request: Request): Resolved[] | undefined {
    const [top, ...rest] = request.module.split(".");
    const folder = this.#renamed.get(top);
    return folder === undefined ? undefined : this.#targetsAt(this.tree.find(folder, rest), request);
  }

  /** A folder without `__init__.py` counts only if it has a module that is asked for. */
  #targetsAt(place: ModulePlace | undefined, { module, names = [] }: Request): Resolved[] | undefined {
    if (!place) return undefined;
    const { file, folder } = place;
    const children = names.flatMap((name): Resolved[] => {
      const path = folder === undefined ? undefined : this.tree.child(folder, name)?.file;
      return path ? [{ specifier: submoduleOf(module, name), target: { type: "file", path } }] : [];
    });
    const needsOwn = children.length === 0 || children.length < names.length;
    if (file && needsOwn) return [{ specifier: module, target: { type: "file", path: file } }, ...children];
    if (children.length > 0) return children;
    const isFolder = (name: string): boolean => folder !== undefined && this.tree.hasFolder(pathIn(folder, name));
    return names.some(isFolder) ? [{ specifier: module, target: { type: "none" } }] : undefined;
  }

  /** A module that should be in the repo. `root` is where an absolute one was looked for. */
  #absent(module: string, root: string, file: string): Resolved {
    const rest = module.replace(/^\.+/, "");
    const start = rest === module ? root : ancestorsOf(file).at(module.length - rest.length - 1) ?? root;
    const stem = pathIn(start, rest.replaceAll(".", "/"));
    const sought = [`${stem}.py`, `${stem}/__init__.py`];
    const isOffTheMap = this.#compiled.has(stem) || BUILT.test(module) || this.tree.hasFolder(stem) ||
      sought.some(this.context.settings.excludes) || this.#mayBeElsewhere(stem, file);
    const reason = "the repo has no such module";
    return { specifier: module, target: isOffTheMap ? { type: "none" } : { type: "missing", reason, sought } };
  }

  /** Whether a spread package may have a module after all: in rival portions, or from a distribution of its family. */
  #mayBeElsewhere(stem: string, file: string): boolean {
    const absent = [stem, ...ancestorsOf(stem)].findLast((path) => !this.tree.hasFolder(path)) ?? stem;
    const folder = parentOf(absent);
    if (this.tree.childrenElsewhere(folder, nameOf(absent)).length > 1) return true;
    const { outside } = this.#searchPathOf(parentOf(file));
    return outside.values().some((name) => name.split("_").includes(nameOf(folder).toLowerCase())) &&
      this.#isSpread(folder);
  }

  /** Whether a package adds its namesakes on the path to itself, as `pkgutil` and `pkg_resources` let it. */
  #isSpread(folder: string): boolean {
    const init = [folder, ...ancestorsOf(folder)].map((above) => this.tree.initOf(above)).find(Boolean);
    return !!init && this.#spread.getOrInsertComputed(init, () => EXTENDS_PATH.test(this.context.configs.text(init)));
  }

  /** The folders of the same dotted name under other roots, if the package takes them in. */
  #portionsOf(folder: string): string[] {
    return this.#portions.getOrInsertComputed(folder, () => {
      const namesakes = [folder, ...ancestorsOf(folder)].flatMap((top) => {
        const roots = this.#providers.get(nameOf(top));
        return roots?.has(parentOf(top))
          ? [...roots].map((root) => pathIn(root, nameOf(top) + folder.slice(top.length)))
          : [];
      });
      const others = [...new Set(namesakes)].filter((other) => other !== folder && this.tree.hasFolder(other));
      // Every `__init__.py` that is read counts as a config, whose edit has all imports resolved again.
      return others.length > 0 && this.#isSpread(folder) ? others : [];
    });
  }

  /** Whether the file's own folder comes first on the path, as it does for a script and the modules beside it. */
  #runsFromItsFolder(file: string, { imports, declares }: PythonSyntax): boolean {
    const folder = parentOf(file);
    if (this.tree.initOf(folder) || imports.some(({ module }) => module.startsWith("."))) return false;
    const { near } = this.#searchPathOf(folder);
    // A file that names its own folder as a package is a module of that package.
    const namesOwnPackage = imports.some(({ module }) =>
      near.some((root) => root !== folder && isWithin(folder, pathIn(root, module.split(".")[0])))
    );
    const isInPackage = ancestorsOf(folder).some((above) => this.tree.initOf(above));
    return !namesOwnPackage && (declares.isScript || !isInPackage);
  }

  /** The roots of other projects that have a top-level name. The nearest to the file wins, and in a tie none does. */
  #providersOf(top: string, file: string): string[] {
    const roots = [...this.#providers.get(top) ?? []];
    for (const above of roots.length > 1 ? ancestorsOf(file) : []) {
      const nearest = roots.filter((root) => isWithin(root, above));
      if (nearest.length === 0) continue;
      // Parts of one namespace package do not compete.
      const packages = nearest.filter((root) => this.tree.child(root, top)?.file);
      return packages.length > 1 && !packages.every((root) => this.#isSpread(pathIn(root, top))) ? [] : nearest;
    }
    return roots;
  }

  #rootsAt(folder: string): string[] {
    const manifest = this.manifests.get(folder);
    const source = pathIn(folder, "src");
    const isPackage = this.tree.initOf(folder) !== undefined;
    return [
      ...manifest?.roots ?? [],
      ...!isPackage || manifest?.name !== undefined ? [folder] : [],
      ...manifest?.extraPaths ?? [],
      ...!isPackage && !this.tree.initOf(source) ? [source] : [],
    ].filter((root) => this.tree.hasFolder(root));
  }

  #searchPathOf(folder: string): SearchPath {
    return this.#paths.getOrInsertComputed(folder, () => {
      const folders = [folder, ...ancestorsOf(folder)];
      const needed = new Set(folders.flatMap((above) => this.manifests.get(above)?.dependencies ?? []));
      const isRoot = (above: string): boolean =>
        this.manifests.has(above) ||
        (above !== folder && !ancestorsOf(above).some((higher) => this.tree.initOf(higher)));
      return {
        near: folders.filter(isRoot).flatMap((above) => this.#rootsAt(above)),
        possible: folders.flatMap((above) => [above, pathIn(above, "src")]),
        outside: needed.difference(this.#ownNames),
      };
    });
  }
}
