import type { Token } from "markdown-it";
import type { Qualified } from "./caveats.ts";
import { markdownParser, parseMarkdown } from "./citations.ts";
import { nameOf, parentOf, ROOT } from "./paths.ts";

/** One of the repo's own documents. */
export interface Doc {
  path: string;
  kind: "readme" | "decision" | "guide";
  title: string;
  /** Its first paragraph of prose, as plain text. */
  lead: string;
}

export interface Docs extends Qualified {
  docs: Doc[];
}

/** A document that a search found, by its title or by a heading. */
export interface DocMatch extends Doc {
  heading?: Heading;
}

export interface Heading {
  text: string;
  line: number;
}

export function isMarkdown(path: string): boolean {
  return /\.(mdx?|markdown)$/i.test(path);
}

export function isReadme(path: string): boolean {
  return /^readme(\.(mdx?|markdown|rst|adoc|txt))?$/i.test(nameOf(path));
}

const FRONT_MATTER = /^(---|\+\+\+)\r?\n[^]*?\n\1\r?\n/;

function withoutTags(html: string): string {
  return html.replace(/<!--[^]*?(-->|$)|<[^<>]*>/g, "");
}

/** A block of HTML as the heading or paragraphs that its text makes. */
function blocksOfHtml({ content, map }: Token): Token[] {
  const text = withoutTags(content.replace(/<h([1-6])\b[^<>]*>\s*/gi, (_, level) => `${"#".repeat(level)} `));
  return parseMarkdown(text.replace(/^[ \t]+/gm, "")).map((token) => Object.assign(token, { map }));
}

/** A document's tokens. A README often lays itself out in HTML, of which only the text is kept. */
export function parseDoc(text: string): Token[] {
  const blocks = markdownParser({ html: true }).parse(
    text.replace(FRONT_MATTER, (matter) => matter.replace(/.+/g, "")),
    {},
  );
  for (const token of blocks.flatMap(({ children }) => children ?? [])) {
    if (token.type === "html_inline") token.content = "";
  }
  return blocks.flatMap((block) => block.type === "html_block" ? blocksOfHtml(block) : [block]);
}

function plainText({ children }: Token): string {
  const words = (children ?? []).map(({ type, content }) =>
    type.endsWith("break") ? " " : type === "image" ? "" : content
  );
  return words.join("").trim();
}

/** The plain text of the paragraphs that are in no list or quotation, and are no row of links. */
export function paragraphsOf(blocks: Token[]): string[] {
  return blocks.flatMap(({ type, level }, at) =>
    type === "paragraph_open" && level === 0 ? [plainText(blocks[at + 1])] : []
  ).filter((text) => text.split(/\s[·•|]\s/).length < 3);
}

export function headingsOf(blocks: Token[]): Heading[] {
  return blocks.flatMap(({ type, map }, at) =>
    type === "heading_open" && map ? [{ text: plainText(blocks[at + 1]), line: map[0] + 1 }] : []
  );
}

/** The title that a site generator's front matter gives. */
export function declaredTitle(text: string): string | undefined {
  return /^title ?[:=] *["']?(.*?)["']?\r?$/m.exec(FRONT_MATTER.exec(text)?.[0] ?? "")?.[1];
}

/** The path that a link in a document means. Nothing if it leaves the repo. */
export function linkedPath(doc: string, target: string): string | undefined {
  const [path] = target.split(/[#?]/);
  const steps: string[] = [];
  for (const step of (path.startsWith("/") ? path : `${parentOf(doc)}/${path}`).split("/")) {
    if (step === ".." && steps.length === 0) return undefined;
    if (step === "..") steps.pop();
    else if (step !== "" && step !== ".") steps.push(step);
  }
  return steps.join("/") || ROOT;
}
