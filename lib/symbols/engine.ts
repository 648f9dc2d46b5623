import { tidyPath } from "../protocol/paths.ts";
import type { Callees, Callers, CodeSymbol, ExportPrint, Impact, Outline, Site, Why } from "../protocol/symbols.ts";
import { calleesOf } from "../languages/javascript/callees.ts";
import { listed } from "../languages/javascript/callers/caveats.ts";
import { callersOf } from "../languages/javascript/callers/mod.ts";
import { wholeUsers } from "./whole_uses.ts";
import { CompilerProcess } from "../languages/javascript/compiler/process.ts";
import { LiveProgram } from "../languages/javascript/compiler/program.ts";
import { impactOfPath, impactOfSymbol } from "./impact.ts";
import { Lookup } from "./lookup.ts";
import { Summaries } from "./summaries.ts";
import { EVERYTHING } from "../languages/javascript/syntax/exports.ts";
import { printsOf } from "../languages/javascript/syntax/fingerprints.ts";
import { Users } from "./users.ts";
import { why } from "./why.ts";
import { type ReadScripts, type RepoState, type Script, Workspace } from "../languages/workspace.ts";

/** The queries, as they run in the worker. Each answers for the version of the repo that was current at its start. */
export class Engine {
  readonly #compiler = new CompilerProcess();
  readonly #summaries = new Summaries(this.#compiler);
  readonly #program = new LiveProgram(this.#compiler.api);
  readonly #read: ReadScripts;
  #lookup?: Lookup;

  constructor(read: ReadScripts) {
    this.#read = read;
    // The compiler starts while the graph is being read. If it cannot, the first query says so.
    this.#compiler.check().catch(() => {});
  }

  update(state: RepoState): void {
    this.#lookup = new Lookup(new Workspace(state, this.#read, this.#lookup?.workspace), this.#summaries);
  }

  warmUp(): Promise<void> {
    return this.#run(async (lookup) => {
      await this.#program.run(lookup.workspace, () => Promise.resolve());
      await lookup.search("", 0);
    });
  }

  outline(typed: string): Promise<Outline> {
    return this.#run(async (lookup) => {
      const [file, { symbols, links }] = await lookup.summary(typed);
      const resolutions = lookup.workspace.resolutionsOf(file);
      const reexports = links.flatMap(({ passes, specifier, line }) =>
        passes.map(({ as }) => ({ name: as, from: resolutions.get(specifier) ?? specifier, line }))
      );
      return { symbols, reexports };
    });
  }

  search(query: string, most: number): Promise<CodeSymbol[]> {
    return this.#run((lookup) => lookup.search(query, most));
  }

  find(typed: string): Promise<CodeSymbol> {
    return this.#run((lookup) => lookup.symbol(typed));
  }

  callers(typed: string): Promise<Callers> {
    return this.#run((lookup) => this.#callers(typed, lookup));
  }

  callees(typed: string): Promise<Callees> {
    return this.#run(async (lookup) => {
      const symbol = await lookup.symbol(typed);
      return await this.#program.run(lookup.workspace, (compilation) => calleesOf(symbol, compilation));
    });
  }

  impact(target: string): Promise<Impact> {
    return this.#run(async (lookup) => {
      const { workspace } = lookup;
      const users = new Users(workspace, this.#summaries);
      const isPath = workspace.index.has(target) || workspace.index.has(tidyPath(target)) ||
        (!target.includes("#") && /\/|\.[mc]?[jt]sx?$/.test(target));
      return isPath
        ? await impactOfPath(workspace.index.require(target), users, workspace)
        : await impactOfSymbol(await this.#callers(target, lookup), users, workspace.index);
    });
  }

  why(from: string, to: string): Promise<Why> {
    return this.#run(({ workspace }) =>
      why(workspace.index.require(from), workspace.index.require(to), workspace, this.#summaries)
    );
  }

  importersOf(file: string, name: string): Promise<Site[]> {
    return this.#run(async ({ workspace }) => {
      const takings = await new Users(workspace, this.#summaries).ofExports(file, [name]);
      return takings.flatMap(({ file, link, name: taken }): Site[] =>
        link && taken === name && !link.passes.some(({ as }) => as === EVERYTHING)
          ? [{ file, line: link.line, kind: "reference", snippet: link.snippet }]
          : []
      );
    });
  }

  exportsOf(file: string, script: Script): Promise<ExportPrint[]> {
    return this.#compiler.guard(() => this.#compiler.parse(file, script, printsOf));
  }

  #run<Result>(query: (lookup: Lookup) => Promise<Result>): Promise<Result> {
    const lookup = this.#lookup;
    if (!lookup) throw new Error("Cannot answer before the repo is read");
    return this.#compiler.guard(() => query(lookup));
  }

  async #callers(typed: string, lookup: Lookup): Promise<Callers> {
    // The program is built while the name is looked up. A failure to build it is met again below.
    this.#program.run(lookup.workspace, () => Promise.resolve()).catch(() => {});
    const symbol = await lookup.symbol(typed);
    const [callers, whole] = await Promise.all([
      this.#program.run(lookup.workspace, (compilation) => callersOf(symbol, compilation)),
      wholeUsers(symbol, lookup.workspace, this.#summaries),
    ]);
    const unseen = new Set(whole).difference(new Set(callers.sites.map(({ file }) => file)));
    if (unseen.size > 0) {
      callers.caveats.unshift(`Its module is used as one object, which needs no name, in ${listed(unseen)}.`);
    }
    return callers;
  }
}
