import type { TextMatches } from "../protocol/search.ts";
import { count } from "../text/words.ts";
import { answerText } from "./answer.ts";
import { quotePath } from "./subject_context.ts";

export function searchText(found: TextMatches, limit?: number): string {
  const { files } = found;
  const items = files.map(({ file, count, matches }) =>
    [
      `  ${quotePath(file)}`,
      ...matches.map(({ line, snippet }) => `    ${line}: ${snippet}`),
      ...count > matches.length ? [`    … and ${count - matches.length} more`] : [],
    ].join("\n")
  );
  const lines = files.reduce((sum, { count }) => sum + count, 0);
  return answerText(found, [
    `${count(lines, "matching line")} in ${count(files.length, "file")}.`,
    { title: "Source first:", items, noun: "file" },
  ], limit);
}
