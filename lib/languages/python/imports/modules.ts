import { ancestorsOf, parentOf, pathIn, ROOT } from "../../../protocol/paths.ts";

/** A module is a file, a package is a folder with its `__init__.py`, and a namespace package is a folder alone. */
export interface ModulePlace {
  file?: string;
  folder?: string;
}

export function isPython(path: string): boolean {
  return /\.py[iw]?$/.test(path);
}

export function isInit(path: string): boolean {
  return /(^|\/)__init__\.pyi?$/.test(path);
}

export function placeOf(file: string): ModulePlace {
  return isInit(file) ? { file, folder: parentOf(file) } : { file };
}

/** The specifier of a module that `from module import name` may mean. */
export function submoduleOf(module: string, name: string): string {
  return module.endsWith(".") ? module + name : `${module}.${name}`;
}

/** A repo's Python files, looked up as Python looks up modules. */
export class ModuleTree {
  readonly files: ReadonlySet<string>;
  readonly #folders = new Set<string>();

  /** `portionsOf` gives the other folders of a package that is spread over several. */
  constructor(files: Iterable<string>, private readonly portionsOf: (folder: string) => string[] = () => []) {
    this.files = new Set(files);
    for (const folder of new Set([...this.files].map(parentOf))) {
      for (const one of [folder, ...ancestorsOf(folder)]) this.#folders.add(one);
    }
  }

  hasFolder(folder: string): boolean {
    return this.#folders.has(folder);
  }

  /** The `__init__.py` of a folder, if it has one. */
  initOf(folder: string): string | undefined {
    return this.#fileAt(pathIn(folder, "__init__"));
  }

  /** What one name means in a folder, or else in another portion of its package. In a tie, their order is unknown. */
  child(parent: string, name: string): ModulePlace | undefined {
    const own = this.#childIn(parent, name);
    if (own?.file) return own;
    const others = this.childrenElsewhere(parent, name);
    const [module, rival] = others.filter(({ file }) => file);
    return rival ? undefined : module ?? own ?? others[0];
  }

  childrenElsewhere(parent: string, name: string): ModulePlace[] {
    return this.portionsOf(parent).flatMap((portion) => this.#childIn(portion, name) ?? []);
  }

  /** A package beats a module, and both beat a plain folder. */
  #childIn(parent: string, name: string): ModulePlace | undefined {
    const folder = pathIn(parent, name);
    const init = this.initOf(folder);
    if (init) return { file: init, folder };
    const file = this.#fileAt(folder);
    if (file) return { file };
    return this.#folders.has(folder) ? { folder } : undefined;
  }

  find(root: string, names: string[]): ModulePlace | undefined {
    let place: ModulePlace | undefined = { file: this.initOf(root), folder: root };
    for (const name of names) place = place?.folder === undefined ? undefined : this.child(place.folder, name);
    return place;
  }

  /** Climbs from a module to a package above it: one level from `a.b.c` is `a.b`. */
  above(file: string, levels: number): ModulePlace {
    if (levels === 0) return placeOf(file);
    const folder = ancestorsOf(placeOf(file).folder ?? file).at(levels - 1) ?? ROOT;
    return { file: this.initOf(folder), folder };
  }

  /** What a specifier with leading dots means in a file. */
  findRelative(file: string, specifier: string): ModulePlace | undefined {
    const rest = specifier.replace(/^\.+/, "");
    const start = ancestorsOf(file).at(specifier.length - rest.length - 1);
    return start === undefined ? undefined : this.find(start, rest ? rest.split(".") : []);
  }

  #fileAt(stem: string): string | undefined {
    return [`${stem}.py`, `${stem}.pyi`, `${stem}.pyw`].find((path) => this.files.has(path));
  }
}
