import { messageOf } from "../text/words.ts";
import type { CodeSymbol } from "../protocol/symbols.ts";
import type { CompilerProcess } from "../languages/javascript/compiler/process.ts";
import { type Link, linksOf } from "../languages/javascript/syntax/imports.ts";
import type { Parsed } from "../languages/javascript/syntax/parsed.ts";
import { inBatches, type Script, type Workspace } from "../languages/workspace.ts";

/** What a module's syntax alone tells. It holds no tree, so one for every module fits in memory. */
export interface Summary {
  symbols: CodeSymbol[];
  /** From each name that the module declares and exports to the symbol's own name. */
  exports: Map<string, string>;
  links: Link[];
  isCommonJs: boolean;
  /** Why the summary is empty. */
  failure?: string;
}

function failed(failure: string): Summary {
  return { symbols: [], exports: new Map(), links: [], isCommonJs: false, failure };
}

function summarize(parsed: Parsed): Summary {
  const { declarations, source } = parsed;
  return {
    symbols: declarations.map((declared) => parsed.symbol(declared)),
    exports: new Map(declarations.flatMap(({ name, exportNames }) => exportNames.map((as) => [as, name]))),
    links: linksOf(parsed),
    isCommonJs: /\bmodule\.exports\b|^\s*exports\./m.test(source.text),
  };
}

/** Summaries, each kept for as long as its file's text is. */
export class Summaries {
  readonly #known = new WeakMap<Script, Promise<Summary>>();

  constructor(private compiler: CompilerProcess) {}

  async of(workspace: Workspace, file: string): Promise<Summary> {
    const script = await workspace.script(file);
    if (script.failure) return failed(script.failure);
    try {
      return await this.#known.getOrInsertComputed(script, () => this.compiler.parse(file, script, summarize));
    } catch (error) {
      // Unless the compiler has died, the fault is this file's alone.
      await this.compiler.check();
      workspace.unreadable.add(file);
      return failed(`Cannot read "${file}": ${messageOf(error)}`);
    }
  }

  async ofAll(workspace: Workspace, files: readonly string[]): Promise<Map<string, Summary>> {
    const entries = await inBatches(files, async (batch) => {
      await workspace.scripts(batch);
      return Promise.all(batch.map(async (file): Promise<[string, Summary]> => [file, await this.of(workspace, file)]));
    });
    return new Map(entries);
  }
}
