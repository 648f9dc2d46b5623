import { LAST_LOOK } from "../protocol/changes.ts";
import type { DiffLine, DiffRange, FileDiff, FileList, Topic } from "../protocol/changes.ts";
import { baseLabel } from "../protocol/changes_text.ts";
import { clip, firstOf } from "../text/words.ts";
import { fileText, sizeText } from "./changes.ts";
import { oneLine, quoted, quotePath } from "./quote.ts";

const MOST_FILES = 40;
const MOST_RANGES = 20;
/** All the hunks of one question share this many lines. */
const HUNK_LINES = 240;
export const HUNKS_PER_TOPIC = 3;
const MARKS = { same: " ", added: "+", removed: "-" };

function rangeText({ file, start, end = start, old }: DiffRange): string {
  const lines = start ? `:${start}${end !== start ? `-${end}` : ""}` : "";
  return `${quotePath(file)}${lines}${old ? " (at the base)" : ""}`;
}

function quotedLine(text: string): string {
  return quoted(clip(text, 300));
}

/** The hunks that touch a range, or all of a whole file. If they are too long, the lines around the range's start. */
function hunkLines({ hunks }: FileDiff, { start, end = start, old }: DiffRange, most: number): string[] {
  const isInside = (line: DiffLine): boolean => {
    const number = old ? line.oldLine : line.newLine;
    return !start || !end || (number !== undefined && start <= number && number <= end);
  };
  const lines = hunks.filter((hunk) => hunk.some(isInside)).flat();
  const from = Math.max(0, Math.min(lines.findIndex(isInside) - Math.floor(most / 4), lines.length - most));
  const shown = lines.slice(from, from + most)
    .map(({ kind, text, newLine, oldLine }) =>
      quotedLine(`${String(newLine ?? oldLine).padStart(4)} ${MARKS[kind]}${text}`)
    );
  return lines.length > most ? [...shown, `(${lines.length - most} more lines of the hunk are left out)`] : shown;
}

/** What Claude is told with a question from the Changes view. `diffs` are those of the topics' files. */
export function changeContext({ base, commits, files }: FileList, topics: Topic[], diffs: FileDiff[]): string {
  const hunks = topics.reduce((sum, { ranges }) => sum + Math.min(ranges.length, HUNKS_PER_TOPIC), 0);
  const most = Math.max(12, Math.floor(HUNK_LINES / hunks));
  const topicLines = ({ finding, ranges, quote }: Topic, at: number): string[] => [
    `${topics.length > 1 ? `Comment ${at + 1}` : "The question"} is about ${finding ? "this finding, at " : ""}${
      firstOf(ranges.map(rangeText), MOST_RANGES).join(", ")
    }`,
    ...finding ? [quotedLine(finding)] : [],
    ...quote ? ["The file has changed since the comment was written. Its lines began:", quotedLine(quote)] : [],
    ...ranges.slice(0, HUNKS_PER_TOPIC).flatMap((range) => {
      const diff = diffs.find(({ file }) => file === range.file);
      const lines = diff ? hunkLines(diff, range, most) : [];
      return lines.length > 0 ? [`The diff of ${rangeText(range)}:`, ...lines] : [];
    }),
  ];
  const argument = base.name === LAST_LOOK ? base.name : base.commit ?? base.name;
  return [
    `The user is reviewing the work tree against ${oneLine(baseLabel(base))}: ${sizeText(files)}.`,
    `The changes tool, with base "${argument}", gives the findings.`,
    ...commits.length > 0 ? ["Commits:", ...firstOf(commits.map(({ title }) => title), 5).map(quotedLine)] : [],
    "Files, in reading order:",
    ...firstOf(files.map(fileText), MOST_FILES).map((line) => `  ${line}`),
    ...topics.flatMap(topicLines),
  ].join("\n");
}
