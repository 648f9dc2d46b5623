import { nameOf } from "../../protocol/paths.ts";
import type { Place } from "../../protocol/system.ts";
import type { SymbolReader } from "../language.ts";
import { loadParser, type Parse } from "../tree_sitter.ts";
import type { Workspace } from "../workspace.ts";
import { mainFileOf } from "./entry_points.ts";
import { linkedFile, linkedProgram } from "./linked.ts";
import { calleesOf } from "./symbols/callees.ts";
import { callersOf, usersThroughInterfaces } from "./symbols/callers.ts";
import { GoCode } from "./symbols/code.ts";
import { errorsIn } from "./symbols/errors.ts";
import { fingerprintsOf } from "./symbols/fingerprints.ts";
import { summaryOf } from "./symbols/summary.ts";
import { type GoFile, nameIn } from "./syntax/file.ts";
import { localDeclarationAt, readGoFile } from "./syntax/read.ts";
import { KNOWN_PACKAGES } from "./types/known.ts";
import { Program, Source } from "./types/program.ts";

/** A file without the others, for what its own syntax tells. */
function alone(path: string, syntax: GoFile): Source {
  return new Source(path, syntax, new Program([], () => undefined));
}

/** A package's name leads to its main file. No term keeps a local variable's place, so for one the file is parsed. */
async function definitionAt(path: string, position: number, code: GoCode, parse: Parse): Promise<Place | undefined> {
  const file = code.program.files.get(path);
  if (!file) return undefined;
  const covers = (start: number, name = ""): boolean => start <= position && position < start + name.length;
  const meaning = code.mentionsIn(file, ([term, start]) => covers(start, nameIn(file.terms[term]))).at(0)?.meaning;
  const main = meaning?.mode === "package" ? mainFileOf(meaning.imported?.scope?.files ?? []) : undefined;
  const declared = meaning ? meaning.declared[0] : file.declared.find((one) => covers(one.position, one.name));
  const home = main ?? declared?.file;
  if (home) return home.isOutside ? undefined : { file: home.path, line: declared?.line ?? 1 };
  const lines = await code.linesOf(path);
  const local = localDeclarationAt(lines.text, position, parse);
  return local === undefined ? undefined : { file: path, line: lines.numberAt(local) };
}

/** Answers from the syntax that the graph was linked with, so it parses no file of the work tree. */
export async function loadSymbolReader(): Promise<SymbolReader> {
  const parse = await loadParser("go");
  const versions = new WeakMap<Workspace, GoCode>();
  const known = new Map<string, GoFile>();

  function knownPackage(path: string): GoFile | undefined {
    if (!Object.hasOwn(KNOWN_PACKAGES, path)) return undefined;
    return known.getOrInsertComputed(path, () => readGoFile(`package ${nameOf(path)}\n${KNOWN_PACKAGES[path]}`, parse));
  }

  function codeOf(workspace: Workspace): GoCode {
    return versions.getOrInsertComputed(workspace, () => new GoCode(workspace, linkedProgram(workspace, knownPackage)));
  }

  return {
    warmUp: (workspace) => Promise.try(() => void codeOf(workspace)),
    summarize: (path, { text }, workspace) =>
      Promise.try(() => {
        const linked = linkedFile(path, workspace);
        if (!linked) throw new Error("it could not be read when the repo was scanned");
        return summaryOf(alone(path, linked.syntax), text, workspace.importsOf(path), JSON.parse(linked.usedNames));
      }),
    fingerprints: (path, { text }) => Promise.try(() => fingerprintsOf(alone(path, readGoFile(text, parse)), text)),
    callers: (symbol, workspace) => callersOf(symbol, codeOf(workspace)),
    callees: (symbol, workspace) => calleesOf(symbol, codeOf(workspace)),
    definition: (path, position, workspace) => definitionAt(path, position, codeOf(workspace), parse),
    errors: (paths, workspace) => errorsIn(paths, codeOf(workspace)),
    usersWithoutEdge(path, workspace) {
      const code = codeOf(workspace);
      const file = code.program.files.get(path);
      return file ? usersThroughInterfaces(file, code) : [];
    },
  };
}
