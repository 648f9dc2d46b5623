import { nameOf } from "../../protocol/paths.ts";
import type { Callees, Callers, CodeSymbol, ExportFingerprint } from "../../protocol/symbols.ts";
import type { CodeErrors, Summary, SymbolReader } from "../language.ts";
import { loadParser, type Parse } from "../tree_sitter.ts";
import type { SourceFile, Workspace } from "../workspace.ts";
import { calleesOf } from "./symbols/callees.ts";
import { callersOf, usersThroughInterfaces } from "./symbols/callers.ts";
import { GoCode } from "./symbols/code.ts";
import { definitionAt } from "./symbols/definition.ts";
import { errorsIn } from "./symbols/errors.ts";
import { fingerprintsOf } from "./symbols/fingerprints.ts";
import { summaryOf } from "./symbols/summary.ts";
import type { GoFile } from "./syntax/file.ts";
import { localDeclarationAt, readGoFile } from "./syntax/read.ts";
import { KNOWN_PACKAGES } from "./types/known.ts";

/** Answers from the syntax that the graph was linked with, so it parses no file of the work tree. */
export class GoReader implements SymbolReader {
  readonly #versions = new WeakMap<Workspace, GoCode>();
  readonly #known = new Map<string, GoFile>();

  private constructor(private readonly parse: Parse) {}

  static async start(): Promise<GoReader> {
    return new GoReader(await loadParser("go"));
  }

  codeOf(workspace: Workspace): GoCode {
    return this.#versions.getOrInsertComputed(workspace, () => new GoCode(workspace, (path) => this.#knownOf(path)));
  }

  warmUp(workspace: Workspace): Promise<void> {
    this.codeOf(workspace).methodsNamed("");
    return Promise.resolve();
  }

  async summarize(path: string, _source: SourceFile, workspace: Workspace): Promise<Summary> {
    const code = this.codeOf(workspace);
    const file = code.program.files.get(path);
    if (!file) throw new Error("it could not be read when the repo was scanned");
    return await summaryOf(file, code);
  }

  fingerprints(file: string, { text }: SourceFile): Promise<ExportFingerprint[]> {
    return Promise.resolve(fingerprintsOf(file, text, readGoFile(text, this.parse)));
  }

  callers(symbol: CodeSymbol, workspace: Workspace): Promise<Callers> {
    return callersOf(symbol, this.codeOf(workspace));
  }

  callees(symbol: CodeSymbol, workspace: Workspace): Promise<Callees> {
    return calleesOf(symbol, this.codeOf(workspace));
  }

  async definition(
    path: string,
    position: number,
    workspace: Workspace,
  ): Promise<{ file: string; line: number } | undefined> {
    const code = this.codeOf(workspace);
    const file = code.program.files.get(path);
    const named = file && definitionAt(file, position, code);
    if (named) return named;
    const lines = await code.linesOf(path);
    const local = localDeclarationAt(lines.text, position, this.parse);
    return local === undefined ? undefined : { file: path, line: lines.numberAt(local) };
  }

  errors(paths: string[], workspace: Workspace): Promise<CodeErrors> {
    return errorsIn(paths, this.codeOf(workspace));
  }

  usersWithoutEdge(path: string, workspace: Workspace): { file: string; name: string }[] {
    const code = this.codeOf(workspace);
    const file = code.program.files.get(path);
    return file ? usersThroughInterfaces(file, code) : [];
  }

  #knownOf(path: string): GoFile | undefined {
    if (!Object.hasOwn(KNOWN_PACKAGES, path)) return undefined;
    return this.#known.getOrInsertComputed(
      path,
      () => readGoFile(`package ${nameOf(path)}\n${KNOWN_PACKAGES[path]}`, this.parse),
    );
  }
}
