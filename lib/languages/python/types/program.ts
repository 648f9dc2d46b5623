import { nameOf, parentOf } from "../../../protocol/paths.ts";
import { WordIndex } from "../../../text/word_index.ts";
import type { Target } from "../../language.ts";
import type { SourceFile, Workspace } from "../../workspace.ts";
import { isInit, ModuleTree } from "../imports/modules.ts";
import type { Node, PythonFile, Scope } from "../syntax/file.ts";
import { expressionOf } from "../syntax/nodes.ts";
import { Annotations } from "./annotations.ts";
import { Calls } from "./calls.ts";
import { Classes } from "./classes.ts";
import { Dispatch } from "./dispatch.ts";
import { infer } from "./expressions.ts";
import { Families } from "./families.ts";
import { Inference } from "./inference.ts";
import { Members } from "./members.ts";
import { type Meaning, Names } from "./names.ts";
import { Operations } from "./operations.ts";
import { MOST_CHARACTERS, type Trees } from "./trees.ts";
import { instance, type Type, union, UNKNOWN } from "./values.ts";
import { Variables } from "./variables.ts";

/** `pkg.mod` for `pkg/mod.py`, as far as the path goes. */
function dottedPath(file: string): string {
  return (isInit(file) ? parentOf(file) : file.replace(/\.\w+$/, "")).replaceAll("/", ".");
}

/** One version of a repo's Python. Files are parsed, and types worked out, only as questions need them. */
export class Program {
  readonly inference = new Inference();
  readonly names: Names = new Names(this);
  readonly variables: Variables = new Variables(this);
  readonly annotations: Annotations = new Annotations(this);
  readonly classes: Classes = new Classes(this);
  readonly members: Members = new Members(this);
  readonly calls: Calls = new Calls(this);
  readonly operations: Operations = new Operations(this);
  readonly families: Families = new Families(this);
  readonly dispatch: Dispatch = new Dispatch(this);
  readonly tree: ModuleTree;
  readonly #types = this.inference.memo<Node, Type>([], UNKNOWN);
  readonly #files = this.inference.table<string, PythonFile | undefined>();
  readonly #imports = new Map<string, Map<string, Target>>();
  readonly #words: WordIndex;
  readonly #matching = new Map<string, string[]>();
  readonly #byLastName: Map<string, string[]>;

  constructor(
    readonly workspace: Workspace,
    readonly sources: ReadonlyMap<string, SourceFile>,
    readonly stubs: PythonFile,
    private readonly trees: Trees,
  ) {
    this.#words = new WordIndex(sources);
    this.tree = new ModuleTree(sources.keys());
    this.#byLastName = Map.groupBy([...sources.keys()].map(dottedPath), (path) => nameOf(path.replaceAll(".", "/")));
  }

  /** Nothing for a file that cannot be read or parsed, which the workspace then knows. */
  file(path: string | undefined): PythonFile | undefined {
    const source = path === undefined ? undefined : this.sources.get(path);
    if (path === undefined || !source || source.failure) return undefined;
    return this.#files.getOrInsertComputed(path, () => {
      try {
        return this.trees.of(path, source);
      } catch {
        this.workspace.unreadable.add(path);
      }
    });
  }

  /** The files that have a word, in code or elsewhere. With a pattern, only those whose text matches it too. */
  pathsWith(word: string, pattern?: RegExp): string[] {
    const paths = this.#words.pathsWith(word);
    const matches = (path: string): boolean => pattern?.test(this.sources.get(path)?.text ?? "") ?? true;
    return pattern ? this.#matching.getOrInsertComputed(`${word} ${pattern}`, () => paths.filter(matches)) : paths;
  }

  /**
   * Parses files one by one. A whole repo's trees may not fit in memory, so now and then all are dropped, with every type.
   * Between two files, the caller may therefore hold only nodes of `kept`.
   */
  *scan(paths: string[], kept?: PythonFile): Generator<PythonFile> {
    let characters = 0;
    for (const path of paths) {
      // Without the second test, a question whose types alone fill the memory would start again at every file.
      if (this.trees.isFull && characters > MOST_CHARACTERS / 4) {
        this.trees.clear();
        this.inference.forget();
        if (kept) this.#files.set(kept.path, kept);
        characters = 0;
      }
      const file = this.file(path);
      characters += file?.text.length ?? 0;
      if (file) yield file;
    }
  }

  importsOf(path: string): Map<string, Target> {
    const imports = this.workspace.importsOf(path);
    return this.#imports.getOrInsertComputed(path, () => new Map(imports.map((one) => [one.specifier, one.target])));
  }

  /** Whether what looks like an outside package may be a module of the repo, on a path that no config shows. */
  mayBeOwn(specifier: string, { undeclared }: { undeclared?: true }): boolean {
    const namesakes = undeclared && this.#byLastName.get(specifier.slice(specifier.lastIndexOf(".") + 1));
    return namesakes?.some((path) => `.${path}`.endsWith(`.${specifier}`)) ?? false;
  }

  readonly typeOf = (node: Node | undefined): Type => node ? this.#types(node, () => infer(node, this)) : UNKNOWN;

  /** The declarations that a name means, whether it stands alone or after a dot. */
  meaningsOf(name: Node): Meaning[] {
    const expression = expressionOf(name);
    if (expression === name) return this.names.meaningsOf(name);
    const members = this.members.of(this.typeOf(expression.children[0]), name.name);
    const meanings = members.flatMap(({ meanings }) => meanings);
    return meanings.length > 0 ? meanings : [UNKNOWN];
  }

  stubClass(name: string): Scope {
    const [binding] = this.stubs.scope.bindings.get(name) ?? [];
    if (binding?.kind !== "class") throw new Error(`Cannot find the built-in class "${name}"`);
    return binding.body;
  }

  builtin(name: string, ...args: Type[]): Type {
    return [instance(this.stubClass(name), args)];
  }

  tuple(items: Type[]): Type {
    return [instance(this.stubClass("tuple"), [union(items)], { items })];
  }
}
