import { matchSummary, type TextMatches } from "../protocol/search.ts";
import { answerText } from "./answer.ts";
import { quotePath } from "./quote.ts";

export function searchText(found: TextMatches, limit?: number): string {
  const { files } = found;
  const items = files.map(({ file, count, matches }) =>
    [
      `  ${quotePath(file)}`,
      ...matches.map(({ line, snippet }) => `    ${line}: ${snippet}`),
      ...count > matches.length ? [`    … and ${count - matches.length} more`] : [],
    ].join("\n")
  );
  return answerText(found, [
    `${matchSummary(found)}.`,
    { title: "Source first:", items, noun: "file" },
  ], limit);
}
