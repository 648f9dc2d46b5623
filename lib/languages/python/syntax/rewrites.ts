import { blank } from "../../../text/lines.ts";
import { STRING } from "../imports/named_in_strings.ts";

/** A pair of brackets, with others inside it to some depth. */
function brackets(depth: number): string {
  return String.raw`[[(](?:[^[\]()]${depth > 1 ? `|${brackets(depth - 1)}` : ""})*[\])]`;
}

const TYPE_PARAMETERS = new RegExp(String.raw`\b(?:class|def|type) +\w+(?=\[)${brackets(5)}`, "g");
const DEFAULT = new RegExp(String.raw`=(?:[^,[\]()]|${brackets(4)})*`, "g");
const TOKEN = new RegExp(String.raw`${STRING.source}|#.*|\\?\r?\n|[()[\]{}]`, "g");

/** Rewrites what the grammar does not know yet: lazy imports, and defaults of type parameters. All positions stay. */
export function withoutNewerSyntax(text: string): string {
  return text.replace(/^([ \t]*)lazy (import|from) /gm, "$1$2      ")
    .replace(TYPE_PARAMETERS, (list) => list.replace(DEFAULT, blank));
}

/** Joins the lines inside brackets, since the grammar takes one that is indented less for the end of a block. */
export function withJoinedLines(text: string): string {
  let depth = 0;
  return text.replace(TOKEN, (token) => {
    depth += Number("([{".includes(token)) - Number(")]}".includes(token));
    return depth > 0 && /^[#\\\r\n]/.test(token) ? " ".repeat(token.length) : token;
  });
}
