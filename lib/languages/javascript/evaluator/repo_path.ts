import { posix } from "node:path";

/** Where the repo is taken to be. No answer then depends on where it is checked out. */
const REPO = "/repo";

/** The path from the repo's root of an absolute path that was evaluated, unless it lies outside. */
export function repoPathOf(absolute: string): string | undefined {
  const path = posix.relative(REPO, absolute);
  return path.startsWith("..") || !posix.isAbsolute(absolute) ? undefined : path || ".";
}

/** The absolute path that the evaluator gives a file or folder of the repo. */
export function absolute(path: string): string {
  return posix.join(REPO, path);
}
