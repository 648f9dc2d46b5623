import { parentOf } from "../../../protocol/paths.ts";
import type { Checker } from "./checker.ts";
import type { Declared, Source } from "./program.ts";

/** The other files that declare what a file uses, each with the line of its import or else of its first use. */
export function usedFiles(checker: Checker, file: Source): Map<string, { line: number; declared: Set<Declared> }> {
  const importLines = new Map(file.imports.map(({ scope, spec }) => [scope?.folder, spec.line]));
  const used = new Map<string, { line: number; declared: Set<Declared> }>();
  const seen = new Uint8Array(file.terms.length);
  for (const [term, , line] of file.uses()) {
    if (seen[term]) continue;
    seen[term] = 1;
    for (const declared of checker.meaning(file, term).declared) {
      const { path, isOutside } = declared.file;
      if (path === file.path || isOutside) continue;
      used.getOrInsertComputed(path, () => ({ line: importLines.get(parentOf(path)) ?? line, declared: new Set() }))
        .declared.add(declared);
    }
  }
  return used;
}
