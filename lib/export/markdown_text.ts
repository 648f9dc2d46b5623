import type { Token } from "markdown-it";
import { linkOf, type MarkdownLink, parseMarkdown } from "../protocol/citations.ts";
import { splitLines } from "../text/lines.ts";

export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*[\]<>|&~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, "\\$&").replace(/[\r\n]+/g, " ");
}

/** A run of backticks that the text does not hold. */
function ticksFor(text: string, least: number): string {
  return "`".repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function codeSpan(text: string): string {
  const [ticks, pad] = [ticksFor(text, 1), text.includes("`") ? " " : ""];
  return ticks + pad + text.replace(/[\r\n]+/g, " ") + pad + ticks;
}

export function codeBlock(lines: string[], language: string): string {
  const fence = ticksFor(lines.join("\n"), 3);
  return [fence + language.replace(/\W.*/s, ""), ...lines, fence].join("\n");
}

/** Encodes what would end a link's target. */
export function encodeLink(url: string): string {
  return url.replace(/[\s<>()\\]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
}

export type Href = (link: Extract<MarkdownLink, { kind: "citation" | "note" }>) => string | undefined;

function inline(tokens: Token[], href: Href): string {
  let closing = "";
  return tokens.map((token, at) => {
    if (token.type === "link_open") {
      const link = linkOf(tokens, at);
      const target = link.kind === "web" ? encodeLink(link.url) : link.kind !== "inert" && href(link);
      closing = target ? `](${target})` : "";
      return target ? "[" : "";
    }
    if (token.type === "link_close") return closing;
    if (token.type.endsWith("break")) return token.type === "hardbreak" ? "\\\n" : " ";
    if (token.nesting !== 0) return token.markup;
    // An image becomes its description, and a `!` must not turn the link after it into one.
    if (token.type !== "code_inline") return escapeMarkdown(token.content).replace(/!$/, "\\!");
    return codeSpan(token.content);
  }).join("");
}

function hang(text: string, first: string, rest: string): string {
  return first + text.replace(/\n(?=.)/g, `\n${rest}`);
}

/** Joins the finished parts of a container, such as a list's items or a row's cells. */
function container({ type, tag, markup, info }: Token, parts: string[]): string {
  const text = parts.join("\n\n");
  if (type === "paragraph_open") return text.replace(/^(\d+)([.)] )/, "$1\\$2").replace(/^[#+=-]/, "\\$&");
  if (type === "heading_open") return `${tag <= "h2" ? "###" : "####"} ${text}`;
  if (type === "blockquote_open") return text.replace(/^/gm, "> ");
  if (type === "list_item_open") return hang(text, `${info}${markup} `, " ".repeat(info.length + markup.length + 1));
  if (tag === "td" || tag === "th") return text.replace(/(?<!\\)\|/g, "\\|");
  if (tag === "tr") return `| ${parts.join(" | ")} |`;
  if (tag === "thead") return `${text}\n|${" --- |".repeat(text.split(/(?<!\\)\|/).length - 2)}`;
  return parts.join("\n");
}

/**
 * Writes a panel's Markdown again from its tokens, so that GitHub shows what the page shows: no raw HTML or images,
 * headings below the note's own, and citations that lead to where the code is now.
 */
export function portableMarkdown(text: string, href: Href): string {
  const open: { token?: Token; parts: string[] }[] = [{ parts: [] }];
  for (const token of parseMarkdown(text)) {
    if (token.nesting > 0) {
      open.push({ token, parts: [] });
      continue;
    }
    const closed = token.nesting < 0 ? open.pop() : undefined;
    open[open.length - 1].parts.push(
      closed?.token
        ? container(closed.token, closed.parts)
        : token.type === "inline"
        ? inline(token.children ?? [], href)
        : token.type === "hr"
        ? "***"
        : codeBlock(splitLines(token.content), token.info),
    );
  }
  return open[0].parts.join("\n\n");
}
