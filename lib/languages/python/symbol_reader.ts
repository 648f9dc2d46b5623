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

/** A tree takes about 30 times its text. Past this many characters, the next question starts with none. */
const MOST_CHARACTERS = 16_000_000;
/** Every file may be summarized, so those trees are kept only up to this many. */
const MOST_FOR_SUMMARIES = 4_000_000;

interface Version {
  program: Program;
  dispatch: Dispatch;
}

/** Reads symbols with tree-sitter and our own inference of types, so it needs no Python and starts no process. */
export class PythonReader implements SymbolReader {
  #versions = new WeakMap<Workspace, Promise<Version>>();
  #trees = new WeakMap<SourceFile, ParsedFile>();
  /** Of all the trees that were kept, though an edit may have freed some. */
  #characters = 0;
  #stubs?: ParsedFile;

  private constructor(private readonly parse: Parse) {}

  static async start(): Promise<PythonReader> {
    return new PythonReader(await loadParser("python"));
  }

  async warmUp(workspace: Workspace): Promise<void> {
    await this.#versionOf(workspace);
  }

  summarize(file: string, source: SourceFile): Promise<Summary> {
    return Promise.try(() => summaryOf(this.#parsed(file, source, MOST_FOR_SUMMARIES)));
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

  #versionOf(workspace: Workspace): Promise<Version> {
    if (this.#characters > MOST_CHARACTERS) {
      [this.#versions, this.#trees, this.#characters] = [new WeakMap(), new WeakMap(), 0];
    }
    return this.#versions.getOrInsertComputed(workspace, async () => {
      const reading = workspace.sources(workspace.filesOf("python"));
      this.#stubs ??= parseFile("", STUBS, this.parse);
      const program = new Program(workspace, await reading, this.#stubs, (file, source) => this.#parsed(file, source));
      return { program, dispatch: new Dispatch(program) };
    });
  }

  #parsed(file: string, source: SourceFile, most = Infinity): ParsedFile {
    const parsed = this.#trees.get(source) ?? parseFile(file, source.text, this.parse);
    if (this.#trees.has(source) || this.#characters > most) return parsed;
    this.#trees.set(source, parsed);
    this.#characters += source.text.length;
    return parsed;
  }
}
