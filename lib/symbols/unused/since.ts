import { DEFAULT, EVERYTHING } from "../../languages/language.ts";
import type { SourceFile, Workspace } from "../../languages/workspace.ts";
import { hasWord, wordPositions } from "../../text/lines.ts";
import { offeredBy } from "../offered.ts";
import type { Readers } from "../readers.ts";
import { Users } from "../users.ts";
import { unusedExports } from "./exports.ts";
import type { InUse } from "./in_use.ts";

/** A file, or one of its exports, that nothing uses. */
export interface Dead {
  file: string;
  /** Absent for a whole file. */
  name?: string;
  line?: number;
}

/** For each file, some names that it exports. */
type Names = Map<string, Set<string>>;

function add(names: Names, file: string, name: string): void {
  names.getOrInsert(file, new Set()).add(name);
}

function mayUse({ text }: SourceFile, name: string): boolean {
  return name === DEFAULT || name === EVERYTHING || hasWord(text, name);
}

/** A name that a file takes from a module. */
interface Taken {
  module: string;
  name: string;
  /** Set where it is passed on. */
  as?: string;
}

/** An edge that takes no name, such as a glob, may take any. */
async function takenBy(file: string, workspace: Workspace, readers: Readers): Promise<Taken[]> {
  const { imports } = await readers.summary(workspace, file);
  const named = imports.flatMap(({ specifier, uses, reexports }) =>
    workspace.targetsOf(file, specifier).flatMap((module) =>
      [...uses.map((name) => ({ name })), ...reexports].map((one) => ({ module, ...one }))
    )
  );
  const modules = new Set(named.map(({ module }) => module));
  const others = workspace.index.imports(file).filter(({ to }) => !modules.has(to));
  return [...named, ...others.map(({ to }) => ({ module: to, name: EVERYTHING }))];
}

/** Those of some exports that nothing uses, not even their own file. Only their possible users are parsed. */
async function deadAmong(names: Names, inUse: InUse, readers: Readers): Promise<Dead[]> {
  const users = new Users(inUse.workspace, readers, mayUse);
  const files = new Set<string>();
  for (const [file, own] of names) {
    if (!inUse.reached.has(file) || inUse.entries.has(file)) continue;
    files.add(file);
    for (const use of await users.ofExports(file, [...own])) if (inUse.reached.has(use.file)) files.add(use.file);
  }
  return (await unusedExports([...files].sort(), inUse, readers))
    .filter(({ file, name, usedInFile }) => !usedInFile && names.get(file)?.has(name));
}

/** Finds the code that nothing uses now, unless that was so at a base. It reads what the change can bear on, not the repo. */
export class NewlyUnused {
  readonly #pathsNow: Map<string, string>;

  /** `edited` has each changed file, with its path at the base. */
  constructor(
    private readonly now: InUse,
    private readonly base: InUse,
    private readonly edited: ReadonlyMap<string, string>,
    private readonly readers: Readers,
  ) {
    this.#pathsNow = new Map([...edited].map(([file, was]) => [was, file]));
  }

  async find(): Promise<Dead[]> {
    const { now, base, readers } = this;
    const suspects: Names = new Map();
    const files = new Set([...now.reached, ...[...base.reached].map((was) => this.#pathNow(was))]);
    await Promise.all([...files].filter((file) => this.#differs(file)).map((file) => this.#suspect(file, suspects)));
    const present = await deadAmong(suspects, now, readers);
    const atBase: Names = new Map();
    for (const { file, name = "" } of present) add(atBase, this.#pathBefore(file), name);
    const old: Dead[] = [...base.unreached.map(({ id }) => ({ file: id })), ...await deadAmong(atBase, base, readers)];
    const known = new Set(old.map(({ file, name = "" }) => `${this.#pathNow(file)}#${name}`));
    const all: Dead[] = [...now.unreached.map(({ id }) => ({ file: id })), ...present];
    return all.filter(({ file, name = "" }) => !known.has(`${file}#${name}`) && !known.has(`${file}#`));
  }

  #pathNow(was: string): string {
    return this.#pathsNow.get(was) ?? was;
  }

  #pathBefore(file: string): string {
    return this.edited.get(file) ?? file;
  }

  #keepsStanding(file: string): boolean {
    const [{ now, base }, was] = [this, this.#pathBefore(file)];
    return now.reached.has(file) === base.reached.has(was) && now.entries.has(file) === base.entries.has(was);
  }

  #differs(file: string): boolean {
    const targets = ({ workspace }: InUse): string => workspace.index.imports(file).map(({ to }) => to).join("\0");
    return this.edited.has(file) || !this.#keepsStanding(file) || targets(this.now) !== targets(this.base);
  }

  /** Adds the exports that a file may have left unused: its own, and those that it no longer takes. */
  async #suspect(file: string, suspects: Names): Promise<void> {
    const [{ now, base, readers }, was] = [this, this.#pathBefore(file)];
    const isComparable = this.#keepsStanding(file);
    const own = now.reached.has(file) ? await this.#editedExports(file, isComparable) : [];
    for (const name of own) add(suspects, file, name);
    const keyOf = ({ module, name, as }: Taken): string => `${name} ${as} ${this.#pathNow(module)}`;
    const taken = isComparable && now.reached.has(file) ? await takenBy(file, now.workspace, readers) : [];
    const before = base.reached.has(was) ? await takenBy(was, base.workspace, readers) : [];
    const kept = new Set(taken.map(keyOf));
    // A name that the file now exports by itself hides the same name behind its wildcards.
    const hiding = [...own, ...taken.flatMap(({ as }) => as === undefined || as === EVERYTHING ? [] : [as])];
    const lost: Names = new Map();
    for (const one of before) {
      const names = !kept.has(keyOf(one)) ? [one.name] : one.as === EVERYTHING ? hiding : [];
      for (const name of names) add(lost, this.#pathNow(one.module), name);
    }
    const modules = [...lost.keys()].filter((module) => now.reached.has(module));
    for (const [module, offered] of await offeredBy(modules, now.workspace, readers)) {
      for (const { as, file: home, name } of offered) {
        if (!lost.get(module)?.has(as) && !lost.get(module)?.has(EVERYTHING)) continue;
        const { exports } = await readers.summary(now.workspace, home);
        for (const [exported, declared] of exports) if (declared === name) add(suspects, home, exported);
      }
    }
  }

  /** The exports of a file that are new, or that the file itself uses in another way. */
  async #editedExports(file: string, isComparable: boolean): Promise<string[]> {
    const describe = async ({ workspace }: InUse, path: string): Promise<Map<string, string>> => {
      const { exports, usedImplicitly } = await this.readers.summary(workspace, path);
      const { text } = await workspace.source(path);
      return new Map(
        [...exports].map(([as, own]) => [as, `${wordPositions(text, own).length} ${usedImplicitly?.includes(own)}`]),
      );
    };
    const before = isComparable ? await describe(this.base, this.#pathBefore(file)) : undefined;
    return [...await describe(this.now, file)].filter(([as, uses]) => before?.get(as) !== uses).map(([as]) => as);
  }
}
