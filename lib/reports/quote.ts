import { splitLines } from "../text/lines.ts";

/** What ends a line for some readers, and is not escaped in JSON. */
const OTHER_LINE_BREAKS = /[\u0085\u2028\u2029]/g;

/** A path for Claude to read. An odd one is quoted as JSON, so that it cannot pass for a line of ours. */
export function quotePath(path: string): string {
  return /^[\p{L}\p{N}_@$+=~./()[\]#-]+$/u.test(path) ? path : JSON.stringify(path).replace(OTHER_LINE_BREAKS, " ");
}

/** `FILE:LINE`, or the file alone. */
export function quotePlace({ file, line }: { file: string; line?: number }): string {
  return `${quotePath(file)}${line ? `:${line}` : ""}`;
}

/** A text for Claude to read, of which no line can pass for one of ours. */
export function quoted(text: string): string {
  return splitLines(text.replace(OTHER_LINE_BREAKS, "\n")).map((line) => `> ${line}`).join("\n");
}

/** A text with a space for each line break and the indentation after it. */
export function oneLine(text: string): string {
  return text.replace(/[\n\v\f\r\u0085\u2028\u2029]\s*/g, " ");
}
