import { blank } from "../../../text/lines.ts";
import type { Form } from "../extract/import.ts";

/** A path that a file names, and the position at which it does. */
export interface Link {
  specifier: string;
  form: Form;
  at: number;
}

/** Strings and addresses are matched too, so that a `//` inside one starts no comment. */
const COMMENT = /url\([^"'()]*\)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\/\*[^]*?(?:\*\/|$)|\/\/.*)/g;
const QUOTED = String.raw`"[^"\n]*"|'[^'\n]*'`;
const ADDRESS = String.raw`url\(\s*(?:${QUOTED}|[^"'()\s]*)\s*\)`;
const ONE = `(?:${QUOTED}|${ADDRESS})`;
/** Less has options in parentheses, and Sass takes a list or, when indented, a path without quotes. */
const IMPORT = String
  .raw`@(?:import|require)\s*(?:\([\w\s,]*\)\s*)?(${ONE}(?:\s*,\s*${ONE})*|(?<=\s)[\w./~@-]+(?=\s*$))`;
const USE = String.raw`@(?:use|forward|reference|config|plugin)\s+|\bload-css\(\s*`;
const COMPOSES = String.raw`(?:\bcomposes\s*:|@value\b)[^;{}"']{0,300}\bfrom\s+`;
const RULE = new RegExp(`${IMPORT}|(?:${USE}|${COMPOSES})(${QUOTED})|(${ADDRESS})|${QUOTED}`, "gm");

/** A path that is neither on another host nor filled in by a preprocessor or a server's template. */
export function isLocalPath(written: string): boolean {
  return written !== "" && !/^([a-z][\w+.-]*:|\/\/|[#?])|[#@$]\{|\{[{%]|<[%?]|%\w+%/i.test(written);
}

/** The other style sheets, images and fonts that a style sheet names. */
export function linksInStyles(source: string, start = 0): Link[] {
  const text = source.replace(COMMENT, (token, comment) => comment ? blank(token) : token);
  return [...text.matchAll(RULE)].flatMap(({ index, 1: imported, 2: used, 3: address }) => {
    const written = imported ?? used ?? address;
    return (written ? written.match(new RegExp(ONE, "g")) ?? [written] : [])
      .map((one) => one.replace(/^url\(\s*|\s*\)$/g, "").replace(/^["']|["']$/g, "").replace(/^pkg:/, "~"))
      .filter(isLocalPath).map((specifier) => ({ specifier, form: address ? "address" : "style", at: start + index }));
  });
}
