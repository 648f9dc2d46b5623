import { isBuiltin } from "node:module";
import { ancestorsOf, isWithin, parentOf, ROOT } from "../../../protocol/paths.ts";
import { FileSet, type Preference } from "./file_set.ts";
import { isDeclaration } from "../file_kinds.ts";
import type { WrittenImport } from "../extract/import.ts";
import type { Configs } from "../../configs.ts";
import { stringsOf } from "../../json.ts";
import type { Import, ProjectContext, Settings, Target } from "../../language.ts";
import { conditionsOf, ignoresExports, isErased } from "./compiler_options.ts";
import { aliasMap, isVirtual } from "./conventions.ts";
import { ImportMaps } from "./import_maps.ts";
import { Lockfiles } from "./lockfiles.ts";
import { Packages } from "./packages.ts";
import { isRelative, joinPath, splitSpecifier } from "../../patterns.ts";
import { Sources } from "./sources.ts";
import { addressTarget, fileTarget, missingTarget, unlistedTarget } from "./target.ts";
import { type Tsconfig, Tsconfigs } from "./tsconfigs.ts";
import type { PatternMap } from "./pattern_map.ts";

const MINTLIFY = ["docs.json", "mint.json"];

/** The files as one list of `moduleSuffixes` sees them. */
interface View {
  files: FileSet;
  sources: Sources;
}

interface Request extends View {
  file: string;
  tsconfig?: Tsconfig;
  preference: Preference;
  conditions: string[];
}

/** Resolves imports for one set of files and configs. It reads no other file, so it answers for any revision. */
export class Resolver {
  readonly files: FileSet;
  readonly packages: Packages;
  readonly sources: Sources;
  readonly #settings: Settings;
  readonly #configs: Configs;
  readonly tsconfigs: Tsconfigs;
  readonly #importMaps: ImportMaps;
  readonly #views = new Map<string, View>();
  #caseless?: FileSet;
  readonly #lockfiles: Lockfiles;
  readonly #aliases: PatternMap<string[]>;

  constructor({ root, paths, links, configs, settings }: ProjectContext) {
    const files = new FileSet(paths, links);
    this.files = files;
    this.#settings = settings;
    this.#configs = configs;
    this.packages = new Packages(files, configs);
    this.tsconfigs = new Tsconfigs(root, files, configs, this.packages);
    this.sources = new Sources(files, this.tsconfigs, configs);
    this.#views.set("", { files, sources: this.sources });
    this.#importMaps = new ImportMaps(files, configs);
    this.#lockfiles = new Lockfiles(files, configs);
    this.#aliases = aliasMap(ROOT, settings.aliases);
  }

  /** Gives the function that resolves one file's imports. */
  from(file: string): (written: WrittenImport) => Import {
    const tsconfig = this.tsconfigs.of(file);
    const manifest = this.packages.manifestOf(file);
    const view = this.#viewOf(tsconfig);
    const language = /\.[mc]?jsx?$/.test(file) ? "javascript" : "typescript";
    return (written) => {
      const { specifier, form, line } = written;
      // Nothing of a declaration file exists when the program runs.
      const kind = isDeclaration(file) || isErased(written, tsconfig) ? "type" : written.kind;
      const conditions = conditionsOf(file, { form, kind }, tsconfig, manifest);
      const preference = kind === "type" ? "types" : language;
      const request: Request = { ...view, file, tsconfig, conditions, preference };
      const exact = this.#targetOf(request, written);
      const target = exact.type === "missing"
        ? this.#withOtherEnding(request, written) ?? this.#inOtherCase(request, written) ?? exact
        : exact;
      const isDeclared = target.type === "file" && isDeclaration(target.path);
      return { specifier, form, kind: isDeclared ? "type" : kind, line, target };
    };
  }

  /** What leads a specifier that is not relative to a file of the repo, in dependency-cruiser's words. */
  aliasTypes(file: string, { specifier, target }: Import): string[] {
    if (target.type !== "file" || isRelative(specifier)) return [];
    const tsconfig = this.tsconfigs.of(file);
    const request: Request = { ...this.#viewOf(tsconfig), file, tsconfig, conditions: [], preference: "typescript" };
    if (this.#alias(request, tsconfig?.paths, specifier)) return ["aliased-tsconfig", "aliased-tsconfig-paths"];
    if (this.#underBaseUrl(request, specifier)) return ["aliased-tsconfig", "aliased-tsconfig-base-url"];
    if (specifier.startsWith("#")) return ["aliased-subpath-import"];
    const isMember = this.packages.named(splitSpecifier(specifier).packageName, parentOf(file));
    return [isMember ? "aliased-workspace" : "aliased-webpack"];
  }

  /** The paths that the user's aliases or a file's tsconfig give for a specifier, whether or not anything is there. */
  aliasedPaths(file: string, specifier: string): string[] {
    return [this.#aliases, this.tsconfigs.of(file)?.paths].flatMap((aliases) => {
      const match = aliases?.match(specifier);
      return match?.value.map((target) => joinPath(ROOT, match.fill(target))) ?? [];
    });
  }

  /** The compiler takes `.ts` and `.tsx` for each other. Bundlers and Deno do not. */
  #withOtherEnding(request: Request, written: WrittenImport): Target | undefined {
    const specifier = written.specifier.replace(/\.ts(x?)$/, (_, x) => x ? ".ts" : ".tsx");
    if (!request.tsconfig || request.preference !== "types" || specifier === written.specifier) return undefined;
    const target = this.#targetOf(request, { ...written, specifier });
    return target.type === "file" ? target : undefined;
  }

  /** An import that differs from its file only in letter case works on macOS and Windows. */
  #inOtherCase(request: Request, written: WrittenImport): Target | undefined {
    this.#caseless ??= this.files.ignoringCase();
    const target = this.#targetOf({ ...request, files: this.#caseless }, written);
    return target.type === "file" ? { ...target, inOtherCase: true } : undefined;
  }

  #viewOf(tsconfig?: Tsconfig): View {
    const suffixes = stringsOf(tsconfig?.options.moduleSuffixes);
    return this.#views.getOrInsertComputed(suffixes.join("/"), () => {
      const files = new FileSet(this.files.paths, this.files.links, suffixes);
      return { files, sources: new Sources(files, this.tsconfigs, this.#configs) };
    });
  }

  #targetOf(request: Request, { specifier, form }: WrittenImport): Target {
    const folder = parentOf(request.file);
    switch (form) {
      case "url":
        // It may as well name a folder, or a file that the program is about to write.
        return fileTarget(this.files.exact(joinPath(folder, specifier.replace(/[?#].*/s, "")))) ?? { type: "none" };
      case "triple-slash-file-reference":
        return this.#relative(request, folder, specifier);
      case "triple-slash-type-reference":
        return isRelative(specifier) ? this.#relative(request, folder, specifier) : { type: "none" };
      default:
        return this.#resolve(request, specifier.replace(/(?<=.)\?.*/s, ""));
    }
  }

  #resolve(request: Request, specifier: string): Target {
    const folder = parentOf(request.file);
    if (isRelative(specifier)) return this.#relative(request, folder, specifier);
    const aliased = this.#alias(request, this.#aliases, specifier) ??
      this.#alias(request, request.tsconfig?.paths, specifier);
    if (aliased) return aliased;
    const mapped = this.#importMaps.map(request.file, specifier);
    if (mapped && isRelative(mapped.target)) return this.#relative(request, mapped.folder, mapped.target);
    if (mapped || /^[a-z][\w+.-]*:/i.test(specifier)) {
      return addressTarget(mapped?.target ?? specifier, (name, subpath) => this.#member(request, name, subpath));
    }
    return fileTarget(this.#underBaseUrl(request, specifier)) ?? this.#bare(request, specifier);
  }

  #underBaseUrl(request: Request, specifier: string): string | undefined {
    const { baseUrl } = request.tsconfig ?? {};
    return baseUrl && this.#unlessPackage(this.#path(request, joinPath(baseUrl, specifier)), specifier);
  }

  /** Only a bundler would add `.json` and the like to a name, and it prefers a package: `redis` is not `redis.json`. */
  #unlessPackage(file: string | undefined, specifier: string): string | undefined {
    if (!file || /\.[jt]sx?$/.test(file) || !`/${file}`.replace(/(\/index)?\.\w+$/, "").endsWith(`/${specifier}`)) {
      return file;
    }
    return isBuiltin(specifier) || this.packages.declares(splitSpecifier(specifier).packageName) ? undefined : file;
  }

  #relative(request: Request, folder: string, specifier: string): Target {
    const path = joinPath(folder, specifier);
    const rootDirs = request.tsconfig?.rootDirs ?? [];
    const home = rootDirs.filter((root) => isWithin(path, root)).sort((a, b) => b.length - a.length)[0];
    const elsewhere = home
      ? rootDirs.map((root) => joinPath(root, home === ROOT ? path : `.${path.slice(home.length)}`))
      : [];
    for (const place of [path, ...elsewhere]) {
      const file = this.#path(request, place, /(^|\/)\.{0,2}$/.test(specifier));
      if (file) return { type: "file", path: file };
    }
    const installed = path.split(/(?:^|\/)node_modules\//).slice(1).at(-1);
    if (installed) return { type: "package", name: splitSpecifier(installed).packageName };
    if (isVirtual(specifier) || this.#settings.excludes(path)) return { type: "none" };
    if (path.startsWith("../")) return { type: "missing", reason: "it leads outside the repo" };
    return missingTarget("there is no such file, or git ignores it", [path]);
  }

  /** The file that a path means: itself, a folder's entry, or the source of what a build would put there. */
  #path({ files, sources, preference, conditions }: Request, path: string, folderOnly = false): string | undefined {
    const file = folderOnly ? undefined : files.file(path, preference);
    if (file) return file;
    const [own] = this.packages.in(path);
    const entry = (own && sources.target(own, own.mains(), preference)) ?? files.index(path, preference);
    if (entry || own) return entry ?? sources.entry(own, ".", conditions, preference);
    const [owner] = this.packages.around(path);
    if (!owner) return undefined;
    const isEntry = [...owner.mains(), ...owner.exportsAt(".", conditions)].includes(path) && path.includes("dist/");
    return sources.behind(owner, path) ??
      (isEntry ? sources.entry(owner, ".", conditions, preference) : undefined);
  }

  #alias(request: Request, aliases: PatternMap<string[]> | undefined, specifier: string): Target | undefined {
    const match = aliases?.match(specifier);
    if (!match) return undefined;
    for (const path of match.value.map((target) => joinPath(ROOT, match.fill(target)))) {
      const found = this.#path(request, path);
      const file = match.key === "*" ? this.#unlessPackage(found, specifier) : found;
      if (file) return { type: "file", path: file };
      if (this.#settings.excludes(path)) return { type: "none" };
    }
  }

  #member(
    { file, sources, tsconfig, conditions, preference }: Request,
    name: string,
    subpath: string,
  ): Target | undefined {
    const member = this.packages.named(name, parentOf(file));
    if (member?.hides(subpath, conditions) && !ignoresExports(tsconfig)) {
      return { type: "missing", reason: `"${member.file}" does not export it` };
    }
    return member && (fileTarget(sources.entry(member, subpath, conditions, preference)) ??
      missingTarget(`no source for it is in "${member.folder}"`, [joinPath(member.folder, subpath)]));
  }

  #bare(request: Request, specifier: string): Target {
    const around = this.packages.around(parentOf(request.file));
    for (const owner of around) {
      for (const target of specifier.startsWith("#") ? owner.importsAt(specifier, request.conditions) : []) {
        if (!isRelative(target) && !target.startsWith("#")) return this.#resolve(request, target);
        const file = request.sources.target(owner, [joinPath(owner.folder, target)], request.preference);
        if (file) return { type: "file", path: file };
      }
    }
    if (specifier.startsWith("/")) {
      // Vite serves a package's folder, and its `public` folder, as the root. Mintlify serves that of its config.
      const home = around[0]?.folder ?? ROOT;
      const hasSite = (folder: string): boolean => MINTLIFY.some((name) => this.files.has(joinPath(folder, name)));
      const roots = [...ancestorsOf(request.file).filter(hasSite), joinPath(home, "public")];
      return fileTarget(roots.map((root) => this.#path(request, joinPath(root, `.${specifier}`))).find(Boolean)) ??
        this.#relative(request, home, `.${specifier}`);
    }
    if (specifier.startsWith("node_modules/")) return this.#relative(request, ROOT, specifier);
    if (isBuiltin(specifier) || specifier === "bun") return { type: "builtin" };
    const { packageName: name, subpath } = splitSpecifier(specifier);
    const member = this.#member(request, name, subpath);
    if (member || this.packages.declares(name)) return member ?? { type: "package", name };
    if (isVirtual(specifier)) return { type: "none" };
    const aliases = [this.#aliases, request.tsconfig?.paths];
    const alias = aliases.map((map) => map?.match(specifier)?.key).find(Boolean);
    if (alias && alias !== "*") {
      return missingTarget(`the alias "${alias}" leads to no file`, this.aliasedPaths(request.file, specifier));
    }
    return unlistedTarget(name, around.length === 0 || this.#lockfiles.has(request.file, name));
  }
}
