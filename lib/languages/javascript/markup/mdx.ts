import { blank } from "../../../text/lines.ts";
import { endOfCode } from "./jsx.ts";

const NEXT_LINE = String.raw`\n(?!\s*(?:\n|\`{3}))`;
/** What is neither code nor markup. */
const PROSE = [
  /(?<![^])---\r?\n[^]*?^---/, // Front matter
  /<!--[^]*?(?:-->|(?![^]))/, // A comment
  new RegExp(`(?<!\`)(?<ticks>\`+)(?!\`)(?:[^\n]|${NEXT_LINE})*?(?<!\`)\\k<ticks>(?!\`)`), // Inline code
  /\$\$(?:(?!```)[^])*?\$\$/, // A formula
  /\\[{<`]|\{#[\w-]+\}|<\w+:\/\/[^<>]*>/, // An escape, a heading's id or a link
];
const FENCED =
  /^(?<opening>[ \t>]*(?:(?:[-*+]|\d+\.) +)?(?<fence>`{3,}(?=[^`\n]*$)|~{3,}).*)(?<body>[^]*?)(?:^[ \t>]*\k<fence>[`~]*[ \t]*$|(?![^]))/;
/** Imports and exports cannot interrupt a paragraph. */
const STATEMENTS = /^(?=(?:import|export)[\s{*])(?<=(?<![^])|(?:(?<![^])|\n|---|```|~~~|-->)[ \t]*\r?\n)\w+/;
/** An expression starts, or an attribute has a string in which nothing does. */
const MARKUP = /(?<markup>\{|="(?<=\w=")[^"\n]*")/;
const TOKEN = [FENCED, ...PROSE, MARKUP, STATEMENTS].map(({ source }) => source).join("|");

/**
 * An MDX file twice, with every position kept: as its imports and exports alone, and as its markup alone. It is read
 * from the start, since a template literal may hold what looks like Markdown, and the other way round.
 */
export function partsOfMdx(source: string): { script: string; markup: string } {
  const tokens = new RegExp(TOKEN, "gm");
  let [text, script, markup, isSound] = [source, "", "", true];
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { index, 0: token, groups = {} } = match;
    if (groups.opening?.includes("mdx-code-block")) {
      // Docusaurus runs what is in this fence.
      const unfenced = (blank(groups.opening) + groups.body).padEnd(token.length);
      text = text.slice(0, index) + unfenced + text.slice(tokens.lastIndex);
      tokens.lastIndex = index;
      continue;
    }
    const isScript = /^\w/.test(token) && !groups.fence;
    if (isScript || token === "{") {
      // After a brace that is never closed, each further one could take a search to the end of the file.
      const end: number | undefined = isSound ? endOfCode(text, index) : undefined;
      isSound = end !== undefined;
      tokens.lastIndex = end ?? (isScript ? index + text.slice(index).search(/\n\s*\n|$/) : index + 1);
    }
    if (groups.markup) continue;
    const found = text.slice(index, tokens.lastIndex);
    if (isScript) script += blank(text.slice(script.length, index)) + found;
    markup += text.slice(markup.length, index) + blank(found);
  }
  return { script: `${script}\n`, markup: markup + text.slice(markup.length) };
}
