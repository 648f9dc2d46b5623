import type * as ast from "tsnative/ast";
import type { Checker, NodeHandle, Program } from "tsnative/async";
import type { CodeSymbol } from "../../../protocol/symbols.ts";
import type { Declared } from "../syntax/recognise.ts";
import { WordIndex } from "../../../text/word_index.ts";
import { Parsed } from "../syntax/parsed.ts";
import type { Workspace } from "../../workspace.ts";
import type { Script } from "./names.ts";
import { type Inputs, originalSpelling } from "./inputs.ts";
import { isInComment } from "../syntax/comments.ts";

const usesClasses = ({ classes }: Script): boolean => classes !== undefined;

/** A node of the repo. */
export interface Located<Node extends ast.Node = ast.Node> {
  parsed: Parsed;
  node: Node;
}

/** The compiler's view of one version of the repo, in terms of module ids. */
export class Compilation {
  readonly checker: Checker;
  readonly scripts: ReadonlyMap<string, Script>;
  readonly #program: Program;
  readonly #paths: Map<string, string>;
  readonly #files: Map<string, string>;
  readonly #parsed = new Map<string, Promise<Parsed>>();
  readonly #matches = new Map<RegExp, Map<string, number[]>>();
  readonly words: WordIndex;
  readonly #filesThat = new Map<(script: Script) => unknown, string[]>();
  /** An estimate of what the syntax trees that it has fetched take. */
  decodedBytes = 0;

  constructor(readonly workspace: Workspace, program: Program, { scripts, paths }: Inputs) {
    this.checker = program.getProject().checker;
    this.scripts = scripts;
    this.#program = program;
    this.words = new WordIndex(
      scripts.entries().map(([file, { code }]) => [file, code]),
      (text, position) => !isInComment(text, position),
    );
    this.#paths = paths;
    this.#files = new Map([...paths].map(([file, path]) => [path, file]));
  }

  parsed(file: string): Promise<Parsed> {
    return this.#parsed.getOrInsertComputed(file, async () => {
      const [path, script] = [this.#paths.get(file), this.scripts.get(file)];
      const source = path && await this.#program.getSourceFile(path);
      if (!source || !script) throw new Error(`Cannot read "${file}": the compiler did not load it`);
      this.decodedBytes += 5000 + 15 * script.code.text.length;
      return new Parsed(file, source, script);
    });
  }

  hasParsed(file: string): boolean {
    return this.#parsed.has(file);
  }

  /** A symbol's syntax in the compiler's tree. */
  async declarationOf({ file, name }: CodeSymbol): Promise<[Parsed, Declared]> {
    const parsed = await this.parsed(file);
    const declared = parsed.declarations.find((one) => one.name === name);
    if (!declared) throw new Error(`Cannot find the symbol "${file}#${name}"`);
    return [parsed, declared];
  }

  /** Where a global pattern matches, for each file in which it does. */
  matches(pattern: RegExp): Map<string, number[]> {
    return this.#matches.getOrInsertComputed(pattern, () => {
      const all = [...this.scripts].map(([file, script]) =>
        [file, [...script.code.text.matchAll(pattern)].map(({ index }) => index)] as const
      );
      return new Map(all.filter(([, positions]) => positions.length > 0));
    });
  }

  /** The files, among those given or else all, whose code has a word. */
  filesWith(word: string, among?: string[]): string[] {
    const hasWord = (file: string): boolean => this.words.has(this.scripts.get(file)?.code ?? { text: "" }, word);
    return among?.filter(hasWord) ?? this.words.pathsWith(word);
  }

  /** The files whose script passes a test. The answer is kept for that function. */
  filesThat(test: (script: Script) => unknown): string[] {
    return this.#filesThat.getOrInsertComputed(
      test,
      () => [...this.scripts].filter(([, script]) => test(script)).map(([file]) => file),
    );
  }

  /** The module that a declaration is in; none for a package or the platform. */
  fileOf({ path }: NodeHandle): string | undefined {
    return this.#files.get(path);
  }

  /** Those of the declarations that are in the repo. */
  async locate(handles: readonly NodeHandle[]): Promise<Located[]> {
    const located = await Promise.all(handles.map(async (handle) => {
      const file = this.fileOf(handle);
      if (file === undefined) return [];
      const [parsed, node] = [await this.parsed(file), await handle.resolve()];
      return node ? [{ parsed, node }] : [];
    }));
    return located.flat();
  }

  /** The module of the repo that a specifier in a file means. */
  resolve(file: string, specifier: string): string | undefined {
    return this.workspace.targetsOf(file, originalSpelling(specifier))[0] ?? this.#files.get(specifier);
  }

  /** The scripts that import a module, and the Angular templates that use it. */
  importersOf(file: string): string[] {
    const templates = this.filesThat(usesClasses)
      .filter((user) => this.scripts.get(user)?.classes?.some((used) => used.file === file));
    return [...new Set([...this.workspace.importersOf(file).filter((user) => this.scripts.has(user)), ...templates])];
  }
}
