import { type Citation, citationKey, citationsIn } from "./citations.ts";
import type { CitationState, Panel, PanelContent } from "./panel.ts";
import { formatSubject, splitSymbol } from "./subject.ts";

/** An inline link's text and target. The parser gives no positions, so this finds links and the parser reads them. */
const LINK = /\[((?:[^[\]`]|`[^`\n]*`|\[[^[\]]*\]){0,500})\]\((?:<[^>\n]*>|(?:[^\s()]|\([^\s()]*\))+)( +"[^"\n]*")?\)/g;

function destination(target: string): string {
  return target.replace(/[%\s<>\\]/g, encodeURIComponent);
}

/** The content with its citations led elsewhere. One for which `targetOf` gives nothing stays as it is. */
export function retarget(content: PanelContent, targetOf: (citation: Citation) => string | undefined): PanelContent {
  const inText = (text: string): string =>
    text.replace(LINK, (link, label, title = "") => {
      const [citation] = citationsIn(link);
      const target = citation && targetOf(citation);
      if (!target) return link;
      return `[${label}](${/[()]/.test(target) ? `<${destination(target)}>` : destination(target)}${title})`;
    });
  const bare = (target: string): string => targetOf({ target, spans: [] }) ?? target;
  return {
    ...content,
    markdown: inText(content.markdown),
    blocks: content.blocks?.map((block) => {
      if (block.type === "text") return { ...block, markdown: inText(block.markdown) };
      if (block.type === "callers") return { ...block, symbol: bare(block.symbol) };
      return block.type === "excerpt" ? { ...block, at: bare(block.at) } : block;
    }),
    steps: content.steps?.map((step) => ({ ...step, at: bare(step.at), markdown: inText(step.markdown) })),
  };
}

function presentTarget(target: string, { path, start, end }: CitationState): string {
  const [, name] = splitSymbol(target) ?? [];
  if (name === undefined) return path;
  return /^L\d/.test(name) && start && end ? formatSubject({ kind: "lines", path, start, end }) : `${path}#${name}`;
}

/** A panel with each citation led to where its code is now, or to what the code became. */
export function atPresentPlaces(panel: Panel): Panel {
  const content = retarget(panel, (citation) => {
    const state = panel.citations[citationKey(citation)];
    return state?.status === "moved" || state?.confirmable ? presentTarget(citation.target, state) : undefined;
  });
  return { ...panel, ...content };
}
