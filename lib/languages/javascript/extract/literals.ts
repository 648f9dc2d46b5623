import { matchesAt } from "../../../text/lines.ts";

const ITEM_START = /(?<=(?:[[{,]|\.\.\.|[{,]\s*(?:\w+|""):)\s*)/y;
const NAME_AS_ITEM = /[\w$.]+\s*[,\]}]/y;
/** What no type can follow: `return`, `default`, a call's parenthesis, a JSX attribute's brace or a variable's `=`. */
const EXPRESSION_START =
  /(?<=(?:\b(?:return|default)|[\w$]\((?:[\w$."]+,\s*)*|\w=\{|\b(?:const|let)\s+[\w$]+(?::[^=;]{0,200})?\s*=)\s*)/y;
/** How far back a bracket is looked for. */
const FURTHEST = 10_000;

/** Where the `{` or `[` around a position is, unless a parenthesis or a list of type arguments may be nearer. */
function bracketAround(code: string, position: number): number | undefined {
  for (let at = position - 1, depth = 0; at >= Math.max(0, position - FURTHEST); at--) {
    const mark = code[at];
    if (mark === "}" || mark === "]" || mark === ")") depth++;
    else if (depth > 0) depth -= mark === "{" || mark === "[" || mark === "(" ? 1 : 0;
    else if (mark === "{" || mark === "[") return at;
    else if (mark === "(" || (mark === "<" && /[\w$]/.test(code[at - 1]))) return undefined;
  }
}

/**
 * Whether a name is an item of an object or a list that is a value. Types are written the same way, so only what stands
 * before the outermost bracket tells. `code` has no comments, and its strings are empty.
 */
export function isItemOfLiteral(code: string, position: number): boolean {
  let at = matchesAt(NAME_AS_ITEM, code, position) ? position : undefined;
  while (at !== undefined && matchesAt(ITEM_START, code, at)) {
    at = bracketAround(code, at);
    if (at !== undefined && matchesAt(EXPRESSION_START, code, at)) return true;
  }
  return false;
}
