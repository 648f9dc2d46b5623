import { nameOf, parentOf } from "../../../protocol/paths.ts";
import { WordIndex } from "../../../text/word_index.ts";
import { buildTogether, conditionOf } from "../modules/constraints.ts";
import { customaryName, isStandard } from "../modules/modules.ts";
import { type Declaration, type GoFile, type ImportSpec, isTestFile, type Term, type Use } from "../syntax/file.ts";
import type { Meaning } from "./meaning.ts";

/** A declaration with the file that it is in. */
export interface Declared extends Declaration {
  file: Source;
}

/** What an import stands for. Of a package outside the repo, some declarations may be known or none. */
export interface Imported {
  spec: ImportSpec;
  scope?: Scope;
  isOutside: boolean;
}

/** The folder that an import leads to, `outside`, or nothing if it should lead into the repo and does not. */
export type Locate = (file: string, path: string) => { folder: string } | "outside" | undefined;

/** A file of a program. */
export class Source {
  readonly isTest: boolean;
  #declared?: Declared[];
  #terms?: Term[];
  #uses?: Uint32Array;
  #meanings?: (Meaning | undefined)[];
  #scope?: Scope;
  #condition?: string;
  #imports?: Imported[];
  #qualifiers?: Map<string, Imported>;

  /** `isOutside` is set for the declarations that stand in for a package outside the repo. */
  constructor(readonly path: string, readonly syntax: GoFile, readonly program: Program, readonly isOutside = false) {
    this.isTest = isTestFile(path);
  }

  get declared(): Declared[] {
    if (this.#declared) return this.#declared;
    this.#declared = this.program.unpack<Declared>(this.syntax.json.declarations);
    for (const declared of this.#declared) declared.file = this;
    return this.#declared;
  }

  get terms(): Term[] {
    this.#terms ??= this.program.unpack(this.syntax.json.terms);
    return this.#terms;
  }

  /** The uses that pass a test. They are kept as bare numbers, in a fifth of the memory that their arrays would take. */
  uses(isWanted: (use: Use) => boolean = () => true): Use[] {
    this.#uses ??= new Uint32Array(this.program.unpack<number>(this.syntax.json.uses));
    const [all, found]: [Uint32Array, Use[]] = [this.#uses, []];
    for (let at = 0; at < all.length; at += 4) {
      const use: Use = [all[at], all[at + 1], all[at + 2], all[at + 3]];
      if (isWanted(use)) found.push(use);
    }
    return found;
  }

  /** What the checker has found out about each term. */
  get meanings(): (Meaning | undefined)[] {
    this.#meanings ??= new Array(this.terms.length);
    return this.#meanings;
  }

  get condition(): string {
    this.#condition ??= conditionOf(this.path, this.syntax.constraint);
    return this.#condition;
  }

  /** By custom, the tag `ignore` keeps a file out of every build. */
  get isIgnored(): boolean {
    return /(?<!!)\bignore\b/.test(this.condition);
  }

  get scope(): Scope {
    this.#scope ??= this.program.scopeOf(this);
    return this.#scope;
  }

  get imports(): Imported[] {
    this.#imports ??= this.syntax.imports.map((spec) => this.program.imported(this, spec));
    return this.#imports;
  }

  /** The import that a name such as `fmt` stands for. */
  qualifier(name: string): Imported | undefined {
    this.#qualifiers ??= new Map(
      this.imports.flatMap((imported): [string, Imported][] => {
        const { spec: { alias, path }, scope } = imported;
        if (alias ?? scope) return [[alias ?? scope?.name ?? "", imported]];
        // A path that ends in `/v1` may hold a package of that name, or be a version of the one before it.
        const isFree = (guess: string): boolean =>
          !this.scope.declares(guess) && !this.syntax.imports.some((spec) => spec.alias === guess);
        return [nameOf(path), customaryName(path)].filter(isFree).map((guess) => [guess, imported]);
      }).sort(([, a], [, b]) => Number(a.scope !== undefined) - Number(b.scope !== undefined)),
    );
    return this.#qualifiers.get(name);
  }
}

/** The names that the files of one package declare, for every build and with its own tests. */
export class Scope {
  /** A file with a syntax error may declare more than could be read. */
  readonly isWhole: boolean;
  #names?: Map<string, Declared[]>;

  constructor(readonly folder: string, readonly name: string, readonly files: Source[]) {
    this.isWhole = files.every(({ syntax }) => !syntax.failure);
  }

  /** Methods are under `Type.method`. */
  get #all(): Map<string, Declared[]> {
    if (this.#names) return this.#names;
    const all = this.files.flatMap(({ declared }) => declared);
    const names = Map.groupBy(all.filter(({ container }) => container === ""), ({ name }) => name);
    for (const method of all.filter(({ kind }) => kind === "method")) {
      const [owner] = names.get(method.container ?? "") ?? [];
      const aliased = owner?.kind === "alias" ? owner.file.terms[owner.term] : undefined;
      names.getOrInsert(`${aliased?.[0] === "name" ? aliased[1] : method.container}.${method.name}`, []).push(method);
    }
    this.#names = names;
    return names;
  }

  declares(name: string): boolean {
    return this.#all.has(name);
  }

  /** The declarations of a name that a file can mean: one, or one for each build that the file is part of. */
  find(name: string, from: Source): Declared[] {
    const all = this.#all.get(name);
    if (!all || (all.length === 1 && !all[0].file.isTest)) return all ?? [];
    const seesTests = from.isTest && parentOf(from.path) === this.folder;
    return from.program.variantsFor(from, all.filter(({ file }) => seesTests || !file.isTest));
  }
}

/** The go command skips a file whose name starts with `_` or `.`, so it is a package of its own. */
function packageKey({ path, syntax }: Source): string {
  return /^[_.]/.test(nameOf(path)) ? path : syntax.package;
}

/** How many characters of JSON a program unpacks before `trimmed` starts anew. They take some 200 MB. */
const MOST_UNPACKED = 16_000_000;

/** The Go files of one state of the repo, as packages. Each package is indexed when it is first asked about. */
export class Program {
  readonly files: ReadonlyMap<string, Source>;
  readonly #folders: Map<string, Source[]>;
  readonly #scopes = new Map<string, Map<string, Scope>>();
  readonly #outside = new Map<string, Scope | undefined>();
  readonly #together = new Map<string, Map<string, boolean>>();
  readonly #words = new Map<string, WordIndex>();
  #unpacked = 0;

  /** `known` gives what is known of a package outside the repo. */
  constructor(
    files: Iterable<[string, GoFile]>,
    private readonly locate: Locate,
    private readonly known: (path: string) => GoFile | undefined = () => undefined,
  ) {
    this.files = new Map([...files].map(([path, syntax]) => [path, new Source(path, syntax, this)]));
    this.#folders = Map.groupBy(this.files.values(), ({ path }) => parentOf(path));
  }

  unpack<Item>(json: string): Item[] {
    this.#unpacked += json.length;
    return JSON.parse(json);
  }

  /** The same program, without what it has worked out if that has grown large. For work that passes over every file. */
  trimmed(): Program {
    if (this.#unpacked < MOST_UNPACKED) return this;
    return new Program(this.files.values().map(({ path, syntax }) => [path, syntax]), this.locate, this.known);
  }

  /** The files that may use or declare a name. */
  filesWith(name: string, part: "terms" | "declarations"): Source[] {
    const index = this.#words.getOrInsertComputed(
      part,
      () => new WordIndex(new Map(this.files.values().map(({ path, syntax }) => [path, { text: syntax.json[part] }]))),
    );
    return index.pathsWith(name).flatMap((path) => this.files.get(path) ?? []);
  }

  scopeOf(file: Source): Scope {
    const folder = parentOf(file.path);
    const scope = file.isOutside ? this.outside(folder) : this.#scopesIn(folder).get(packageKey(file));
    return scope ?? new Scope(folder, file.syntax.package, [file]);
  }

  /** The package that importing a folder gives. Beside it may be its `_test` package and programs that are not built. */
  importable(folder: string): Scope | undefined {
    const weight = ({ name, files }: Scope): number =>
      files.filter((file) => !file.isTest && packageKey(file) === name && !file.isIgnored).length *
      (name === "main" || name === "" ? 0.001 : 1);
    const scopes = [...this.#scopesIn(folder).values()];
    return scopes.length === 1 ? scopes[0] : scopes.sort((a, b) => weight(b) - weight(a))[0];
  }

  outside(path: string): Scope | undefined {
    return this.#outside.getOrInsertComputed(path, () => {
      const syntax = this.known(path);
      return syntax && new Scope(path, syntax.package, [new Source(`${path}/known.go`, syntax, this, true)]);
    });
  }

  imported(file: Source, spec: ImportSpec): Imported {
    const place = file.isOutside && isStandard(spec.path) ? "outside" : this.locate(file.path, spec.path);
    if (place === "outside") return { spec, scope: this.outside(spec.path), isOutside: true };
    return { spec, scope: place && this.importable(place.folder), isOutside: false };
  }

  /** Of the declarations of one name, those that can be built together with a file. */
  variantsFor(from: Source, all: Declared[]): Declared[] {
    if (all.length < 2) return all;
    const own = all.filter(({ file }) => file.path === from.path);
    if (own.length > 0) return own;
    const known = this.#together.getOrInsert(from.condition, new Map());
    const fitting = all.filter(({ file }) =>
      known.getOrInsertComputed(file.condition, (other) => buildTogether(from.condition, other))
    );
    return fitting.length > 0 ? fitting : all;
  }

  #scopesIn(folder: string): Map<string, Scope> {
    return this.#scopes.getOrInsertComputed(folder, () => {
      const packages = Map.groupBy(this.#folders.get(folder) ?? [], packageKey);
      return new Map([...packages].map(([key, files]) => [key, new Scope(folder, files[0].syntax.package, files)]));
    });
  }
}
