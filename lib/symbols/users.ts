import { hasSymbols, type Readers } from "./readers.ts";
import { DEFAULT, EVERYTHING, type ImportUse, type Summary } from "../languages/language.ts";
import type { SourceFile, Workspace } from "../languages/workspace.ts";
import { offeredBy } from "./offered.ts";

/** An import, seen from the module that it names. */
interface Incoming {
  file: string;
  /** Absent for an edge that is no import, such as a glob or a worker's URL. */
  by?: ImportUse;
}

/** Who imports which export of one module. */
interface Importers {
  /** Imports of no name, such as `import "./setup"`. */
  forEffect: Incoming[];
  users: Map<string, Incoming[]>;
  barrels: Map<string, { file: string; by: ImportUse; as: string }[]>;
}

/** A use of a module's export, or with `barrel` only a passing on. */
export interface ExportUse extends Incoming {
  /** The export's name in the module that was asked about. */
  name: string;
  barrel?: true;
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  lists.getOrInsert(key, []).push(value);
}

/** Follows exports against the direction of imports, through barrels, to the modules that use them. */
export class Users {
  readonly #importers = new Map<string, Promise<Importers>>();
  readonly #byTarget = new Map<string, Promise<Map<string, ImportUse[]>>>();
  readonly #followed = new Set<string>();

  /** With `mayUse`, a plain importer that fails it for a name is not parsed, and never given. */
  constructor(
    private workspace: Workspace,
    private readers: Readers,
    private mayUse?: (source: SourceFile, name: string) => boolean,
  ) {}

  /** Reads the importers of many modules at once, which is faster than one module at a time. */
  async prepare(files: string[]): Promise<void> {
    await this.readers.summaries(this.workspace, [
      ...new Set(files.flatMap((file) => this.workspace.importersOf(file))),
    ]);
  }

  /**
   * The users of what a module declares, or with `passedOn` of all that it exports. An instance gives each use once,
   * so that a walk over the whole repo takes linear time.
   */
  async ofModule(file: string, passedOn: boolean): Promise<ExportUse[]> {
    const { exports, imports } = await this.#summary(file);
    const reexports = imports.flatMap((by) => by.reexports).map(({ as }) => as);
    const { forEffect, users, barrels } = await this.#importersOf(file);
    const foreign = new Set(passedOn ? [] : reexports);
    const asked = [...users.keys(), ...barrels.keys()].filter((name) => name !== EVERYTHING);
    const offered = passedOn ? (await offeredBy([file], this.workspace, this.readers)).get(file) : undefined;
    const names = [
      ...offered?.map(({ as }) => as) ?? exports.keys(),
      // What a component or a computed `module.exports` offers shows only in what is asked of it.
      ...foreign.has(EVERYTHING) ? [] : asked.filter((name) => !foreign.has(name)),
    ];

    const uses = await this.ofExports(file, [...names, EVERYTHING]);
    const unlinked = await this.withoutEdge(file);
    return [...forEffect.map((incoming) => ({ ...incoming, name: EVERYTHING })), ...uses, ...unlinked];
  }

  /** The users of a module that do not import it. */
  async withoutEdge(file: string): Promise<ExportUse[]> {
    const reader = hasSymbols(file) ? await this.readers.of(file) : undefined;
    return reader?.usersWithoutEdge?.(file, this.workspace) ?? [];
  }

  async ofExports(start: string, names: string[]): Promise<ExportUse[]> {
    const uses: ExportUse[] = [];
    const queue = names.map((name) => ({ module: start, as: name, name }));
    for (const { module, as, name } of queue) {
      if (!this.#isNew(module, as)) continue;
      const [{ users, barrels }, { defaultIsWhole }] = [
        await this.#importersOf(module, as),
        await this.#summary(module),
      ];
      const wholes = this.#isNew(module, "") ? [EVERYTHING, ...defaultIsWhole ? [DEFAULT] : []] : [];
      for (const key of as === EVERYTHING ? wholes : [as, ...wholes]) {
        for (const user of users.get(key) ?? []) uses.push({ ...user, name: key === as ? name : EVERYTHING });
        for (const { file, by, as } of barrels.get(key) ?? []) {
          uses.push({ file, by, name, barrel: true });
          queue.push({ module: file, as, name });
        }
      }
      for (const { file, by } of as === DEFAULT ? [] : barrels.get("") ?? []) {
        if ((await this.#summary(file)).exports.has(as)) continue;
        uses.push({ file, by, name, barrel: true });
        queue.push({ module: file, as, name });
      }
    }
    return uses;
  }

  #isNew(module: string, name: string): boolean {
    const { size } = this.#followed;
    return this.#followed.add(`${name}\0${module}`).size > size;
  }

  #summary(file: string): Promise<Summary> {
    return this.readers.summary(this.workspace, file);
  }

  async #groupByTarget(file: string): Promise<Map<string, ImportUse[]>> {
    const byTarget = new Map<string, ImportUse[]>();
    for (const by of (await this.#summary(file)).imports) {
      for (const target of this.workspace.targetsOf(file, by.specifier)) append(byTarget, target, by);
    }
    return byTarget;
  }

  async #filesToRead(module: string, name: string): Promise<string[]> {
    const { workspace, mayUse } = this;
    const all = workspace.importersOf(module);
    if (!mayUse || !hasSymbols(module) || (await this.#summary(module)).defaultIsWhole) return all;
    const [reader, sources] = await Promise.all([this.readers.of(module), workspace.sources(all)]);
    const isPlain = (file: string, source: SourceFile): boolean =>
      workspace.importsOf(file).every((one) =>
        one.target.type !== "file" || one.target.path !== module || reader.isPlainImport?.(one, source)
      );
    return [...sources].filter(([file, source]) => mayUse(source, name) || !isPlain(file, source)).map(([file]) =>
      file
    );
  }

  #importersOf(module: string, name: string = EVERYTHING): Promise<Importers> {
    return this.#importers.getOrInsertComputed(this.mayUse ? `${name}\0${module}` : module, async () => {
      const importers: Importers = { forEffect: [], users: new Map(), barrels: new Map() };
      const files = await this.#filesToRead(module, name);
      await this.readers.summaries(this.workspace, files);
      for (const file of files) {
        const byTarget = await this.#byTarget.getOrInsertComputed(file, () => this.#groupByTarget(file));
        if (!byTarget.has(module)) append(importers.users, EVERYTHING, { file });
        for (const by of byTarget.get(module) ?? []) {
          if (by.uses.length + by.reexports.length === 0) importers.forEffect.push({ file, by });
          for (const name of by.uses) append(importers.users, name, { file, by });
          // `export *` is filed under no name, since it passes on each name as it is.
          for (const { name, as } of by.reexports) {
            append(importers.barrels, as === EVERYTHING ? "" : name, { file, by, as });
          }
        }
      }
      return importers;
    });
  }
}
