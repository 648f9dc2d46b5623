import type { Summaries, Summary } from "./summaries.ts";
import { DEFAULT, EVERYTHING } from "../languages/javascript/syntax/exports.ts";
import type { Link } from "../languages/javascript/syntax/imports.ts";
import type { Script, Workspace } from "../languages/workspace.ts";

/** An import, seen from the module that it names. */
interface Incoming {
  file: string;
  /** Absent for an edge that is no import, such as a glob or a worker's URL. */
  link?: Link;
}

/** Who takes which export of one module. */
interface Takers {
  /** Imports that take no name, such as `import "./setup"`. */
  forEffect: Incoming[];
  users: Map<string, Incoming[]>;
  barrels: Map<string, { file: string; link: Link; as: string }[]>;
}

/** A use of a module's export, or with `barrel` only a passing on. */
export interface Taking extends Incoming {
  /** The export's name in the module that was asked about. */
  name: string;
  barrel?: true;
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  lists.getOrInsert(key, []).push(value);
}

/** Follows exports against the direction of imports, through barrels, to the modules that use them. */
export class Users {
  readonly #takers = new Map<string, Promise<Takers>>();
  readonly #linksByTarget = new Map<string, Map<string | undefined, Link[]>>();
  readonly #followed = new Set<string>();

  /** An importer that does not matter, by its text, is not parsed and never given. */
  constructor(
    private workspace: Workspace,
    private summaries: Summaries,
    private matters: (script: Script) => boolean = () => true,
  ) {}

  /** Reads the importers of many modules at once, which is faster than one module at a time. */
  async prepare(files: string[]): Promise<void> {
    await this.summaries.ofAll(this.workspace, [...new Set(files.flatMap((file) => this.workspace.importersOf(file)))]);
  }

  /**
   * The users of what a module declares, or with `passedOn` of all that it exports. An instance gives each use once,
   * so that a walk over the whole repo takes linear time.
   */
  async ofModule(file: string, passedOn: boolean): Promise<Taking[]> {
    const { exports, links } = await this.#summary(file);
    const passes = links.flatMap((link) => link.passes).map(({ as }) => as);
    const { forEffect, users, barrels } = await this.#takersOf(file);
    const foreign = new Set(passedOn ? [] : passes);
    const asked = [...users.keys(), ...barrels.keys()].filter((name) => name !== EVERYTHING);
    const names = [
      ...exports.keys(),
      ...passedOn ? await this.#passedNames(file) : [],
      // What a component or a computed `module.exports` offers shows only in what is asked of it.
      ...foreign.has(EVERYTHING) ? [] : asked.filter((name) => !foreign.has(name)),
    ];

    const takings = await this.ofExports(file, [...names, EVERYTHING]);
    return [...forEffect.map((incoming) => ({ ...incoming, name: EVERYTHING })), ...takings];
  }

  async ofExports(start: string, names: string[]): Promise<Taking[]> {
    const takings: Taking[] = [];
    const queue = names.map((name) => ({ module: start, as: name, name }));
    for (const { module, as, name } of queue) {
      if (!this.#isNew(module, as)) continue;
      const [{ users, barrels }, { isCommonJs }] = [await this.#takersOf(module), await this.#summary(module)];
      const wholes = this.#isNew(module, "") ? [EVERYTHING, ...isCommonJs ? [DEFAULT] : []] : [];
      for (const key of as === EVERYTHING ? wholes : [as, ...wholes]) {
        for (const user of users.get(key) ?? []) takings.push({ ...user, name: key === as ? name : EVERYTHING });
        for (const { file, link, as } of barrels.get(key) ?? []) {
          takings.push({ file, link, name, barrel: true });
          queue.push({ module: file, as, name });
        }
      }
      for (const { file, link } of as === DEFAULT ? [] : barrels.get("") ?? []) {
        if ((await this.#summary(file)).exports.has(as)) continue;
        takings.push({ file, link, name, barrel: true });
        queue.push({ module: file, as, name });
      }
    }
    return takings;
  }

  #isNew(module: string, name: string): boolean {
    const { size } = this.#followed;
    return this.#followed.add(`${name}\0${module}`).size > size;
  }

  async #summary(file: string): Promise<Pick<Summary, "exports" | "links" | "isCommonJs">> {
    if (!this.workspace.isScript(file)) return { exports: new Map(), links: [], isCommonJs: false };
    return await this.summaries.of(this.workspace, file);
  }

  /** The names that a module passes on, with each `export *` spelled out. */
  async #passedNames(start: string): Promise<string[]> {
    const names = new Set<string>();
    const files = new Set([start]);
    for (const file of files) {
      const { exports, links } = await this.#summary(file);
      const found = [...exports.keys(), ...links.flatMap(({ passes }) => passes.map(({ as }) => as))];
      for (const name of found) if (name !== DEFAULT || file === start) names.add(name);
      for (const { specifier, passes } of links) {
        const from = this.workspace.resolutionsOf(file).get(specifier);
        if (from && passes.some(({ as }) => as === EVERYTHING)) files.add(from);
      }
    }
    return [...names];
  }

  #takersOf(module: string): Promise<Takers> {
    return this.#takers.getOrInsertComputed(module, async () => {
      const takers: Takers = { forEffect: [], users: new Map(), barrels: new Map() };
      const scripts = await this.workspace.scripts(this.workspace.importersOf(module));
      const files = [...scripts].filter(([, script]) => this.matters(script)).map(([file]) => file);
      await this.summaries.ofAll(this.workspace, files);
      for (const file of files) {
        const [{ links }, resolutions] = [await this.#summary(file), this.workspace.resolutionsOf(file)];
        const byTarget = this.#linksByTarget.getOrInsertComputed(
          file,
          () => Map.groupBy(links, ({ specifier }) => resolutions.get(specifier)),
        );
        if (!byTarget.has(module)) append(takers.users, EVERYTHING, { file });
        for (const link of byTarget.get(module) ?? []) {
          if (link.uses.length + link.passes.length === 0) takers.forEffect.push({ file, link });
          for (const name of link.uses) append(takers.users, name, { file, link });
          // `export *` is filed under no name, since it passes on each name as it is.
          for (const { name, as } of link.passes) {
            append(takers.barrels, as === EVERYTHING ? "" : name, { file, link, as });
          }
        }
      }
      return takers;
    });
  }
}
