/** A logical line of Python, or one of its parts between semicolons. */
interface Statement {
  /** Without comments. */
  text: string;
  start: number;
  indent: number;
}

/** The first place where a text cannot be Python. */
interface Fault {
  position: number;
  reason: string;
}

const TOKEN = /#[^\r\n]*|"""|'''|\\?(?:\r\n?|\n)|["'()[\]{};]/g;
const INDENT = /[ \t\f]*/y;
/** No bracket holds a line that starts like this, so one that is still open there was left open. */
const NEW_STATEMENT = /[ \t]*(?:import[ \t]|from[ \t]+[\w.]+[ \t]+import\b|(?:async[ \t]+)?def[ \t]|class[ \t])/y;
const TEMPLATE_PREFIX = /(?:^|\W)(?:r?[ft]|[ft]r)$/i;
/** A quote that only pads a number, as in `{x:'>9}`, starts none. */
const INNER_STRING = /(?<=:)["'](?=[<>^=][\w,.]{0,20}\})|"[^"\r\n]{0,200}"|'[^'\r\n]{0,200}'/y;
const STRING_TOKEN = /\\\r\n|\\[^{}]|["'{}\r\n]/g;

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Where a string ends, and whether a quote closes it. The braces of a template may hold its own kind of quote. */
function endOfString(text: string, start: number, quote: string): { end: number; isClosed: boolean } {
  const isTemplate = quote.length === 1 && TEMPLATE_PREFIX.test(text.slice(Math.max(start - 3, 0), start));
  let depth = 0;
  for (let at = start + quote.length;;) {
    const { 0: token = "", index = text.length } = matchAt(STRING_TOKEN, text, at) ?? {};
    at = index + token.length;
    if (token === "" || (quote.length === 1 && (token === "\n" || token === "\r"))) {
      // Only the code in a template may go on in the next line.
      if (token === "" || depth === 0 || matchAt(NEW_STATEMENT, text, at)) return { end: index, isClosed: false };
    } else if (depth === 0 && text.startsWith(quote, index)) return { end: index + quote.length, isClosed: true };
    else if (depth > 0 && (token === '"' || token === "'")) {
      at = index + (matchAt(INNER_STRING, text, index)?.[0].length ?? 1);
    } else if (isTemplate && token === "{") {
      if (depth === 0 && text[at] === "{") at++;
      else depth++;
    } else if (token === "}" && depth > 0) depth--;
  }
}

/**
 * Splits a file into statements by its brackets, strings and line ends alone. That is all it takes to find imports, in
 * a small part of a parser's time, and a mistake costs only the statement that has it.
 */
export function statementsOf(text: string): { statements: Statement[]; fault?: Fault } {
  const statements: Statement[] = [];
  const brackets: number[] = [];
  let fault: Fault | undefined;
  let indent = matchAt(INDENT, text, 0)?.[0].length ?? 0;
  let [start, pieceStart, pieces] = [0, 0, ""];

  function finish(end: number, next: number): void {
    const whole = (pieces + text.slice(pieceStart, end)).trim();
    if (whole) statements.push({ text: whole, start, indent });
    if (brackets.length > 0) fault ??= { position: brackets[0], reason: `"${text[brackets[0]]}" is never closed` };
    brackets.length = 0;
    [start, pieceStart, pieces] = [next, next, ""];
  }

  for (let at = 0;;) {
    const match = matchAt(TOKEN, text, at);
    if (!match) break;
    const { 0: token, index } = match;
    const [first] = token;
    at = index + token.length;
    if (first === "#" || first === "\\") {
      pieces += `${text.slice(pieceStart, index)} `;
      pieceStart = at;
    } else if (first === '"' || first === "'") {
      const { end, isClosed } = endOfString(text, index, token);
      if (!isClosed) fault ??= { position: index, reason: "a string is never closed" };
      at = end;
    } else if ("([{".includes(first)) brackets.push(index);
    else if (")]}".includes(first)) {
      if (brackets.pop() === undefined) fault ??= { position: index, reason: `"${first}" closes nothing` };
    } else if (first === ";") finish(index, at);
    else if (brackets.length === 0 || matchAt(NEW_STATEMENT, text, at)) {
      finish(index, at);
      indent = matchAt(INDENT, text, at)?.[0].length ?? 0;
    }
  }
  finish(text.length, text.length);
  return { statements, fault };
}
