import type { SymbolReader } from "../language.ts";
import { loadParser } from "../tree_sitter.ts";
import type { Workspace } from "../workspace.ts";
import { calleesOf } from "./symbols/callees.ts";
import { callersOf } from "./symbols/callers.ts";
import { definitionAt } from "./symbols/definition.ts";
import { errorsIn } from "./symbols/errors.ts";
import { fingerprintsOf } from "./symbols/fingerprints.ts";
import { summaryOf } from "./symbols/summary.ts";
import { PythonFile } from "./syntax/file.ts";
import { Program } from "./types/program.ts";
import { STUBS } from "./types/stubs.ts";
import { MOST_CHARACTERS, Trees } from "./types/trees.ts";

/** Reads symbols with tree-sitter and our own inference of types, so it needs no Python and starts no process. */
export async function loadSymbolReader(): Promise<SymbolReader> {
  const parse = await loadParser("python");
  const trees = new Trees(parse);
  let programs = new WeakMap<Workspace, Promise<Program>>();
  let stubs: PythonFile | undefined;

  function programOf(workspace: Workspace): Promise<Program> {
    if (trees.isFull) {
      trees.clear();
      programs = new WeakMap();
    }
    return programs.getOrInsertComputed(workspace, async () => {
      const reading = workspace.sources(workspace.filesOf("python"));
      stubs ??= new PythonFile("", STUBS, parse);
      return new Program(workspace, await reading, stubs, trees);
    });
  }

  return {
    warmUp: async (workspace) => void await programOf(workspace),
    // Every file may be summarized, which must leave room for the trees of a question.
    summarize: (file, source, workspace) =>
      Promise.try(() => summaryOf(trees.of(file, source, MOST_CHARACTERS / 3), workspace.importsOf(file))),
    fingerprints: (file, { text }) => Promise.try(() => fingerprintsOf(new PythonFile(file, text, parse))),
    hasSyntaxError: (file, source) =>
      Promise.try(() => trees.of(file, source, MOST_CHARACTERS).errorLine !== undefined),
    callers: async (symbol, workspace) => callersOf(symbol, await programOf(workspace)),
    callees: async (symbol, workspace) => calleesOf(symbol, await programOf(workspace)),
    definition: async (file, position, workspace) => definitionAt(file, position, await programOf(workspace)),
    errors: async (files, workspace) => errorsIn(files, await programOf(workspace)),
  };
}
