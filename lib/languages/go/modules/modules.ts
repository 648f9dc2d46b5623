import { ancestorsOf, nameOf, parentOf, ROOT } from "../../../protocol/paths.ts";
import type { ProjectContext, Target } from "../../language.ts";
import { isRelative, joinPath } from "../../patterns.ts";
import { type Manifest, readManifest } from "./manifest.ts";

/** Where an import path leads: to a package of the repo, or to something that is not on the map. */
type Destination = { type: "folder"; folder: string } | Exclude<Target, { type: "file" }>;

/** The folders of the standard library that hold other packages. */
const STANDARD_ROOTS = new Set(
  `archive compress container crypto database debug encoding go hash html image index io log math mime net os path
  regexp runtime sync testing text time unicode`.split(/\s+/),
);

/** The standard library's paths have no host name. */
export function isStandard(path: string): boolean {
  return !path.split("/")[0].includes(".");
}

/** An import path without the major version of its module. */
export function withoutVersion(path: string): string {
  return path.replace(/\/v\d+(?=\/|$)/, "");
}

/** The name that a package has by custom: `yaml` for `gopkg.in/yaml.v3`, `redis` for `go-redis/v9`. */
export function customaryName(path: string): string {
  return nameOf(path.replace(/[/.]v\d+$/, "")).replace(/^go-|[-.]go$/, "");
}

/** A path and the paths above it, longest first. */
function prefixesOf(path: string): string[] {
  return [path, ...ancestorsOf(path).slice(0, -1)];
}

/** The repo's Go modules, which turn import paths into folders as the go command does. */
export class Modules {
  /** By folder. */
  readonly modules = new Map<string, Manifest>();
  readonly #workspaces = new Map<string, Manifest>();
  readonly #byPath: Map<string | undefined, string[]>;
  readonly #goFolders: Set<string>;
  readonly #destinations = new Map<string, Destination>();
  readonly #roots = new Map<string, Map<string, string | undefined>>();

  constructor(private readonly context: ProjectContext) {
    const { paths, configs } = context;
    this.#goFolders = new Set(paths.filter((path) => path.endsWith(".go")).map(parentOf));
    for (const path of paths.filter((path) => /(^|\/)go\.(mod|work)$/.test(path))) {
      const [manifest, isModule] = [readManifest(configs.text(path)), path.endsWith(".mod")];
      for (const { line, message } of manifest.faults) configs.report(path, `Cannot parse the file: ${message}`, line);
      (isModule ? this.modules : this.#workspaces).set(parentOf(path), manifest);
    }
    this.#byPath = Map.groupBy(this.modules.keys(), (folder) => this.modules.get(folder)?.module);
  }

  /** The folder of the module that a file belongs to. */
  homeOf(file: string): string | undefined {
    return ancestorsOf(file).find((folder) => this.modules.has(folder));
  }

  locate(file: string, path: string): Destination {
    return this.#destinations.getOrInsertComputed(`${parentOf(file)}\0${path}`, () => this.#locate(file, path));
  }

  #locate(file: string, path: string): Destination {
    if (isRelative(path)) return this.#inFolder(joinPath(parentOf(file), path));
    const home = this.homeOf(file);
    const roots = this.#roots.getOrInsertComputed(home ?? "", () => this.#rootsOf(home));
    const owners = prefixesOf(path).filter((prefix) => roots.has(prefix));
    const folders = owners.flatMap((owner) => {
      const root = roots.get(owner);
      return root === undefined ? [] : joinPath(root, `.${path.slice(owner.length)}`);
    });
    const folder = folders.find((one) => this.#goFolders.has(one)) ??
      (home === undefined ? this.#withoutModule(file, path) : undefined);
    if (folder !== undefined) return { type: "folder", folder };
    if (owners.length > 0 && roots.get(owners[0]) === undefined) return { type: "package", name: owners[0] };
    // A module may be called `net`, and still import `net/http`.
    if (isStandard(path) && (folders.length === 0 || STANDARD_ROOTS.has(path.split("/")[0]))) {
      return { type: "builtin" };
    }
    if (folders.length > 0) return this.#inFolder(folders[0]);
    return { type: "package", name: path.split("/").slice(0, 3).join("/"), undeclared: true };
  }

  #inFolder(folder: string): Destination {
    if (this.#goFolders.has(folder)) return { type: "folder", folder };
    const isLeftOut = this.context.settings.excludes(`${folder}/`) || /(^|\/)testdata(\/|$)/.test(folder);
    const reason = `there is no Go file in ${folder}`;
    return isLeftOut ? { type: "none" } : { type: "missing", reason, sought: [`${folder}/`] };
  }

  /** Each module that the files of `home` can import, with its folder if that is in the repo. Later rules win. */
  #rootsOf(home: string | undefined): Map<string, string | undefined> {
    const workFolder = ancestorsOf(`${home ?? ROOT}/go.mod`).find((folder) => this.#workspaces.has(folder)) ?? ROOT;
    const work = this.#workspaces.get(workFolder);
    const used = work?.uses.map((use) => joinPath(workFolder, use)) ?? [];
    const members = home === undefined ? [] : used.includes(home) ? [...used, home] : [home];
    const roots = new Map<string, string | undefined>();
    for (const folder of members) {
      for (const path of this.modules.get(folder)?.requires ?? []) roots.set(path, undefined);
    }
    // A go.work is often not committed, and then a module of the repo is the only sign of one.
    for (const [path, folders] of this.#byPath) if (path && folders.length === 1) roots.set(path, folders[0]);
    const replace = (folder: string, manifest: Manifest | undefined): void => {
      for (const [path, target] of manifest?.replaces ?? []) {
        const local = isRelative(target) ? joinPath(folder, target) : undefined;
        roots.set(path, local?.startsWith("..") ? undefined : local);
      }
    };
    for (const folder of members) replace(folder, this.modules.get(folder));
    if (members.length > 1) replace(workFolder, work);
    for (const folder of members) roots.set(this.modules.get(folder)?.module ?? "", folder);
    return roots;
  }

  /** Before modules, a package lay at its import path below a `src`, and a repo was cloned to the end of its own. */
  #withoutModule(file: string, path: string): string | undefined {
    const inGoPath = ancestorsOf(file).filter((folder) => nameOf(folder) === "src").map((src) => `${src}/${path}`);
    const parts = path.split("/");
    const repo = parts.indexOf(nameOf(this.context.root.replaceAll("\\", "/")), 1);
    const inRepo = repo > 0 && !isStandard(path) ? [parts.slice(repo + 1).join("/") || ROOT] : [];
    return [...inGoPath, ...inRepo].find((folder) => this.#goFolders.has(folder));
  }
}
