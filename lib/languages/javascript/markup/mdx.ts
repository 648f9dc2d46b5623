import { blank } from "../../../text/lines.ts";

/** Front matter, fenced code and comments. Docusaurus runs the fence that it calls `mdx-code-block`. */
const NOT_CODE =
  /(?<![^])---\r?\n[^]*?^---|^[ \t>]*(`{3,}|~{3,})mdx-code-block([^]*?)^[ \t>]*\1[ \t]*$|^[ \t>]*(`{3,}(?=[^`\n]*$)|~{3,})[^]*?(?:^[ \t>]*\3[`~]*[ \t]*$|(?![^]))|<!--[^]*?(?:-->|(?![^]))/gm;
/** Inline code, escapes, formulas, heading ids and links in angle brackets. */
const PROSE =
  /(?<![{=(`]|[{(,] )(`+)(?!`)(?:[^\n]|\n(?!\s*\n))*?(?<!`)\1(?!`)|\\[{<]|\$\$[^]*?\$\$|\{#[\w-]+\}|<\w+:\/\/[^<>]*>/g;
/** A run of lines that are not blank. */
const PARAGRAPH = /^.*\S.*(?:\r?\n.*\S.*)*/gm;

function openBrackets(code: string): number {
  return code.split(/[{([]/).length - code.split(/[})\]]/).length;
}

/** An MDX file twice, with every position kept: as its imports and exports alone, and as its markup alone. */
export function partsOfMdx(source: string): { script: string; markup: string } {
  const text = source.replace(NOT_CODE, (all, fence?: string, code?: string) => {
    if (!fence || code === undefined) return blank(all);
    const start = all.indexOf("mdx-code-block") + "mdx-code-block".length;
    return blank(all.slice(0, start)) + code + blank(all.slice(start + code.length));
  });
  let [script, markup, depth] = ["", "", 0];
  for (const { index, 0: paragraph } of text.matchAll(PARAGRAPH)) {
    if (depth <= 0 && !/^(import|export)[\s{*]/.test(paragraph)) continue;
    depth = Math.max(depth, 0) + openBrackets(paragraph);
    const between = text.slice(script.length, index);
    script += blank(between) + paragraph;
    markup += between + blank(paragraph);
  }
  const rest = text.slice(script.length);
  return { script: `${script}\n`, markup: (markup + rest).replace(PROSE, blank) };
}
