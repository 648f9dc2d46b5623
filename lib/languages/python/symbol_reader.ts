import type { Callees, Callers, CodeSymbol, ExportFingerprint } from "../../protocol/symbols.ts";
import type { Place } from "../../protocol/system.ts";
import type { CodeErrors, Summary, SymbolReader } from "../language.ts";
import { loadParser, type Parse } from "../tree_sitter.ts";
import type { SourceFile, Workspace } from "../workspace.ts";
import { calleesOf } from "./symbols/callees.ts";
import { callersOf } from "./symbols/callers.ts";
import { definitionAt } from "./symbols/definition.ts";
import { ErrorFinder } from "./symbols/errors.ts";
import { Dispatch } from "./symbols/dispatch.ts";
import { fingerprintsOf } from "./symbols/fingerprints.ts";
import { summaryOf } from "./symbols/summary.ts";
import type { ParsedFile } from "./syntax/file.ts";
import { parseFile } from "./syntax/parse.ts";
import { Program } from "./types/program.ts";
import { STUBS } from "./types/stubs.ts";

/** How many characters of source keep their trees from one version to the next. A tree takes about 30 times its text. */
const KEPT_CHARACTERS = 4_000_000;
/** A program holds every tree that it has read, so past this many characters the next question gets a new one. */
const MOST_IN_PROGRAM = 16_000_000;

interface Version {
  program: Program;
  dispatch: Dispatch;
}

/** Reads symbols with tree-sitter and our own inference of types, so it needs no Python and starts no process. */
export class PythonReader implements SymbolReader {
  readonly #versions = new WeakMap<Workspace, Version>();
  readonly #sources = new WeakMap<Workspace, Promise<Map<string, SourceFile>>>();
  /** The least recently used come first. */
  readonly #kept = new Map<SourceFile, ParsedFile>();
  #keptCharacters = 0;
  #stubs?: ParsedFile;

  private constructor(private readonly parse: Parse) {}

  static async start(): Promise<PythonReader> {
    return new PythonReader(await loadParser("python"));
  }

  async warmUp(workspace: Workspace): Promise<void> {
    await this.#versionOf(workspace);
  }

  summarize(file: string, source: SourceFile): Promise<Summary> {
    return Promise.try(() => summaryOf(this.#parsed(file, source)));
  }

  fingerprints(file: string, { text }: SourceFile): Promise<ExportFingerprint[]> {
    return Promise.try(() => fingerprintsOf(parseFile(file, text, this.parse)));
  }

  hasSyntaxError(file: string, source: SourceFile): Promise<boolean> {
    return Promise.try(() => this.#parsed(file, source).errorLine !== undefined);
  }

  async callers(symbol: CodeSymbol, workspace: Workspace): Promise<Callers> {
    const { program, dispatch } = await this.#versionOf(workspace);
    return callersOf(symbol, program, dispatch);
  }

  async callees(symbol: CodeSymbol, workspace: Workspace): Promise<Callees> {
    const { program, dispatch } = await this.#versionOf(workspace);
    return calleesOf(symbol, program, dispatch);
  }

  async definition(file: string, position: number, workspace: Workspace): Promise<Place | undefined> {
    return definitionAt(file, position, (await this.#versionOf(workspace)).program);
  }

  async errors(files: string[], workspace: Workspace): Promise<CodeErrors> {
    const { program, dispatch } = await this.#versionOf(workspace);
    const finder = new ErrorFinder(program, dispatch);
    const errors = files.flatMap((path) => program.file(path) ?? []).flatMap((file) => finder.in(file));
    return { errors, caveats: ["In Python, names and the arguments of calls are checked, but not their types."] };
  }

  async #versionOf(workspace: Workspace): Promise<Version> {
    const sources = await this.#sources.getOrInsertComputed(
      workspace,
      () => workspace.sources(workspace.filesOf("python")),
    );
    const known = this.#versions.get(workspace);
    if (known && known.program.parsedCharacters < MOST_IN_PROGRAM) return known;
    this.#stubs ??= parseFile("", STUBS, this.parse);
    const program = new Program(workspace, sources, this.#stubs, (file, source) => this.#parsed(file, source));
    const version = { program, dispatch: new Dispatch(program) };
    this.#versions.set(workspace, version);
    return version;
  }

  #parsed(file: string, source: SourceFile): ParsedFile {
    const parsed = this.#kept.get(source) ?? parseFile(file, source.text, this.parse);
    if (!this.#kept.delete(source)) this.#keptCharacters += source.text.length;
    this.#kept.set(source, parsed);
    for (const oldest of this.#kept.keys()) {
      if (this.#keptCharacters <= KEPT_CHARACTERS || oldest === source) break;
      this.#kept.delete(oldest);
      this.#keptCharacters -= oldest.text.length;
    }
    return parsed;
  }
}
