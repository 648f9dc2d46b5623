/** A template or JSX text may hold a line that starts like a comment, and has code in it. */
const IN_LINE_COMMENT = /^\s*\/\/(?!.*(\{|`|\*\/))/;
const IN_DOC_COMMENT = /^\s*(\*\s|\/\*\*)/;
/** How far back the start of a line or of a comment is looked for. */
const FURTHEST = 4000;

/** Whether the word at a position is plainly in a comment, as far as the lines above it tell. */
export function isInComment(text: string, position: number): boolean {
  const before = text.slice(Math.max(0, position - FURTHEST), position);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (line.length === FURTHEST || /[\r\u2028\u2029]/.test(line)) return false;
  if (IN_LINE_COMMENT.test(line)) return true;
  if (!IN_DOC_COMMENT.test(line)) return false;
  const start = before.lastIndexOf("/**");
  return start >= 0 && /\s/.test(before[start - 1] ?? " ") && !before.includes("*/", start);
}
