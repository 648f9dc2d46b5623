import type { CodeSymbol, Site, SiteKind } from "../../../protocol/symbols.ts";
import { Lines, lowerBound } from "../../../text/lines.ts";
import type { SourceFile, Workspace } from "../../workspace.ts";
import { isLinkedGoFile } from "../linked.ts";
import { type GoFile, nameIn, type Use } from "../syntax/file.ts";
import { Checker } from "../types/checker.ts";
import { Dispatch } from "../types/dispatch.ts";
import type { Meaning } from "../types/meaning.ts";
import { type Declared, Program, type Source } from "../types/program.ts";
import { dereferenced } from "../types/types.ts";
import { symbolsOf } from "./outline.ts";

/** One place where a name is used, or something without a name is called. */
export interface Mention {
  file: Source;
  use: Use;
  meaning: Meaning;
}

/** The declarations of the named type that a literal makes a value of. */
export function typesMadeBy({ mode, type }: Meaning): Declared[] {
  const made = dereferenced(type);
  return mode === "type" && made.kind === "named" ? made.variants : [];
}

const linesOfSources = new WeakMap<SourceFile, Lines>();

/** The Go code of one version of the repo, with what each name in it means. */
export class GoCode {
  readonly program: Program;
  readonly checker = new Checker();
  readonly dispatch: Dispatch;
  readonly #symbols = new Map<Source, Map<Declared, CodeSymbol>>();
  readonly #topLevel = new Map<Source, { starts: number[]; declared: Declared[] }>();
  readonly #mentions = new Map<string, Mention[]>();
  #literals?: Mention[];
  #methodsByName?: Map<string, Declared[]>;

  constructor(readonly workspace: Workspace, known: (path: string) => GoFile | undefined) {
    const linked = new Map(
      workspace.filesOf("go").flatMap((path) => {
        const shared = workspace.sharedOf(path);
        return isLinkedGoFile(shared) ? [[path, shared] as const] : [];
      }),
    );
    const files = linked.entries().map(([path, { syntax }]): [string, GoFile] => [path, syntax]);
    this.program = new Program(files, (file, path) => linked.get(file)?.places.get(path), known);
    this.dispatch = new Dispatch(this.program, this.checker);
  }

  /** A file's symbols in source order. Type parameters and the members of types with no name are none. */
  symbolsIn(file: Source): Map<Declared, CodeSymbol> {
    return this.#symbols.getOrInsertComputed(
      file,
      () => new Map(symbolsOf(file.path, file.syntax).entries().map(([place, one]) => [file.declared[place], one])),
    );
  }

  symbolOf(declared: Declared): CodeSymbol | undefined {
    return declared.file.isOutside ? undefined : this.symbolsIn(declared.file).get(declared);
  }

  declarationOf({ file: path, name }: CodeSymbol): Declared {
    const file = this.program.files.get(path);
    const [declared] = (file && this.symbolsIn(file).entries().find(([, symbol]) => symbol.name === name)) ?? [];
    if (!declared) throw new Error(`Cannot find the symbol "${path}#${name}"`);
    return declared;
  }

  /** The top-level declaration that holds a position. */
  enclosing(file: Source, position: number): Declared | undefined {
    const { starts, declared } = this.#topLevel.getOrInsertComputed(file, () => {
      const declared = file.declared.filter(({ kind, container }) => kind === "method" || container === "");
      return { declared, starts: declared.map(({ start }) => start) };
    });
    const last = declared[lowerBound(starts, position + 1) - 1];
    return last && position < last.end ? last : undefined;
  }

  /** The uses in a file that pass a test, in source order. Only those are resolved. */
  mentionsIn(file: Source, isWanted: (use: Use) => boolean = () => true): Mention[] {
    return file.syntax.uses.filter(isWanted).sort((a, b) => a[1] - b[1])
      .map((use) => ({ file, use, meaning: this.checker.meaning(file, use[0]) }));
  }

  /** Every use of a name in the repo, whatever it means there. */
  mentionsOf(name: string): Mention[] {
    return this.#mentions.getOrInsertComputed(
      name,
      () =>
        this.#filesWith(name).flatMap((file) =>
          this.mentionsIn(file, ([term]) => nameIn(file.syntax.terms[term]) === name)
        ),
    );
  }

  /** The literals of a type that do not spell its name: those of an alias, and the inner ones of `[]T{{…}}`. */
  unnamedLiteralsOf(target: Declared): Mention[] {
    this.#literals ??= [...this.program.files.values()].flatMap((file) =>
      this.mentionsIn(file, ([, , , around]) => around !== undefined && file.syntax.terms[around][0] === "value")
    );
    return this.#literals.filter(({ meaning }) =>
      !meaning.declared.includes(target) && typesMadeBy(meaning).includes(target)
    );
  }

  #filesWith(name: string): Source[] {
    return [...this.program.files.values()].filter(({ syntax }) => syntax.terms.some((term) => nameIn(term) === name));
  }

  /** The methods of that name, on any type but an interface. */
  methodsNamed(name: string): Declared[] {
    this.#methodsByName ??= Map.groupBy(
      this.program.files.values().flatMap(({ declared }) => declared.filter(({ kind }) => kind === "method")),
      (method) => method.name,
    );
    return this.#methodsByName.get(name) ?? [];
  }

  /** The methods that a use of an interface's method can reach. */
  implementationsOf(meaning: Meaning): Declared[] {
    const through = this.dispatch.interfaceOf(meaning);
    if (!through) return [];
    return this.methodsNamed(meaning.declared[0].name).filter((one) => this.dispatch.reaches(through, one) === "yes");
  }

  /** A conversion is no call, and neither is `handlers[i]()` a call of `handlers`. */
  kindOf({ file, use: [, , , around], meaning }: Mention): SiteKind {
    const term = around === undefined ? undefined : file.syntax.terms[around];
    if (term?.[0] === "value") return "new";
    if (term?.[0] !== "call") return "reference";
    const callee = this.checker.meaning(file, term[1]);
    return callee.mode !== "type" && callee.declared === meaning.declared ? "call" : "reference";
  }

  async linesOf(path: string): Promise<Lines> {
    const source = await this.workspace.source(path);
    return linesOfSources.getOrInsertComputed(source, () => new Lines(source.text));
  }

  site(file: Source, lines: Lines, position: number, kind: SiteKind): Site {
    const holder = this.enclosing(file, position);
    const enclosing = holder && this.symbolOf(holder)?.name;
    return { file: file.path, ...lines.place(position), kind, ...enclosing && { enclosing } };
  }
}
