import { objectOf } from "../languages/json.ts";
import { languageOf } from "../languages/mod.ts";
import type { TestedRepo, TestRun } from "../languages/test_runner.ts";
import { ROOT } from "../protocol/paths.ts";
import { parseJsonc } from "../text/jsonc.ts";
import type { Comparison } from "./comparison.ts";

/** A command with more files than this is no longer one that a person reads before running it. */
const MOST_FILES = 10;

function testedRepo(comparison: Comparison): TestedRepo {
  const { files } = comparison.now;
  return {
    has: (path) => files.has(path),
    text: (path) => comparison.textNow(path),
    json: (path) => objectOf(parseJsonc(comparison.textNow(path)).value),
    specifiersOf: (file) => files.get(file)?.imports.map(({ specifier }) => specifier) ?? [],
  };
}

export function isRunnable(file: string, comparison: Comparison): boolean {
  return languageOf(file)?.tests?.isRunnable(file, testedRepo(comparison)) ?? false;
}

/** A path as one word of a POSIX shell, which no program takes for an option. */
function shellWord(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w@+=,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function commandOf({ folder, command, argumentOf, separator = " " }: TestRun, files: string[]): string {
  const paths = files.map((file) => folder === ROOT ? file : file.slice(folder.length + 1));
  const run = `${command} ${
    [...new Set(paths.map((path) => argumentOf?.(path) ?? path))].map(shellWord).join(separator)
  }`;
  return folder === ROOT ? run : `(cd ${shellWord(folder)} && ${run})`;
}

/** Commands that run the first of some tests, one for each runner and folder. */
export function testCommands(tests: string[], comparison: Comparison): string[] {
  const runs = tests.slice(0, MOST_FILES).flatMap((file) => {
    const run = languageOf(file)?.tests?.runOf(file, testedRepo(comparison));
    return run && !/\p{Cc}/u.test(file) ? [{ file, run }] : [];
  });
  return [...Map.groupBy(runs, ({ run }) => `${run.folder}\n${run.command}`).values()]
    .map((group) => commandOf(group[0].run, group.map(({ file }) => file)));
}
