import type { Rules } from "../protocol/changes.ts";
import type { EdgeKind, Problem, Role, WorkspacePackage } from "../protocol/graph.ts";
import type { Callees, Callers, CodeSymbol, ExportFingerprint } from "../protocol/symbols.ts";
import type { Configs } from "./configs.ts";
import type { JsonObject } from "./json.ts";
import type { HttpReader } from "./http/reader.ts";
import type { TestRunner } from "./test_runner.ts";
import type { SourceFile, Workspace } from "./workspace.ts";
import type { Place } from "../protocol/system.ts";

/** All that the rest of the product knows of a language. Its tools load only when one of its readers is asked for. */
export interface Language {
  id: string;
  owns(path: string): boolean;
  /** The paths that its tools and conventions give a role, of its manifests and lock files too. */
  roles: Partial<Record<Role, RegExp>>;
  /** The files in which any argument of a call may be left out, so that no compiler can say that a call fits. */
  untyped?: RegExp;
  /** What it reads of a file that is no code itself: a style sheet's `imports`, or a page's `scripts` too. */
  alsoReads?(path: string): "imports" | "scripts" | undefined;
  /** Given every file of the repo, tells which are not the repo's own code, such as installed packages. */
  leavesOut?(paths: readonly string[]): (path: string) => boolean;
  /** Set where the files of a folder are compiled as one, so that their uses of each other make no cycle. */
  foldersArePackages?: true;
  /** The method that runs when one of its classes is constructed. */
  constructorName?: string;
  tests?: TestRunner;
  imports(): Promise<ImportReader>;
  /** A language may have imports alone. */
  symbols?(): Promise<SymbolReader>;
  /** Finds the routes that its files serve and the requests that they make. */
  http?(): Promise<HttpReader>;
}

/** Finds a file's imports in three steps, each redone only when its input changes: skim, parse and link. */
export interface ImportReader<Own extends Syntax = Syntax> {
  /** A quick look at a file's text. Without `code`, nothing in it needs parsing. */
  skim(path: string, text: string, detail?: string): { code?: Code; barrel?: boolean; serves?: boolean };
  /** May run in a worker. An empty batch only loads the parser. */
  parse(batch: Code[]): Promise<Own[]>;
  project(context: ProjectContext): Project<Own> | Promise<Project<Own>>;
}

/** Text for a parser, with each line where it is in the file. */
export interface Code {
  text: string;
  /** Which of the language's grammars applies. */
  extension: string;
  /** The language's own word for what to find in it, where that is more than a script's imports. */
  detail?: string;
}

/** What parsing finds in one file. It is cached as JSON, and a language adds its own fields. */
export interface Syntax {
  /** What linking other files needs to know of this one. When it changes, they are all linked again. */
  declares?: unknown;
  /** Why some or all of the file could not be parsed. */
  failure?: string;
}

/** One state of the repo, which may be a revision that is not checked out. Nothing but this may be read. */
export interface ProjectContext {
  root: string;
  /** Every file, of any language, sorted. */
  paths: readonly string[];
  /** Each symbolic link with its real target. */
  links: ReadonlyMap<string, string>;
  /** When a file that was read through this changes, the project is made again. */
  configs: Configs;
  settings: Settings;
}

/** What the user has told us about the repo. */
export interface Settings {
  excludes(path: string): boolean;
  /** Each alias with its targets, which are paths from the root. */
  aliases: Record<string, string[]>;
}

/** What a language makes of the repo's file list and manifests. */
export interface Project<Own extends Syntax = Syntax> {
  /** Its import roots need not be the repo's root, nor these folders. */
  packages: WorkspacePackage[];
  /** The files of which it needs more than others, such as a bundler's config, each with the `detail` to skim for. */
  details?: ReadonlyMap<string, string>;
  /** `files` has every parsed file of the language. Only their `declares` are sure to be current. */
  linker(files: ReadonlyMap<string, Own>): Linker<Own>;
  /** Changes when the outside packages on the disk do, for a language whose symbol reader reads them. */
  installed?(): string;
  /** The options that the repo gives the compiler for a file. */
  compilerOptions?(file: string): JsonObject | undefined;
  /** Checks the language's files against the rules in the work tree's configs. */
  checkRules?(imports: ReadonlyMap<string, Import[]>, configs: Configs): Promise<Rules>;
}

export interface Linker<Own extends Syntax = Syntax> {
  /** A file that needed no parsing, or could not be read, has no `syntax`. */
  link(file: string, syntax: Own | undefined): Links;
  /** Where programs and libraries start: those of the root package, of other packages, and lesser ones. */
  entryPoints(): Record<"root" | "mains" | "subpaths", string[]>;
  /** Every file that is in use though nothing may import it. All that it exports is in use too. */
  loadedFiles(): string[];
  /** The modules that other repos can import, as those of a published package. */
  publicModules?(): string[];
}

export interface Links {
  imports: Import[];
  problems: Problem[];
  role?: Role;
  /** Plain data for the language's symbol reader, which gets it from `Workspace.sharedOf`. */
  shared?: object;
}

/** An import and one place that it leads to. One that names a folder or a pattern stands once for each file. */
export interface Import {
  specifier: string;
  /** The language's own word for how it is written. */
  form: string;
  kind: EdgeKind;
  line?: number;
  target: Target;
  /** Set for an import that a framework adds: the export that it takes, and the name that the file uses for it. */
  implicit?: { name: string; as: string };
}

/** Where an import leads. `none` is for what is rightly not on the map, such as a virtual or excluded module. */
export type Target =
  | { type: "file"; path: string; inOtherCase?: true }
  | { type: "package"; name: string; undeclared?: true; byAddress?: true }
  | { type: "builtin" | "none" }
  // `sought` has the files and folders (ending in `/`) that it would have led to, had they been listed.
  | { type: "missing"; reason: string; sought?: string[] };

/** Answers questions about symbols, in a worker. A helper process that it starts must end when its input closes. */
export interface SymbolReader {
  /** Gets the first `callers` ready. */
  warmUp(workspace: Workspace): Promise<void>;
  /**
   * The answer is kept while the source, and what the linker shared of the file, stay the same. `isWanted` says that a
   * query is likely to need the file next, which is not so where the whole repo is summarized.
   */
  summarize(file: string, source: SourceFile, workspace: Workspace, isWanted: boolean): Promise<Summary>;
  /** The source may be that of another revision. */
  fingerprints(file: string, source: SourceFile): Promise<ExportFingerprint[]>;
  callers(symbol: CodeSymbol, workspace: Workspace): Promise<Callers>;
  /** A symbol with an empty name stands for the top-level code on its lines. */
  callees(symbol: CodeSymbol, workspace: Workspace): Promise<Callees>;
  /** Of a source that it has summarized. For a language whose `parse` does not read all of a file. */
  hasSyntaxError?(file: string, source: SourceFile): Promise<boolean>;
  /** What cannot work in some files, as far as that can be proved. The workspace may be that of another revision. */
  errors?(files: string[], workspace: Workspace, options: CompilerOptions, declaring: string[]): Promise<CodeErrors>;
  /** Without it, the users of a change are taken to be the importers that spell a changed name. */
  carriers?(file: string, source: SourceFile, change: TypeChange): Promise<Carried>;
  /** The files that use a name of this one and have no edge to it, as a call through an interface or a tag may have none. */
  usersWithoutEdge?(file: string, workspace: Workspace): UnlinkedUse[] | Promise<UnlinkedUse[]>;
  /** Set where those users depend on the file, as one of a tag does, and one of an interface does not. */
  dependsWithoutEdge?: true;
  /** Where the name at a position of a file's text is declared, if that is in the repo. A local variable counts. */
  definition?(file: string, position: number, workspace: Workspace): Promise<Place | undefined>;
  /** Tells, without parsing, that an import only takes names that it spells, and passes none of them on. */
  isPlainImport?(written: Import, source: SourceFile): boolean;
}

/** A file's use of another's name. */
export interface UnlinkedUse {
  file: string;
  name: string;
}

/** For each file, what `Project.compilerOptions` gave. */
export type CompilerOptions = ReadonlyMap<string, JsonObject | undefined>;

export interface CodeError {
  file: string;
  line: number;
  /** The same for errors of one kind. */
  code: string;
  /** Without line numbers, so that it stays the same when the code moves. */
  message: string;
  snippet: string;
  /** Set where missing types may be its only cause. It then counts only on a line that the change left alone. */
  doubtful?: true;
  /** The member that a doubtful one misses. The error then counts only if the change took that name away somewhere. */
  lacks?: string;
}

export interface CodeErrors {
  errors: CodeError[];
  caveats: string[];
  /** For the files in `declaring`, their exports with every inferred type written out, in a form that `carriers` reads. */
  declarations?: Map<string, string>;
}

/** What may have another type in a module: the code on some lines, and for each specifier some imported names. */
export interface TypeChange {
  lines: number[];
  imported: Map<string, Set<string>>;
}

/** The names by which a change of type can leave a module. */
export interface Carried {
  exports: string[];
  /** Those that other files see with no import. */
  globals: string[];
}

/** Stands for every name of a module. */
export const EVERYTHING = "*";
/** The name of a default export, which a wildcard does not pass on. */
export const DEFAULT = "default";

/** What a module's syntax alone tells. It holds no tree, so one for every module fits in memory. */
export interface Summary {
  symbols: CodeSymbol[];
  /** From each name that the module declares and exports to the symbol's own name. */
  exports: Map<string, string>;
  imports: ImportUse[];
  /** Its own symbols that may be used with no import, as one that a decorator registers is. */
  usedImplicitly?: string[];
  /** Set where a default import gives the whole module. */
  defaultIsWhole?: boolean;
  /** Why the summary is empty. */
  failure?: string;
}

/** What a module does with one of its imports. */
export interface ImportUse {
  /** The same as in the linker's `Import`. */
  specifier: string;
  line: number;
  snippet: string;
  typeOnly: boolean;
  /** The names that the module uses itself; `*` where it uses the other module as a whole. */
  uses: string[];
  /** The names that it exports again. `*` as `*` passes on all. */
  reexports: { name: string; as: string }[];
}
