import { blank, Lines } from "../../../text/lines.ts";
import type { WrittenImport } from "../extract/import.ts";

/** Strings and addresses are matched too, so that a `//` inside one starts no comment. */
const COMMENT = /url\([^"'()]*\)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|(\/\*[^]*?(?:\*\/|$)|\/\/.*)/g;
const QUOTED = String.raw`"[^"\n]*"|'[^'\n]*'`;
const ADDRESS = String.raw`url\(\s*(?:${QUOTED}|[^"'()\s]*)\s*\)`;
const ONE = `(?:${QUOTED}|${ADDRESS})`;
const RULE = new RegExp(
  [
    // Less has options in parentheses, and Sass takes a list or, when indented, a path without quotes.
    String.raw`@(?:import|require)\s*(?:\([\w\s,]*\)\s*)?(${ONE}(?:\s*,\s*${ONE})*|(?<=\s)[\w./~@-]+(?=\s*$))`,
    String
      .raw`(?:@(?:use|forward|reference|config|plugin)\s+|\bload-css\(\s*|(?:\bcomposes\s*:|@value\b)[^;{}"']{0,300}\bfrom\s+)(${QUOTED})`,
    `(${ADDRESS})`,
    QUOTED,
  ].join("|"),
  "gm",
);

/** A path that is neither on another host nor filled in by a preprocessor or a server's template. */
export function isLocalPath(written: string): boolean {
  return written !== "" && !/^([a-z][\w+.-]*:|\/\/|[#?])|[#@$]\{|\{[{%]|<[%?]|%\w+%/i.test(written);
}

/** The other style sheets, images and fonts that a style sheet names. */
export function importsOfStyles(source: string): WrittenImport[] {
  const text = source.replace(COMMENT, (token, comment) => comment ? blank(token) : token);
  const lines = new Lines(text);
  return [...text.matchAll(RULE)].flatMap(({ index, 1: imported, 2: used, 3: address }) => {
    const written = imported ?? used ?? address;
    return (written ? written.match(new RegExp(ONE, "g")) ?? [written] : [])
      .map((one) => one.replace(/^url\(\s*|\s*\)$/g, "").replace(/^["']|["']$/g, "").replace(/^pkg:/, "~"))
      .filter(isLocalPath)
      .map((specifier): WrittenImport => ({
        specifier,
        form: address ? "address" : "style",
        kind: "runtime",
        line: lines.numberAt(index),
      }));
  });
}
