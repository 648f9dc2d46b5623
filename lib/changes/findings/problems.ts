import type { Snapshot } from "../../graph/mod.ts";
import type { Import } from "../../languages/language.ts";
import type { Finding } from "../../protocol/changes.ts";
import type { Problem } from "../../protocol/graph.ts";
import { nameOf } from "../../protocol/paths.ts";
import { statusOf, unlistedAmong } from "../../repo/mod.ts";
import type { Comparison, Found } from "../comparison.ts";
import { newProblemsOf } from "../structure.ts";
import { breaksFound } from "./wording.ts";

/** An import in one of these forms names no one file, so it need not fail where no file is found. */
const PATTERNS = new Set(["computed", "context"]);

/** The imports at a problem's line that lead nowhere. */
function missesAt({ file, line }: Problem, { files }: Snapshot): Import[] {
  return files.get(file)?.imports.filter((one) => one.line === line && one.target.type === "missing") ?? [];
}

function soughtBy({ target }: Import): string[] {
  return target.type === "missing" ? target.sought ?? [] : [];
}

/** The files that an import led to at the base. */
function oldTargets({ specifier }: Import, file: string, comparison: Comparison): string[] {
  const imports = comparison.before.files.get(comparison.pathBefore(file))?.imports ?? [];
  return imports.flatMap((one) => one.specifier === specifier && one.target.type === "file" ? [one.target.path] : []);
}

/**
 * The problems that the base did not have. An import that leads nowhere is a break, unless a build or a submodule may
 * supply its file: git ignores it, or the base did without it too. Another problem only keeps us from reading something.
 */
export async function problemsFound(comparison: Comparison): Promise<Found> {
  const { before, now, repo, rename, files } = comparison;
  const problems = newProblemsOf(before.graph.problems, now.graph.problems, rename);
  if (problems.length === 0) return {};
  const soughtIn = (snapshot: Snapshot, all: Problem[]): string[] =>
    all.flatMap((problem) => missesAt(problem, snapshot)).flatMap(soughtBy);
  const supplied = new Set([
    ...await unlistedAmong(repo, soughtIn(now, problems)),
    ...soughtIn(before, before.graph.problems),
  ]);
  const mayHandOver = files.some(({ file }) => [".gitignore", ".gitmodules"].includes(nameOf(file)));
  const isBroken = (miss: Import, file: string): boolean => {
    const isSupplied = soughtBy(miss).some((path) => supplied.has(path));
    const old = oldTargets(miss, file, comparison);
    if (old.length === 0) return !isSupplied && !PATTERNS.has(miss.form);
    // A file that git listed was nobody's to supply, unless this very change ignores it, or only stops tracking it.
    return !(isSupplied && (mayHandOver || old.every((path) => statusOf(repo, path))));
  };
  const { broken = [], others = [] } = Object.groupBy(
    problems,
    (problem) => missesAt(problem, now).some((miss) => isBroken(miss, problem.file)) ? "broken" : "others",
  );
  const { breaks, findings: ofBreaks } = breaksFound(broken.map(({ line = 1, ...rest }) => ({ ...rest, line })));
  const findings = others
    .map(({ file, line, message }): Finding => ({ kind: "problem", text: message, places: [{ file, line }] }));
  return { newProblems: problems, breaks, findings: [...ofBreaks, ...findings] };
}
