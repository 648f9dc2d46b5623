import { parentOf } from "../../../protocol/paths.ts";
import { count, listed } from "../../../text/words.ts";
import type { CodeError, CodeErrors } from "../../language.ts";
import { isExported, type Term } from "../syntax/file.ts";
import type { Checker } from "../types/checker.ts";
import { unforeseenImport } from "../types/names.ts";
import type { Scope, Source } from "../types/program.ts";
import { dereferenced, type Signature } from "../types/types.ts";
import type { GoCode, Mention } from "./code.ts";

/** Something that the compiler would refuse, whatever the outside packages hold. */
interface Fault extends Omit<CodeError, "file" | "snippet"> {
  /** For a name that is missing, the package that should declare it. */
  home?: Scope;
}

/** Files from which a tool writes Go into the same folder. */
const GENERATOR_INPUT = /\.(proto|templ|qtpl|y|peg)$/;

/** False only if a call surely has too few or too many arguments. */
export function fitsArguments({ file, around }: Mention, signature: Signature, checker: Checker): boolean {
  const { parameters, isVariadic } = signature;
  if (around[0] !== "call") return true;
  const [, , args, spreads] = around;
  // In `f(g())`, each result of `g` is an argument.
  const isSingleCall = args.length === 1 && file.terms[args[0]][0] === "call";
  const inner = isSingleCall ? checker.meaning(file, args[0]).type : undefined;
  if (inner?.kind === "unknown" || inner?.kind === "outside") return parameters.length > 0;
  const given = inner?.kind === "tuple" ? inner.types.length : args.length;
  return isVariadic && !spreads ? given >= parameters.length - 1 : given === parameters.length;
}

function nameFault({ file, name = "", meaning }: Mention): string | undefined {
  const { isMissing, imported, receiver, declared } = meaning;
  if (imported?.scope && declared.length > 0 && !isExported(name)) {
    return `${imported.scope.name}.${name} is not exported`;
  }
  if (!isMissing) return undefined;
  const owner = receiver && dereferenced(receiver);
  if (owner) return `${owner.kind === "named" ? owner.variants[0].name : "The type"} has no field or method ${name}`;
  if (imported) return `The package ${imported.scope?.name} declares no ${name}`;
  return unforeseenImport(file) ? undefined : `${name} is not declared`;
}

function homeOf({ file, meaning: { imported, receiver } }: Mention): Scope {
  const owner = receiver && dereferenced(receiver);
  return owner?.kind === "named" ? owner.variants[0].file.scope : imported?.scope ?? file.scope;
}

/** Whether a package may have generated files that git ignores, and so more names than can be seen. */
async function isGenerated({ folder, files }: Scope, { workspace }: GoCode): Promise<boolean> {
  if (workspace.index.modulesIn(folder).some(({ id }) => parentOf(id) === folder && GENERATOR_INPUT.test(id))) {
    return true;
  }
  const sources = await workspace.sources(files.filter(({ isOutside }) => !isOutside).map(({ path }) => path));
  return sources.values().some(({ text }) => /^\/\/go:generate\s/m.test(text));
}

/** How many variables the results of each call are assigned to. */
function assignedCounts({ terms }: Source): Map<Term, number[]> {
  const counts = new Map<Term, number[]>();
  for (const term of terms) {
    if (term[0] === "result" || term[0] === "local") counts.getOrInsert(terms[term[1]], []).push(term[3] ?? 1);
  }
  return counts;
}

function callFaults(mention: Mention, assigned: Map<Term, number[]>, checker: Checker): Fault[] {
  const { file, line, around: call } = mention;
  if (call[0] !== "call") return [];
  const { mode, type, declared } = checker.meaning(file, call[1]);
  if (mode !== "value" || type.kind !== "func" || declared.length !== 1 || declared[0].file.isOutside) return [];
  const [{ name }, { parameters, results, isVariadic }] = [declared[0], type];
  const faults: Fault[] = [];
  if (!fitsArguments(mention, type, checker)) {
    const takes = `${isVariadic ? "at least " : ""}${count(parameters.length - Number(isVariadic), "argument")}`;
    faults.push({ line, code: "arguments", message: `${name} takes ${takes}, but is given ${call[2].length}` });
  }
  const wrong = assigned.get(call)?.find((variables) => variables !== results.length);
  if (wrong === undefined) return faults;
  const message = `${name} returns ${count(results.length, "value")}, but is assigned to ${count(wrong, "variable")}`;
  return [...faults, { line, code: "results", message }];
}

/** The packages that importing one loads, itself included. */
function loadedWith(start: Scope): Set<Scope> {
  const loaded = new Set([start]);
  for (const { files } of loaded) {
    const built = files.filter(({ isTest, isIgnored }) => !isTest && !isIgnored);
    for (const { scope, isOutside } of built.flatMap(({ imports }) => imports)) {
      if (scope && !isOutside) loaded.add(scope);
    }
  }
  return loaded;
}

/** Finds the faults of files: names that nothing declares, calls that do not fit, and import cycles. */
function faultFinder(code: GoCode): (file: Source) => Fault[] {
  const loaded = new Map<Scope, Set<Scope>>();
  return (file) => {
    if (file.syntax.failure) {
      return [{ line: file.syntax.errorLine ?? 1, code: "syntax", message: "The file has a syntax error" }];
    }
    const cycles = file.imports.filter(({ scope, isOutside }) =>
      scope && !isOutside && !file.isIgnored && loaded.getOrInsertComputed(scope, loadedWith).has(file.scope)
    ).map(({ spec }) => ({ line: spec.line, code: "cycle", message: `Importing ${spec.path} makes an import cycle` }));
    const assigned = assignedCounts(file);
    return [
      ...cycles,
      ...code.mentionsIn(file).flatMap((mention) => {
        const message = nameFault(mention);
        if (!message) return callFaults(mention, assigned, code.checker);
        return [{ line: mention.line, code: "name", message, home: homeOf(mention) }];
      }),
    ];
  };
}

export async function errorsIn(paths: string[], code: GoCode): Promise<CodeErrors> {
  const faultsOf = faultFinder(code);
  // A file that is too large to read may declare any name.
  const isPartial = code.workspace.filesOf("go").length > code.program.files.size;
  const generated = new Map<Scope, Promise<boolean>>();
  const mayHaveMore = async (home: Scope): Promise<boolean> =>
    isPartial || await generated.getOrInsertComputed(home, () => isGenerated(home, code));
  const errors: CodeError[] = [];
  for (const file of paths.flatMap((path) => code.program.files.get(path) ?? [])) {
    for (const { home, ...fault } of faultsOf(file)) {
      const place = (await code.linesOf(file.path)).placeOfLine(fault.line);
      errors.push({ file: file.path, ...fault, ...place, ...home && await mayHaveMore(home) && { doubtful: true } });
    }
  }
  const unsure = [...new Set(errors.filter(({ doubtful }) => doubtful).map(({ file }) => file))];
  const caveats = ["In Go, names and the numbers of arguments and results are checked, but not their types."];
  if (unsure.length > 0) caveats.push(`A name that is not found may be in a file that is not read: ${listed(unsure)}.`);
  return { errors, caveats };
}
