import type { CodeError } from "../../languages/language.ts";
import type { Break, ChangedExport, Finding } from "../../protocol/changes.ts";
import type { Symbols } from "../../symbols/mod.ts";
import { compareText, count } from "../../text/words.ts";
import type { Comparison, Found } from "../comparison.ts";
import { ownName } from "../exports.ts";

/** The compiler checks a few hundred files a second, and a change to a core type can reach every file. */
const MAX_CHECKED = 2000;

/** Ways to know an error again, surest first: as it was, reworded, moved to another file, or with its line edited. */
const IDENTITIES: ((error: CodeError) => unknown[])[] = [
  ({ file, snippet, message }) => [file, snippet, message],
  ({ file, snippet }) => [file, snippet],
  ({ snippet, message }) => [snippet, message],
  ({ file, message }) => [file, message],
];

/** Each old error accounts for one of the present ones at most. */
function withoutOld(present: CodeError[], old: CodeError[]): CodeError[] {
  for (const identity of IDENTITIES) {
    const keyOf = (error: CodeError): string => JSON.stringify([error.code, ...identity(error)]);
    const unmatched = Map.groupBy(old, keyOf);
    present = present.filter((error) => !unmatched.get(keyOf(error))?.pop());
    old = [...unmatched.values()].flat();
  }
  return present;
}

/** One finding for each message, with every place that has it. */
export function breakFindings(breaks: (Break & { snippet?: string })[]): Finding[] {
  return [...Map.groupBy(breaks, ({ message }) => message)].map(([text, all]) => ({
    kind: "break",
    text,
    places: all.map(({ file, line, snippet }) => ({ file, line, note: snippet })),
  }));
}

/** The changed files, those whose imports lead elsewhere, and then the users whose types can follow the change. */
async function suspectsOf(comparison: Comparison, exports: ChangedExport[], symbols: Symbols): Promise<string[]> {
  const { now, before, scripts, rename } = comparison;
  const byFile = Map.groupBy(exports.filter(({ change }) => change !== "body"), ({ file }) => file);
  const edits = scripts.map(({ file, was = file }) => ({
    file,
    was,
    added: [...comparison.lines(file).added.keys()],
    removed: [...comparison.lines(file).removed.keys()],
    names: byFile.get(file)?.map(({ name }) => ownName(name)) ?? [],
  }));
  const redirected = [...now.files].filter(([file, { edges }]) => {
    const old = before.files.get(file)?.edges ?? edges;
    return old !== edges && edges.some(({ to }) => !old.some((edge) => rename(edge.to) === to));
  }).map(([file]) => file);
  if (edits.length + redirected.length === 0) return [];
  return [...new Set([...await symbols.suspects(edits, comparison.revision, MAX_CHECKED), ...redirected])];
}

/** The errors that the base did not have. The base is compiled only where the work tree has some. */
export async function newErrors(
  comparison: Comparison,
  exports: ChangedExport[],
  symbols: Symbols,
): Promise<{ errors: CodeError[]; found: Found }> {
  const suspects = await suspectsOf(comparison, exports, symbols);
  if (suspects.length === 0) return { errors: [], found: {} };
  const now = await symbols.errors(suspects.slice(0, MAX_CHECKED));
  const present = now.errors.filter((error) => !error.doubtful || !comparison.touches(error));
  const mayHaveMoved = present.some((error) => comparison.touches(error));
  const sources = mayHaveMoved ? comparison.scripts.filter(({ removed }) => removed > 0) : [];
  const atBase = [...new Set([...present, ...sources].map(({ file }) => comparison.pathBefore(file)))]
    .filter((path) => comparison.before.files.has(path));
  const old = atBase.length > 0 ? (await symbols.errors(atBase, comparison.revision)).errors : [];
  // Those on untouched lines are matched first, so that a new copy of an old error is the one that is left.
  const untouchedFirst = present.toSorted((a, b) => Number(comparison.touches(a)) - Number(comparison.touches(b)));
  const errors = comparison.now.index.sourceFirst(
    withoutOld(untouchedFirst, old.map((error) => ({ ...error, file: comparison.rename(error.file) })))
      .sort((a, b) => compareText(a.file, b.file) || a.line - b.line),
    ({ file }) => file,
  );
  const cut = `Only the ${count(MAX_CHECKED, "file")} nearest to the change were checked for errors.`;
  return {
    errors,
    found: {
      breaks: errors.map(({ file, line, message }) => ({ file, line, message })),
      findings: breakFindings(errors),
      checked: now.checked > 0 ? [`errors in ${count(now.checked, "file")}`] : [],
      caveats: [...suspects.length > MAX_CHECKED ? [cut] : [], ...now.caveats],
    },
  };
}
