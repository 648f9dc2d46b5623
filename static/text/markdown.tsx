import type { Token } from "markdown-it";
import { type ComponentChildren, Fragment, h, type JSX } from "preact";
import { useMemo } from "preact/hooks";
import { citationKey, linkOf, parseMarkdown } from "../../lib/protocol/citations.ts";
import { splitLines } from "../../lib/text/lines.ts";
import type { Panel } from "../../lib/protocol/panel.ts";
import { CitationLink, NoteLink } from "./citation.tsx";
import { Code } from "./code.tsx";

type Citations = Panel["citations"];

function leaf(token: Token, citations: Citations): ComponentChildren {
  switch (token.type) {
    case "inline":
      return build(token.children ?? [], citations);
    case "code_inline":
      return <code>{token.content}</code>;
    case "fence":
    case "code_block":
      return <Code lines={splitLines(token.content)} language={token.info.trim().split(/\s/)[0].toLowerCase()} />;
    case "softbreak":
      return " ";
    case "hardbreak":
    case "hr":
      return h(token.tag, null);
    default:
      // This includes an image, of which only the description is shown: loading it would tell its host who reads.
      return token.content;
  }
}

function wrap(
  tokens: Token[],
  opening: number,
  children: ComponentChildren[],
  citations: Citations,
): ComponentChildren {
  const token = tokens[opening];
  if (token.type === "link_open") {
    const link = linkOf(tokens, opening);
    if (link.kind === "web") {
      return <a href={link.url} title={link.url} target="_blank" rel="noopener noreferrer">{children}</a>;
    }
    if (link.kind === "note") return <NoteLink id={link.id}>{children}</NoteLink>;
    return link.kind === "citation"
      ? <CitationLink state={citations[citationKey(link.citation)]}>{children}</CitationLink>
      : children;
  }
  if (token.hidden) return children;
  if (token.tag === "table") {
    return (
      <div class="table" tabIndex={0}>
        <table>{children}</table>
      </div>
    );
  }
  // A text's headings sit below the page's own.
  const tag = /^h\d$/.test(token.tag) ? token.tag <= "h2" ? "h4" : "h5" : token.tag;
  const align = String(token.attrGet("style") ?? "").split(":")[1];
  return h(tag, { start: token.attrGet("start") ?? undefined, class: align }, ...children);
}

/** Builds elements straight from the tokens. No HTML text exists at any point, so none can be injected. */
function build(tokens: Token[], citations: Citations): JSX.Element {
  const open: { opening: number; children: ComponentChildren[] }[] = [{ opening: -1, children: [] }];
  for (const [at, token] of tokens.entries()) {
    if (token.nesting > 0) open.push({ opening: at, children: [] });
    else {
      const closed = token.nesting < 0 ? open.pop() : undefined;
      open[open.length - 1].children.push(
        closed ? wrap(tokens, closed.opening, closed.children, citations) : leaf(token, citations),
      );
    }
  }
  return h(Fragment, null, ...open[0].children);
}

export function MarkdownBlocks({ blocks, citations }: { blocks: Token[]; citations: Citations }): JSX.Element {
  return <div class="markdown">{useMemo(() => build(blocks, citations), [blocks, citations])}</div>;
}

export function Markdown({ text, citations = {} }: { text: string; citations?: Citations }): JSX.Element {
  return <MarkdownBlocks blocks={useMemo(() => parseMarkdown(text), [text])} citations={citations} />;
}
