import { type CodeError, EVERYTHING } from "../languages/language.ts";
import type { ChangedExport, ChangedFile } from "../protocol/changes.ts";
import { type ExportFingerprint, lastName, type Site } from "../protocol/symbols.ts";
import type { Symbols } from "../symbols/mod.ts";
import { hasWord } from "../text/lines.ts";
import { count } from "../text/words.ts";
import { type Comparison, templatesOf } from "./comparison.ts";
import type { Queries } from "./queries.ts";

/** The likeliest to break a caller comes first. */
const GRAVITY: ChangedExport["change"][] = ["removed", "signature", "body", "added"];

/** By the name that importers use, which for a member starts with that of its class. */
function byExportedName(fingerprints: ExportFingerprint[]): Map<string, ExportFingerprint> {
  const aliases = new Map(fingerprints.map(({ name, exportedAs }) => [name, exportedAs]));
  return new Map(fingerprints.flatMap((one) => {
    const [head, ...members] = one.name.split(".");
    const heads = (members.length > 0 ? aliases.get(head) : one.exportedAs) ?? [head];
    return heads.map((alias) => [[alias, ...members].join("."), one]);
  }));
}

function changeOf(was?: ExportFingerprint, is?: ExportFingerprint): ChangedExport["change"] | undefined {
  if (!was || !is) return was ? "removed" : "added";
  return was.signature !== is.signature ? "signature" : was.body !== is.body ? "body" : undefined;
}

function onlyGainedOptions({ parts: old }: ExportFingerprint, { parts: now }: ExportFingerprint): boolean {
  return !!old && !!now && old.required === now.required && old.optional.every((part) => now.optional.includes(part));
}

function compareExports(file: string, before: ExportFingerprint[], now: ExportFingerprint[]): ChangedExport[] {
  const [old, fresh] = [before, now].map(byExportedName);
  const changes = [...new Map([...old, ...fresh])].flatMap(
    ([key, { name, kind, line, isPrivate }]): ChangedExport[] => {
      const [was, is] = [old.get(key), fresh.get(key)];
      const change = changeOf(was, is);
      // The members of a class that came or went as a whole are no news.
      const container = kind === "reexport" ? key : key.split(".")[0];
      if (!change || (container !== key && old.has(container) !== fresh.has(container))) return [];
      const compatible = change === "signature" && was && is && onlyGainedOptions(was, is);
      return [{
        file,
        name: is || kind === "reexport" ? name : key,
        kind,
        line,
        change,
        ...compatible && { compatible },
        ...isPrivate && { isPrivate },
        untouchedCallers: [],
      }];
    },
  );
  return [...new Map(changes.map((changed) => [`${changed.change} ${changed.name}`, changed])).values()];
}

/** The exports of changed source files that came, went or changed, gravest first and still without their callers. */
export async function changedExports(
  comparison: Comparison,
  symbols: Symbols,
  queries: Queries,
): Promise<ChangedExport[]> {
  const exportsOf = ({ file, was = file }: ChangedFile): Promise<ChangedExport[] | undefined> =>
    queries.ask(file, async () => {
      const [before, now] = await Promise.all([
        symbols.exportsOf(was, comparison.textBefore(file)),
        symbols.exportsOf(file, comparison.textNow(file)),
      ]);
      return compareExports(file, before, now);
    });
  const all = await Promise.all(comparison.scripts.filter(({ file }) => comparison.isSource(file)).map(exportsOf));
  return all.flatMap((some) => some ?? []).sort((a, b) => GRAVITY.indexOf(a.change) - GRAVITY.indexOf(b.change));
}

/** The names that a module no longer passes on, which is all that a removed wildcard can be known by. */
async function lostNames(file: string, comparison: Comparison, symbols: Symbols): Promise<string[]> {
  const was = comparison.pathBefore(file);
  const [old, fresh] = await Promise.all([symbols.offered([was], comparison.revision), symbols.offered([file])]);
  const kept = new Set(fresh.get(file)?.map(({ as }) => as));
  return old.get(was)?.map(({ as }) => as).filter((name) => !kept.has(name)) ?? [];
}

/** What is gone has no callers to search for. Its uses are the errors that name it, in files that could reach it. */
async function usesOfRemoved(
  { file, name }: ChangedExport,
  errors: CodeError[],
  comparison: Comparison,
  symbols: Symbols,
): Promise<Site[]> {
  if (errors.length === 0) return [];
  const names = name === EVERYTHING ? await lostNames(file, comparison, symbols) : [lastName(name)];
  const dependents = comparison.before.index.dependentsOf([comparison.pathBefore(file)]);
  for (const template of templatesOf([...dependents], comparison.before)) dependents.add(template);
  return errors.filter((error) =>
    dependents.has(comparison.pathBefore(error.file)) &&
    names.some((one) => hasWord(error.message, one))
  ).map(({ file, line, snippet }) => ({ file, line, kind: "reference", snippet }));
}

/** An export with its uses on lines that the change did not touch. */
export async function withUntouchedCallers(
  changed: ChangedExport,
  errors: CodeError[],
  comparison: Comparison,
  symbols: Symbols,
  queries: Queries,
): Promise<ChangedExport> {
  const symbol = `${changed.file}#${changed.name}`;
  const untouched = (sites: Site[]): Site[] => sites.filter((site) => !comparison.touches(site));
  const found = await queries.ask(symbol, async () => {
    if (changed.change === "removed") return await usesOfRemoved(changed, errors, comparison, symbols);
    // What is passed on may be a package's, and has no declaration here to search from.
    if (changed.kind === "reexport") return await symbols.importersOf(changed.file, changed.name);
    const { sites, unresolved, caveats } = await symbols.callers(symbol);
    const unsure = untouched(unresolved).length;
    queries.note(symbol, [...caveats, ...unsure > 0 ? [`${count(unsure, "untyped call")} may also reach it.`] : []]);
    return sites;
  });
  return { ...changed, untouchedCallers: untouched(found ?? []) };
}
