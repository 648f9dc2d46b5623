import { blank, matchesAt, wordPositions } from "../../../text/lines.ts";
import { isItemOfLiteral } from "./literals.ts";

/** A template, which may hold others. */
const TEMPLATE = /`(?:\\[^]|\$\{(?:[^`{}]*`[^`]*`)+[^`{}]*\}|[^`\\])*`/;
/** Comments, strings and templates. A regular expression with a quote in it can mislead this, mostly by hiding code. */
const TEXT = new RegExp(String.raw`//.*|/\*[^]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|${TEMPLATE.source}`, "g");
const IMPORT = /\bimport\b(?!\s*[(.]|\s*""|\s+type\s+(?!from\b)[\w${*])([^;"=]*?)(?:\bfrom\s*""|=\s*require\b)/g;
const CALL_IN_TEMPLATE = /(?<=\$\{)[\w$.]+\(/g;
const NO_NAMES = /\b(?:import|export)\s*\{\s*\}\s*from\b/;

function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join("|"), "y");
}

// Each pattern is tried where a name starts.
const NAME = String.raw`[\w$]+`;
const PATH = String.raw`[\w$.]+`;
/** Its brackets must pair up, since `Page<T>>(` is the end of a type argument and no call. */
const TYPE_ARGUMENTS = String.raw`<(?:[^()<>\n]|<[^()<>\n]*>)*>`;
const VALUE = anyOf(
  String.raw`${PATH}(?:${TYPE_ARGUMENTS})?(?:\(|"")`,
  String.raw`${PATH}\s*(?:[=!]==|&&|\|\||\?[?.]|[-+*/%]\s)`,
  String.raw`(?<=(?:\b(?:new|instanceof|return|await|case|of|default)\s|[=!]==|&&|\|\||\?\?|[-+*/%]\s|[!@])\s*)`,
  String.raw`(?<=\b(?:(?<!declare\s+(?:abstract\s+)?)class\s+${NAME}\s+extends|(?:const|let)\s+${NAME}\s*=)\s+)`,
  String.raw`(?<=\w=\{|</)`,
  String.raw`(?<=<)${PATH}\s+(?:/>|\{|[\w-]+=)`,
  // A child in JSX, and what a pattern takes apart.
  String.raw`(?<=[^=]>\s*\{)${PATH}\}`,
  String.raw`(?<=\}\s=\s)${PATH};`,
  // An argument of a call.
  String.raw`(?<=[\w$]\((?:[^()<>:{}]{0,200},)?\s*)${PATH}\s*[,)]`,
);
const DECLARATION = anyOf(
  String.raw`(?<=\b(?:const|let|var|function\*?|class|enum|namespace)\s+)`,
  String.raw`(?<=(?:[(,]|\.\.\.|\b(?:private|protected|public|readonly))\s*)${NAME}\s*(?:\??:|=[^=])`,
  String.raw`${NAME}\s*=>`,
  String.raw`${NAME}[\w$\s,]{0,200}(?:\)\s*(?:=>|\{|:)|[}\]]\s*(?:=[^=]|:|of\b|,|\)\s*(?:=>|\{|:)))`,
  String.raw`(?<=(?:^|[{};,]|\b(?:async|static|get|set))\s*)${NAME}(?:<[^()\n]*>)?\([^()]*\)\s*[:{]`,
);

function isPlainlyValue(name: string, code: string): boolean {
  let isValue = name === "React" && /<\/|\/>/.test(code);
  for (const position of wordPositions(code, name)) {
    if (code[position - 1] === "." && code[position - 2] !== ".") continue;
    if (matchesAt(DECLARATION, code, position)) return false;
    isValue ||= matchesAt(VALUE, code, position) || isItemOfLiteral(code, position);
  }
  return isValue;
}

/** The names that an import binds, without those that it marks as types. */
function namesOf(clause: string): string[] {
  return clause.split(/[,{}]/).map((part) => part.trim().split(/\s+/))
    .flatMap((words) => words[0] === "" || (words[0] === "type" && words.length % 2 === 0) ? [] : words.slice(-1));
}

/**
 * The names of each import of a TypeScript file that the compiler may erase. The text alone shows most imports to be
 * kept, because one of their names is called, rendered or the like and nothing else has that name.
 */
export function* doubtfulImports(text: string): Generator<string[], void> {
  if (NO_NAMES.test(text)) yield [];
  const imports: string[][] = [];
  const calls: string[] = [];
  const code = text.replace(TEXT, (token) => {
    if (token.startsWith("`")) { for (const call of token.match(CALL_IN_TEMPLATE) ?? []) calls.push(call); }
    return token.startsWith("/") ? " " : '""';
  }).replace(IMPORT, (_, clause) => {
    imports.push(namesOf(clause));
    return ";";
  }) + calls.map((call) => `;${call})`).join("");
  for (const names of imports) if (names.length > 0 && !names.some((name) => isPlainlyValue(name, code))) yield names;
}

/** The text with its comments turned into spaces. */
export function withoutComments(text: string): string {
  return text.replace(TEXT, (token) => token.startsWith("/") ? blank(token) : token);
}
