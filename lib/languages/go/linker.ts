import type { Problem } from "../../protocol/graph.ts";
import { isWithin, parentOf } from "../../protocol/paths.ts";
import type { Import, Linker, Links, ProjectContext } from "../language.ts";
import { globMatcher, joinPath } from "../patterns.ts";
import { affectedFiles } from "./affected.ts";
import { declaresFunction, entryPointsOf, loadedFilesOf, mainFileOf, publicModulesOf } from "./entry_points.ts";
import type { LinkedGoFile } from "./linked.ts";
import type { Modules } from "./modules/modules.ts";
import { fullName, type GoFile } from "./syntax/file.ts";
import { Checker } from "./types/checker.ts";
import { type Declared, type Imported, type Locate, Program, Source } from "./types/program.ts";

/** The files that an import leads to when none of the package's names is used: those that run when it loads. */
function loadedBy({ scope, spec }: Imported): Source[] {
  const files = scope?.files.filter(({ isTest }) => !isTest) ?? [];
  if (spec.alias !== "_") return [mainFileOf(files) ?? []].flat();
  const starters = files.filter((file) => declaresFunction(file, "init"));
  return starters.length > 0 ? starters : files;
}

/** The files that a `//go:embed` pattern takes in. A folder gives all below it but hidden files, unless after `all:`. */
function embeddedFiles(file: string, written: string, paths: readonly string[]): string[] {
  const [folder, pattern] = [parentOf(file), written.replace(/^all:/, "")];
  // The go command refuses these.
  if (!pattern || /^[/!]|(^|\/)\.\.?(\/|$)/.test(pattern)) return [];
  const [named, below] = [globMatcher(folder, [pattern]), globMatcher(folder, [`${pattern}/**`])];
  const depth = joinPath(folder, pattern).split("/").length;
  const isShown = (path: string): boolean =>
    written !== pattern || !path.split("/").slice(depth).some((name) => /^[._]/.test(name));
  return paths.filter((path) => isWithin(path, folder) && (named(path) || (below(path) && isShown(path))));
}

/** The other files that declare what a file uses, each with the line of its import or else of its first use. */
function usedFiles(checker: Checker, file: Source): Map<string, { line: number; declared: Set<Declared> }> {
  const importLines = new Map(file.imports.map(({ scope, spec }) => [scope?.folder, spec.line]));
  const used = new Map<string, { line: number; declared: Set<Declared> }>();
  for (const [term, , line] of file.uses()) {
    for (const declared of checker.meaning(file, term).declared) {
      const { path, isOutside } = declared.file;
      if (path === file.path || isOutside) continue;
      used.getOrInsertComputed(path, () => ({ line: importLines.get(parentOf(path)) ?? line, declared: new Set() }))
        .declared.add(declared);
    }
  }
  return used;
}

/** Joins each file to the files that declare the names, fields and methods that it uses. */
export class GoLinker implements Linker<GoFile> {
  #program: Program;
  readonly #checker = new Checker();
  readonly #links = new Map<string, { syntax: GoFile; links: Links }>();

  /** `earlier` has the same modules. Its links are kept for each file that no changed declaration can reach. */
  constructor(
    files: ReadonlyMap<string, GoFile>,
    private readonly modules: Modules,
    private readonly context: ProjectContext,
    earlier?: GoLinker,
  ) {
    this.#program = new Program(files, this.#locate);
    if (!earlier) return;
    const affected = affectedFiles(earlier.#program, this.#program);
    for (const [path, kept] of earlier.#links) if (!affected.has(path)) this.#links.set(path, kept);
  }

  readonly #locate: Locate = (file, path) => {
    const destination = this.modules.locate(file, path);
    return destination.type === "folder" ? destination : destination.type === "missing" ? undefined : "outside";
  };

  link(path: string, syntax: GoFile | undefined): Links {
    if (!syntax) return { imports: [], problems: [] };
    const kept = this.#links.get(path);
    const links = kept?.syntax === syntax ? kept.links : this.#link(path, syntax);
    this.#links.set(path, { syntax, links });
    return links;
  }

  #link(path: string, syntax: GoFile): Links {
    this.#program = this.#program.trimmed();
    const known = this.#program.files.get(path);
    const file = known?.syntax === syntax ? known : new Source(path, syntax, this.#program);
    const imports: Import[] = [];
    const problems: Problem[] = [];
    // A package is many files, so each file that is reached is its own specifier.
    const join = (to: string, form: string, line: number): void => {
      imports.push({ specifier: to, form, kind: "runtime", line, target: { type: "file", path: to } });
    };
    const used = usedFiles(this.#checker, file);
    for (const [to, { line }] of used) join(to, "use", line);
    const usedFolders = new Set(used.keys().map(parentOf));
    for (const imported of file.imports) {
      const { path: specifier, line } = imported.spec;
      const target = this.modules.locate(path, specifier);
      if (target.type !== "folder") imports.push({ specifier, form: "import", kind: "runtime", line, target });
      else if (!usedFolders.has(target.folder)) loadedBy(imported).forEach((to) => join(to.path, "import", line));
      if (target.type === "missing") {
        problems.push({ file: path, line, message: `Cannot resolve "${specifier}": ${target.reason}` });
      }
    }
    for (const { pattern, line } of syntax.embeds ?? []) {
      for (const to of embeddedFiles(path, pattern, this.context.paths)) {
        if (this.modules.homeOf(to) === this.modules.homeOf(path)) join(to, "embed", line);
      }
    }
    const places = new Map(syntax.imports.map((spec) => [spec.path, this.#locate(path, spec.path)]));
    const usedNames = JSON.stringify([...used.values()].map(({ declared }) => [...declared].map(fullName)));
    const shared: LinkedGoFile = { syntax, places, usedNames };
    return { imports, problems, shared, role: syntax.generated && !file.isTest ? "generated" : undefined };
  }

  entryPoints(): ReturnType<Linker["entryPoints"]> {
    return entryPointsOf(this.#program, this.modules);
  }

  publicModules(): string[] {
    return publicModulesOf(this.#program, this.modules);
  }

  loadedFiles(): string[] {
    return loadedFilesOf(this.#program, this.modules);
  }
}
