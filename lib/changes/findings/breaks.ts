import type { CodeError } from "../../languages/language.ts";
import { isMarkup } from "../../languages/mod.ts";
import type { ChangedExport, ChangedFile } from "../../protocol/changes.ts";
import type { CheckedFiles, Edit, Revision, Symbols } from "../../symbols/mod.ts";
import { wordPositions } from "../../text/lines.ts";
import { count, listed } from "../../text/words.ts";
import { type Comparison, type Found, templatesOf } from "../comparison.ts";
import { lastName } from "../../protocol/symbols.ts";
import { byPlace } from "../../protocol/system.ts";
import { distinct } from "../../text/distinct.ts";
import { changedLines } from "../file_diff.ts";
import { breaksFound } from "./wording.ts";

/** The compiler checks a few hundred files a second, and a change to a core type can reach every file. */
const MAX_CHECKED = 2000;

/**
 * Ways to know an error again, surest first: as it was, reworded, moved to another file, with its line edited, or as
 * another kind of error on a line that was surely broken already.
 */
const IDENTITIES: ((error: CodeError) => unknown[])[] = [
  ({ code, file, snippet, message }) => [code, file, snippet, message],
  ({ code, file, snippet }) => [code, file, snippet],
  ({ code, snippet, message }) => [code, snippet, message],
  ({ code, file, message }) => [code, file, message],
  ({ code, doubtful, file, snippet }) => [doubtful && code, file, snippet],
];

/** Where both sides have declarations, only what differs in them can reach a user. A body's edit seldom does. */
function editOf(
  { file, was = file }: ChangedFile,
  names: string[],
  comparison: Comparison,
  before: CheckedFiles,
  now: CheckedFiles,
): Edit {
  const [old, fresh] = [before.declarations?.get(was), now.declarations?.get(file)];
  const declarations = old !== undefined && fresh !== undefined ? { before: old, now: fresh } : undefined;
  const { added, removed } = declarations
    ? changedLines(declarations.before, declarations.now)
    : comparison.lines(file);
  return { file, was, added: [...added.keys()], removed: [...removed.keys()], declarations, names };
}

/** The files that were not edited, but whose imports lead elsewhere, as after a change of an alias. */
function redirected({ now, before, rename }: Comparison): string[] {
  return [...now.files].filter(([file, { edges }]) => {
    const old = before.files.get(file)?.edges ?? edges;
    return old !== edges && edges.some(({ to }) => !old.some((edge) => rename(edge.to) === to));
  }).map(([file]) => file);
}

/** The errors on both sides: in the changed files, and then in the users whose types can follow the change. */
async function errorsOnBothSides(
  comparison: Comparison,
  exports: Promise<ChangedExport[]>,
  symbols: Symbols,
): Promise<{ now: CheckedFiles[]; before: CheckedFiles[] }> {
  const { scripts: edited, revision } = comparison;
  const check = (files: string[], declaring: string[], at?: Revision): Promise<CheckedFiles> => {
    const { files: present } = at?.snapshot ?? comparison.now;
    const asked = files.filter((file) => present.has(file));
    return asked.length > 0
      ? symbols.errors(asked, declaring, at)
      : Promise.resolve({ errors: [], caveats: [], checked: 0 });
  };
  const used = edited.filter(({ file, was = file, status }) =>
    status !== "added" && comparison.before.index.importers(was).length > 0
  );
  const pathsBefore = (files: { file: string }[]): string[] =>
    distinct(files.map(({ file }) => comparison.pathBefore(file)));
  const templates = comparison.files.filter(({ file }) =>
    isMarkup(file) && comparison.now.index.importers(file).length > 0
  );
  const changed = [...edited, ...templates];
  const now = await check(changed.map(({ file }) => file), used.map(({ file }) => file));
  // An error in a changed file may have come from any other changed file.
  const before = await check(pathsBefore(now.errors.length > 0 ? changed : used), pathsBefore(used), revision);

  const byFile = Map.groupBy((await exports).filter(({ change }) => change !== "body"), ({ file }) => file);
  const edits = edited.filter(({ status }) => status !== "added")
    .map((changed) =>
      editOf(changed, byFile.get(changed.file)?.map(({ name }) => lastName(name)) ?? [], comparison, before, now)
    );
  const suspects = edits.length > 0 ? await symbols.suspects(edits, revision, MAX_CHECKED) : [];
  const users = [...new Set([...templatesOf(suspects, comparison.now), ...suspects, ...redirected(comparison)])]
    .filter((file) => !comparison.changed(file));
  const room = Math.max(MAX_CHECKED - changed.length, 0);
  const inUsers = await check(users.slice(0, room), []);
  if (users.length > room) {
    inUsers.caveats.push(`Only the ${count(MAX_CHECKED, "file")} nearest to the change were checked for errors.`);
  }
  return { now: [now, inUsers], before: [before, await check(pathsBefore(inUsers.errors), [], revision)] };
}

/** A test of whether the change can have caused an error that is in doubt. */
function believer(comparison: Comparison): (error: CodeError) => boolean {
  const known = new Map<string, boolean>();
  const isTakenAway = (name: string): boolean =>
    comparison.scripts.some(({ file }) => {
      const [removed, added] = [comparison.lines(file).removed, comparison.lines(file).added]
        .map((lines) => wordPositions([...lines.values()].join("\n"), name).length);
      return removed > added;
    });
  return (error) =>
    !error.doubtful ||
    (!comparison.touches(error) && (!error.lacks || known.getOrInsertComputed(error.lacks, isTakenAway)));
}

/** The errors that the base did not have. */
export async function newErrors(
  comparison: Comparison,
  exports: Promise<ChangedExport[]>,
  symbols: Symbols,
): Promise<{ errors: CodeError[]; found: Found }> {
  const { now, before } = await errorsOnBothSides(comparison, exports, symbols);
  const present = now.flatMap(({ errors }) => errors);
  const old = before.flatMap(({ errors }) => errors).map((error) => ({
    ...error,
    file: comparison.rename(error.file),
  }));
  const checked = now.reduce((sum, { checked }) => sum + checked, 0);
  const isBelieved = believer(comparison);
  const { believed = [], doubted = [] } = Object.groupBy(
    comparison.withoutOld(present, old, IDENTITIES),
    (error) => isBelieved(error) ? "believed" : "doubted",
  );
  const errors = comparison.now.index.sourceFirst(
    believed.sort(byPlace),
    ({ file }) => file,
  );
  const inDoubt = listed(doubted.map(({ file }) => file));
  return {
    errors,
    found: {
      ...breaksFound(errors),
      checked: checked > 0 ? [`errors in ${count(checked, "file")}`] : [],
      caveats: [
        ...now.flatMap(({ caveats }) => caveats),
        ...inDoubt ? [`New errors that unseen types or globals may explain are left out: ${inDoubt}.`] : [],
      ],
    },
  };
}
