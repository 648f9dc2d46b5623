import type { Token } from "markdown-it";
import { linksIn } from "../protocol/citations.ts";
import {
  declaredTitle,
  type Doc,
  type Heading,
  headingsOf,
  isMarkdown,
  isReadme,
  linkedPath,
  paragraphsOf,
  parseDoc,
} from "../protocol/docs.ts";
import { nameOf, parentOf, ROOT } from "../protocol/paths.ts";
import { splitLines } from "../text/lines.ts";
import { clip } from "../text/words.ts";

const DECISIONS = /(^|\/)(adrs?|decisions?|decision-records|rfcs?|proposals)\/|(^|\/)(adr|rfc)[-_]?\d[^/]*$/i;
const DOCS_FOLDER = /(^|\/)(docs?|documentation|adrs?|decisions|decision-records|rfcs)(\/.*)?$/i;
/** A shorter paragraph is a status line or a row of links. */
const LEAST_LEAD = 40;
/** A later paragraph is about some detail. */
const OPENING_PARAGRAPHS = 6;

/** What is worth keeping of a document's text. */
export interface ReadDoc {
  doc: Doc;
  /** The folder that it is about: its own, or the one that its docs folder is in. */
  home: string;
  headings: Heading[];
  /** What its links and code spans may name. Few of these are paths of the repo. */
  mentions: string[];
}

/** In reStructuredText a heading is underlined, and in AsciiDoc it starts with `=`. */
function otherHeadings(text: string): Heading[] {
  return splitLines(text).flatMap((line, at, lines) => {
    const title = /^\w/.test(line) && /^([=~^-])\1{3,}$/.test(lines[at + 1] ?? "") ? line : /^=+ (.+)/.exec(line)?.[1];
    return title ? [{ text: title, line: at + 1 }] : [];
  });
}

function leadOf(blocks: Token[]): string {
  // A lone sentence that ends in a colon only introduces a command or a list.
  const isLead = (text: string): boolean => text.length >= LEAST_LEAD && (!text.endsWith(":") || text.includes(". "));
  return clip(paragraphsOf(blocks).filter(Boolean).slice(0, OPENING_PARAGRAPHS).find(isLead) ?? "", 240);
}

function mentionsIn(path: string, home: string, blocks: Token[]): string[] {
  const linked = linksIn(blocks).flatMap((link) => link.kind === "citation" ? [link.citation.target] : []);
  const spans = blocks.flatMap(({ children }) => children ?? [])
    .filter(({ type, content }) => type === "code_inline" && /^\S*[/.]\S*$/.test(content))
    .map(({ content }) => content.replace(/(:\d+|\/\*+|\/\.\.\.)$/, ""));
  // A path in prose may start at the root, or at the part that the document is about.
  const targets = [...linked, ...spans.flatMap((span) => [`/${span}`, `/${home}/${span}`])];
  return [...new Set(targets.flatMap((target) => linkedPath(path, target) ?? []))];
}

export function readDoc(path: string, text: string): ReadDoc {
  const blocks = parseDoc(text);
  const headings = isMarkdown(path) ? headingsOf(blocks) : otherHeadings(text);
  const home = parentOf(path).replace(DOCS_FOLDER, "") || ROOT;
  const kind = DECISIONS.test(path) && !isReadme(path)
    ? "decision"
    : isReadme(path) && home === parentOf(path)
    ? "readme"
    : "guide";
  // A README whose title is a logo starts with the heading of a section.
  const opening = !isMarkdown(path) || blocks.find(({ type }) => type === "heading_open")?.tag === "h1";
  const title = declaredTitle(text) || (opening && headings[0]?.text) || nameOf(path);
  const doc = { path, kind, title: clip(title, 120), lead: leadOf(blocks) } as const;
  return { doc, home, headings, mentions: mentionsIn(path, home, blocks) };
}
