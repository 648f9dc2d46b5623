import { isWithin, parentOf } from "../../protocol/paths.ts";
import { globMatcher, joinPath } from "../patterns.ts";

/** The files that a `//go:embed` pattern takes in. A folder gives all below it but hidden files, unless after `all:`. */
export function embeddedFiles(file: string, written: string, paths: readonly string[]): string[] {
  const [folder, pattern] = [parentOf(file), written.replace(/^all:/, "")];
  // The go command refuses these.
  if (!pattern || /^[/!]|(^|\/)\.\.?(\/|$)/.test(pattern)) return [];
  const [named, below] = [globMatcher(folder, [pattern]), globMatcher(folder, [`${pattern}/**`])];
  const depth = joinPath(folder, pattern).split("/").length;
  const isShown = (path: string): boolean =>
    written !== pattern || !path.split("/").slice(depth).some((name) => /^[._]/.test(name));
  return paths.filter((path) => isWithin(path, folder) && (named(path) || (below(path) && isShown(path))));
}
