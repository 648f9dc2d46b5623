import { nameOf } from "../../protocol/paths.ts";
import type { Callees, Callers, CodeSymbol, ExportFingerprint } from "../../protocol/symbols.ts";
import type { Place } from "../../protocol/system.ts";
import type { CodeErrors, Summary, SymbolReader, UnlinkedUse } from "../language.ts";
import { loadParser, type Parse } from "../tree_sitter.ts";
import type { SourceFile, Workspace } from "../workspace.ts";
import { mainFileOf } from "./entry_points.ts";
import { linkedFile, linkedProgram } from "./linked.ts";
import { calleesOf } from "./symbols/callees.ts";
import { callersOf, usersThroughInterfaces } from "./symbols/callers.ts";
import { GoCode } from "./symbols/code.ts";
import { errorsIn } from "./symbols/errors.ts";
import { fingerprintsOf } from "./symbols/fingerprints.ts";
import { summaryOf } from "./symbols/summary.ts";
import { type GoFile, nameIn } from "./syntax/file.ts";
import { localDeclarationAt, readGoFile } from "./syntax/read.ts";
import { KNOWN_PACKAGES } from "./types/known.ts";
import { Program, Source } from "./types/program.ts";

/** A file without the others, for what its own syntax tells. */
function alone(path: string, syntax: GoFile): Source {
  return new Source(path, syntax, new Program([], () => undefined));
}

/** Answers from the syntax that the graph was linked with, so it parses no file of the work tree. */
export class GoReader implements SymbolReader {
  readonly #versions = new WeakMap<Workspace, GoCode>();
  readonly #known = new Map<string, GoFile>();

  private constructor(private readonly parse: Parse) {}

  static async start(): Promise<GoReader> {
    return new GoReader(await loadParser("go"));
  }

  warmUp(workspace: Workspace): Promise<void> {
    return Promise.try(() => void this.#codeOf(workspace));
  }

  summarize(path: string, { text }: SourceFile, workspace: Workspace): Promise<Summary> {
    return Promise.try(() => {
      const linked = linkedFile(path, workspace);
      if (!linked) throw new Error("it could not be read when the repo was scanned");
      return summaryOf(alone(path, linked.syntax), text, workspace.importsOf(path), JSON.parse(linked.usedNames));
    });
  }

  fingerprints(path: string, { text }: SourceFile): Promise<ExportFingerprint[]> {
    return Promise.resolve(fingerprintsOf(alone(path, readGoFile(text, this.parse)), text));
  }

  callers(symbol: CodeSymbol, workspace: Workspace): Promise<Callers> {
    return callersOf(symbol, this.#codeOf(workspace));
  }

  callees(symbol: CodeSymbol, workspace: Workspace): Promise<Callees> {
    return calleesOf(symbol, this.#codeOf(workspace));
  }

  /** A package's name leads to its main file. No term keeps a local variable's place, so for one the file is parsed. */
  async definition(path: string, position: number, workspace: Workspace): Promise<Place | undefined> {
    const code = this.#codeOf(workspace);
    const file = code.program.files.get(path);
    if (!file) return undefined;
    const covers = (start: number, name = ""): boolean => start <= position && position < start + name.length;
    const meaning = code.mentionsIn(file, ([term, start]) => covers(start, nameIn(file.terms[term]))).at(0)?.meaning;
    const main = meaning?.mode === "package" ? mainFileOf(meaning.imported?.scope?.files ?? []) : undefined;
    const declared = meaning ? meaning.declared[0] : file.declared.find((one) => covers(one.position, one.name));
    const home = main ?? declared?.file;
    if (home) return home.isOutside ? undefined : { file: home.path, line: declared?.line ?? 1 };
    const lines = await code.linesOf(path);
    const local = localDeclarationAt(lines.text, position, this.parse);
    return local === undefined ? undefined : { file: path, line: lines.numberAt(local) };
  }

  errors(paths: string[], workspace: Workspace): Promise<CodeErrors> {
    return errorsIn(paths, this.#codeOf(workspace));
  }

  usersWithoutEdge(path: string, workspace: Workspace): UnlinkedUse[] {
    const code = this.#codeOf(workspace);
    const file = code.program.files.get(path);
    return file ? usersThroughInterfaces(file, code) : [];
  }

  #codeOf(workspace: Workspace): GoCode {
    const known = (path: string): GoFile | undefined => this.#knownOf(path);
    return this.#versions.getOrInsertComputed(workspace, () => new GoCode(workspace, linkedProgram(workspace, known)));
  }

  #knownOf(path: string): GoFile | undefined {
    if (!Object.hasOwn(KNOWN_PACKAGES, path)) return undefined;
    const text = `package ${nameOf(path)}\n${KNOWN_PACKAGES[path]}`;
    return this.#known.getOrInsertComputed(path, () => readGoFile(text, this.parse));
  }
}
