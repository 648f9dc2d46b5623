import * as ast from "tsnative/ast";
import type { Callees, Callers, CodeSymbol, ExportFingerprint } from "../../protocol/symbols.ts";
import type {
  Carried,
  CodeErrors,
  CompilerOptions,
  Summary,
  SymbolReader,
  TypeChange,
  UnlinkedUse,
} from "../language.ts";
import type { SourceFile, Workspace } from "../workspace.ts";
import { calleesOf } from "./callees.ts";
import { callersOf } from "./callers/mod.ts";
import type { Compilation } from "./compiler/compilation.ts";
import { CompilerProcess } from "./compiler/process.ts";
import { LiveProgram } from "./compiler/program.ts";
import { errorsIn } from "./errors/mod.ts";
import { carriersOf } from "./syntax/carriers.ts";
import { fingerprintsOf } from "./syntax/fingerprints.ts";
import { importUsesOf } from "./syntax/imports.ts";
import type { Parsed } from "./syntax/parsed.ts";
import { definitionOf } from "./definition.ts";
import { type TagUse, tagUsersIn } from "./tag_users.ts";
import type { Place } from "../../protocol/system.ts";

/** A file that has none of these can neither use a whole module nor pass all of one on. */
const USES_WHOLE = /\b(import|export)\s*(\w+\s*,\s*)?\*|\b(import|require)\s*\(|\.(glob|context)\b/;

function hasError(root: ast.Node): boolean {
  const nodes = [root];
  for (const node of nodes) node.forEachChild((child) => void nodes.push(child));
  return nodes.some(({ flags }) => flags & ast.NodeFlags.ThisNodeHasError);
}

function summaryOf(parsed: Parsed): Summary {
  const { declarations, source } = parsed;
  return {
    symbols: declarations.map((declared) => parsed.symbol(declared)),
    exports: new Map(declarations.flatMap(({ name, exportNames }) => exportNames.map((as) => [as, name]))),
    imports: importUsesOf(parsed),
    defaultIsWhole: /\bmodule\.exports\b|^\s*exports\./m.test(source.text),
  };
}

/** Reads symbols with TypeScript's native compiler. */
export class CompilerReader implements SymbolReader {
  readonly dependsWithoutEdge = true;
  readonly #compiler = new CompilerProcess();
  readonly #program = new LiveProgram(this.#compiler.api);
  readonly #broken = new WeakSet<SourceFile>();
  /** Errors need the repo's own strictness, and are asked of other revisions too, so they leave the first program alone. */
  readonly #checking = new LiveProgram(this.#compiler.api);
  readonly #tagUsers = new WeakMap<Workspace, Promise<Map<string, TagUse[]>>>();

  constructor() {
    // The compiler starts while the graph is being read. If it cannot, the first query says so.
    this.#compiler.check().catch(() => {});
  }

  warmUp(workspace: Workspace): Promise<void> {
    return this.#compile(workspace, () => Promise.resolve());
  }

  summarize(file: string, source: SourceFile): Promise<Summary> {
    return this.#compiler.parse(file, source, (parsed) => {
      if (hasError(parsed.source)) this.#broken.add(source);
      return summaryOf(parsed);
    });
  }

  fingerprints(file: string, source: SourceFile): Promise<ExportFingerprint[]> {
    return this.#compiler.parse(file, source, fingerprintsOf);
  }

  callers(symbol: CodeSymbol, workspace: Workspace): Promise<Callers> {
    return this.#compile(workspace, (compilation) => callersOf(symbol, compilation));
  }

  callees(symbol: CodeSymbol, workspace: Workspace): Promise<Callees> {
    return this.#compile(workspace, (compilation) => calleesOf(symbol, compilation));
  }

  definition(file: string, position: number, workspace: Workspace): Promise<Place | undefined> {
    return this.#compile(workspace, (compilation) => definitionOf(file, position, compilation));
  }

  hasSyntaxError(_file: string, source: SourceFile): Promise<boolean> {
    return Promise.resolve(this.#broken.has(source));
  }

  errors(files: string[], workspace: Workspace, options: CompilerOptions, declaring: string[]): Promise<CodeErrors> {
    return this.#compiler.guard(() =>
      errorsIn(files, workspace, options, declaring, (setup, query) => this.#checking.run(workspace, query, setup))
    );
  }

  carriers(file: string, source: SourceFile, change: TypeChange): Promise<Carried> {
    return this.#compiler.parse(file, source, (parsed) => carriersOf(parsed, change));
  }

  async usersWithoutEdge(file: string, workspace: Workspace): Promise<UnlinkedUse[]> {
    const uses = (await this.#tagUsers.getOrInsertComputed(workspace, tagUsersIn)).get(file) ?? [];
    return uses.map(({ file, name }) => ({ file, name }));
  }

  mayUseWhole(names: string[]): (text: string) => boolean {
    const reexport = new RegExp(String.raw`\bexport\s*\{[^{}]*\b(${names.map(RegExp.escape).join("|")})\b`);
    return (text) => USES_WHOLE.test(text) || reexport.test(text);
  }

  #compile<Result>(workspace: Workspace, query: (compilation: Compilation) => Promise<Result>): Promise<Result> {
    return this.#compiler.guard(() => this.#program.run(workspace, query));
  }
}
