import MarkdownIt, { type Token } from "markdown-it";
import { distinct } from "../text/distinct.ts";
import type { TraceEnds } from "./flow.ts";
import type { Arrow, Block, CitationState, Panel, PanelContent, Step } from "./panel.ts";
import { nameOf } from "./paths.ts";
import { splitSymbol } from "./subject.ts";

/** A link from a text into the repo. */
export interface Citation {
  /** A subject, such as `lib/config.ts#L10-L24`. */
  target: string;
  /** The code spans in the link's text, each of which must be in the cited code. */
  spans: string[];
}

const parsers = new Map<boolean, InstanceType<typeof MarkdownIt>>();

/** With `html`, raw HTML becomes tokens of its own instead of text. A parser is slow to make, so that waits for a use. */
export function markdownParser({ html }: { html: boolean }): InstanceType<typeof MarkdownIt> {
  return parsers.getOrInsertComputed(html, () => {
    const parser = new MarkdownIt({ html, linkify: false });
    // A target stays as it was written, so that it can be compared with paths; `linkOf` decides what may be a link.
    parser.normalizeLink = (url) => url;
    parser.validateLink = () => true;
    return parser;
  });
}

export function parseMarkdown(text: string): Token[] {
  return markdownParser({ html: false }).parse(text, {});
}

export const PANELS_FOLDER = ".explorer/panels";

/** A panel's file, which is also the target of a link to it. */
export function panelPath(id: string): string {
  return `${PANELS_FOLDER}/${id}.json`;
}

export type MarkdownLink =
  | { kind: "web"; url: string }
  | { kind: "citation"; citation: Citation }
  | { kind: "note"; id: string }
  | { kind: "inert" };

/** What the link that opens at `tokens[index]` is. */
export function linkOf(tokens: Token[], index: number): MarkdownLink {
  const href = String(tokens[index].attrGet("href") ?? "");
  if (/^(https?:\/\/|mailto:)/i.test(href)) return { kind: "web", url: href };
  if (href === "" || /^([a-z][a-z\d+-]*:|#|\/\/)/i.test(href)) return { kind: "inert" };
  const spans: string[] = [];
  for (let at = index + 1; at < tokens.length && tokens[at].type !== "link_close"; at++) {
    if (tokens[at].type === "code_inline") spans.push(tokens[at].content);
  }
  const { mdurl } = markdownParser({ html: false }).utils.lib;
  const target = href.split("#").map((part) => mdurl.decode(part, "")).join("#");
  const id = nameOf(target).replace(/\.json$/, "");
  return target === panelPath(id) ? { kind: "note", id } : { kind: "citation", citation: { target, spans } };
}

export function citationKey({ target, spans }: Citation): string {
  return JSON.stringify([target, ...spans]);
}

/** How a block's or a step's target stands. */
export function citationAt(citations: Panel["citations"], target: string): CitationState | undefined {
  return citations[citationKey({ target, spans: [] })];
}

export function arrowKey({ from, to, kind }: Arrow): string {
  return JSON.stringify([from, kind, to]);
}

export function linksIn(blocks: Token[]): MarkdownLink[] {
  return blocks.flatMap(({ children }) =>
    (children ?? []).flatMap(({ type }, index, tokens) => type === "link_open" ? [linkOf(tokens, index)] : [])
  );
}

export function citationsIn(text: string): Citation[] {
  return linksIn(parseMarkdown(text)).flatMap((link) => link.kind === "citation" ? [link.citation] : []);
}

/** The ids of the panels that one links to. */
export function linkedNotes(content: PanelContent): string[] {
  const texts = textsOf(content).filter((text) => text.includes(PANELS_FOLDER));
  return linksIn(texts.flatMap(parseMarkdown)).flatMap((link) => link.kind === "note" ? [link.id] : []);
}

/** Every Markdown text of a panel. */
export function textsOf({ markdown, blocks = [], steps = [] }: PanelContent): string[] {
  return [markdown, ...[...blocks, ...steps].flatMap((part) => "markdown" in part ? [part.markdown] : [])];
}

/** The code that a block or a step names. */
function placesOf(part: Block | Step): string[] {
  if ("from" in part) return part.to === undefined ? [part.from] : [part.from, part.to];
  return "at" in part ? [part.at] : "symbol" in part ? [part.symbol] : [];
}

/** A panel's citations, each once: its links, its excerpts and the stops of its tour. */
export function citationsOf(content: PanelContent): Citation[] {
  const places = [...content.blocks ?? [], ...content.steps ?? []].flatMap(placesOf);
  const all = [...textsOf(content).flatMap(citationsIn), ...places.map((target) => ({ target, spans: [] }))];
  return distinct(all, citationKey);
}

export function arrowsOf({ blocks = [] }: PanelContent): Arrow[] {
  return blocks.flatMap((block) => "arrows" in block ? block.arrows : []);
}

/** The symbol of a call diagram, in the file that holds it now. */
export function followedSymbol(symbol: string, citations: Panel["citations"]): string {
  const state = citationAt(citations, symbol);
  return state?.status === "moved" ? `${state.path}#${splitSymbol(symbol)?.[1]}` : symbol;
}

/** The same for the ends of a trace. */
export function followedEnds({ from, to }: TraceEnds, citations: Panel["citations"]): TraceEnds {
  return { from: followedSymbol(from, citations), to: to && followedSymbol(to, citations) };
}
