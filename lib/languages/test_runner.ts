import { ancestorsOf, pathIn } from "../protocol/paths.ts";
import type { JsonObject } from "./json.ts";

/** How a language's tests are run. The commands are shown to the user, and never run. */
export interface TestRunner {
  /** Whether a runner can be given the file, which a helper or a fixture cannot. */
  isRunnable(file: string, repo: TestedRepo): boolean;
  /** Whether the runner loads the file for every test in its folder and below. */
  isLoadedForFolder?(file: string): boolean;
  runOf(file: string, repo: TestedRepo): TestRun | undefined;
}

export interface TestedRepo {
  has(path: string): boolean;
  text(path: string): string;
  json(path: string): JsonObject;
  specifiersOf(file: string): string[];
}

export interface TestRun {
  folder: string;
  command: string;
  /** What the command takes in place of a test's path from `folder`. */
  argumentOf?(path: string): string;
  /** What stands between two tests, where that is not a space. */
  separator?: string;
}

/** The folders above a file that have a file of one of these names, nearest first. */
export function foldersWith(names: string[], file: string, repo: TestedRepo): string[] {
  return ancestorsOf(file).filter((folder) => names.some((name) => repo.has(pathIn(folder, name))));
}
