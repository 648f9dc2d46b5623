import { lowerBound, matchesAt } from "../../../text/lines.ts";

const TOKEN = /[{}`]|\/\*|\*\//g;
const LINE_END = /\r?\n/y;
/** The braces of an import hold its names. A comment after them may stand before its `from`. */
const BEFORE_FROM = /\s*(?:from\b|\/)/y;

/** A `{` that is not closed yet, with how many backticks stand before it, and how many comments are open there. */
interface Opening {
  start: number;
  backticks: number;
  comments: number;
}

/** Whether the `{` before `start` ends its line, and the `}` at `end` starts a line that is indented as far. */
function isLaidOutAsBlock(text: string, start: number, end: number): boolean {
  if (!matchesAt(LINE_END, text, start)) return false;
  const lineUpTo = (position: number): string => text.slice(text.lastIndexOf("\n", position - 1) + 1, position);
  const indent = lineUpTo(end);
  return indent === /^[ \t]*/.exec(lineUpTo(start))?.[0] && !matchesAt(BEFORE_FROM, text, end + 1);
}

/**
 * A script with every block emptied that holds none of the `wanted` positions, so that a parser has less to read. Each
 * line keeps its number. A brace may be in a string or a comment, so a block is emptied only where its layout agrees.
 */
export function withoutOtherBlocks(text: string, wanted: number[]): string {
  const sorted = wanted.toSorted((a, b) => a - b);
  const open: Opening[] = [];
  const emptied: [start: number, end: number][] = [];
  let [backticks, comments] = [0, 0];
  for (const { index, 0: token } of text.matchAll(TOKEN)) {
    if (token === "{") open.push({ start: index + 1, backticks, comments });
    else if (token === "`") backticks++;
    else if (token !== "}") comments += token === "/*" ? 1 : -1;
    else {
      const block = open.pop();
      if (!block || (backticks - block.backticks) % 2 !== 0 || comments !== block.comments) continue;
      const { start } = block;
      if (sorted[lowerBound(sorted, start)] < index || !isLaidOutAsBlock(text, start, index)) continue;
      while (emptied.length > 0 && emptied[emptied.length - 1][0] > start) emptied.pop();
      emptied.push([start, index]);
    }
  }
  let [result, done] = ["", 0];
  for (const [start, end] of emptied) {
    result += text.slice(done, start) + text.slice(start, end).replace(/[^\r\n]+/g, "");
    done = end;
  }
  return result + text.slice(done);
}
