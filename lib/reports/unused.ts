import type { Unused } from "../protocol/symbols.ts";
import { count } from "../text/words.ts";
import { answerText } from "./answer.ts";
import { listSection } from "./budget.ts";
import { oneLine, quotePath } from "./quote.ts";

function exportItems(exports: Unused["exports"]): string[] {
  return [...Map.groupBy(exports, ({ file }) => file)].map(([file, names]) =>
    `${quotePath(file)}: ${names.map(({ name, line }) => `${quotePath(name)} ${line}`).join(", ")}`
  );
}

export function unusedText(unused: Unused, limit?: number): string {
  const { files, exports, leftOut } = unused;
  const { inner = [], dead = [] } = Object.groupBy(exports, ({ usedInFile }) => usedInFile ? "inner" : "dead");
  const largestFirst = files.toSorted((a, b) => b.lines - a.lines);
  return answerText(unused, [
    `No entry point reaches ${count(files.length, "file")} and ${count(exports.length, "export")}.`,
    listSection(
      "Files:",
      "file",
      largestFirst.map(({ file, lines }) => `${quotePath(file)} (${count(lines, "line")})`),
      4,
    ),
    listSection("Exports, each with its line:", "file", exportItems(dead), 4),
    listSection(
      "Exports whose code may be needed, as their file uses it or a call makes it:",
      "file",
      exportItems(inner),
    ),
    listSection(
      "Left out, since each may be in use:",
      "file",
      leftOut.map(({ file, reason }) => `${quotePath(file)} ${oneLine(reason)}`),
    ),
  ], limit);
}
