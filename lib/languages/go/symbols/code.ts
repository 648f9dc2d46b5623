import type { CodeSymbol, Site, SiteKind } from "../../../protocol/symbols.ts";
import { Lines, lowerBound } from "../../../text/lines.ts";
import type { SourceFile, Workspace } from "../../workspace.ts";
import { nameIn, type Term, type Use } from "../syntax/file.ts";
import { Checker } from "../types/checker.ts";
import { Dispatch } from "../types/dispatch.ts";
import type { Meaning } from "../types/meaning.ts";
import type { Declared, Program, Source } from "../types/program.ts";
import { dereferenced, type Members } from "../types/types.ts";
import { symbolsOf } from "./outline.ts";

/** One place where a name is used, or something without a name is called. */
export interface Mention {
  file: Source;
  name?: string;
  position: number;
  line: number;
  /** The call that calls it, or the value that a literal makes of it. Otherwise the unknown term. */
  around: Term;
  meaning: Meaning;
}

/** The declarations of the named type that a literal makes a value of. */
export function typesMadeBy({ mode, type }: Meaning): Declared[] {
  const made = dereferenced(type);
  return mode === "type" && made.kind === "named" ? made.variants : [];
}

const linesOfSources = new WeakMap<SourceFile, Lines>();

/** The uses of one name, by what they mean. Thousands of types may have a method of that name. */
interface Mentions {
  byDeclaration: Map<Declared, Mention[]>;
  /** Those that name a method of an interface are here too. */
  byInterface: Map<Members, Mention[]>;
  /** The calls that mean no known declaration. */
  unknown: Mention[];
}

/** The Go code of one version of the repo, with what each name in it means. */
export class GoCode {
  readonly checker = new Checker();
  readonly dispatch: Dispatch;
  readonly #symbols = new Map<Source, Map<Declared, CodeSymbol>>();
  readonly #topLevel = new Map<Source, { starts: number[]; declared: Declared[] }>();
  readonly #mentions = new Map<string, Mentions>();
  readonly #unnamedLiterals = new Map<Declared, Mention[]>();
  readonly #searchedForLiterals = new Set<Source>();

  constructor(readonly workspace: Workspace, readonly program: Program) {
    this.dispatch = new Dispatch(program, this.checker);
  }

  symbolsIn(file: Source): Map<Declared, CodeSymbol> {
    return this.#symbols.getOrInsertComputed(file, symbolsOf);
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
  mentionsIn(file: Source, isWanted?: (use: Use) => boolean): Mention[] {
    return file.uses(isWanted).sort((a, b) => a[1] - b[1]).map(([term, position, line, around]) => {
      const meaning = this.checker.meaning(file, term);
      return { file, name: nameIn(file.terms[term]), position, line, around: file.terms[around], meaning };
    });
  }

  /** Every use of a name in the repo, whatever it means there. */
  mentionsOf(name: string): Mentions {
    return this.#mentions.getOrInsertComputed(name, () => {
      const found: Mentions = { byDeclaration: new Map(), byInterface: new Map(), unknown: [] };
      for (const file of this.program.filesWith(name, "terms")) {
        for (const mention of this.mentionsIn(file, ([term]) => nameIn(file.terms[term]) === name)) {
          const [{ declared }, through] = [mention.meaning, this.dispatch.interfaceOf(mention.meaning)];
          for (const one of declared) found.byDeclaration.getOrInsert(one, []).push(mention);
          if (through) found.byInterface.getOrInsert(through, []).push(mention);
          if (declared.length === 0 && this.kindOf(mention) === "call") found.unknown.push(mention);
        }
      }
      return found;
    });
  }

  /** The literals of a type that do not spell its name: those of an alias, and the inner ones of `[]T{{…}}`. */
  unnamedLiteralsOf(target: Declared): Mention[] {
    // Only a file that depends on the type's can have one. The dependents of a searched file have been searched too.
    const paths = new Set([target.file.path]);
    for (const path of paths) {
      const file = this.program.files.get(path);
      if (!file || this.#searchedForLiterals.has(file)) continue;
      this.#searchedForLiterals.add(file);
      for (const importer of this.workspace.importersOf(path)) paths.add(importer);
      for (const mention of this.mentionsIn(file, (use) => file.terms[use[3]][0] === "value")) {
        const made = typesMadeBy(mention.meaning).filter((type) => !mention.meaning.declared.includes(type));
        for (const type of made) this.#unnamedLiterals.getOrInsert(type, []).push(mention);
      }
    }
    return this.#unnamedLiterals.get(target) ?? [];
  }

  /** A conversion is no call, and neither is `handlers[i]()` a call of `handlers`. */
  kindOf({ file, around, meaning }: Mention): SiteKind {
    if (around[0] !== "call") return around[0] === "value" ? "new" : "reference";
    const callee = this.checker.meaning(file, around[1]);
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
