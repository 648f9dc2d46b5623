import { arrowKey, type Citation, citationKey, citationsIn } from "./citations.ts";
import type { Arrow, CitationState, Panel, PanelContent } from "./panel.ts";
import { formatSubject, splitSymbol } from "./subject.ts";
import { isRouteName } from "./system.ts";

/** An inline link's text and target. The parser gives no positions, so this finds links and the parser reads them. */
const LINK = /\[((?:[^[\]`]|`[^`\n]*`|\[[^[\]]*\]){0,500})\]\((?:<[^>\n]*>|(?:[^\s()]|\([^\s()]*\))+)( +"[^"\n]*")?\)/g;

function destination(target: string): string {
  return target.replace(/[%\s<>\\]/g, encodeURIComponent);
}

/** The content with new targets for its citations. One for which `targetOf` gives nothing stays as it is. */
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
      if (block.type === "trace") return { ...block, from: bare(block.from), to: block.to && bare(block.to) };
      return block.type === "excerpt" ? { ...block, at: bare(block.at) } : block;
    }),
    steps: content.steps?.map((step) => ({ ...step, at: bare(step.at), markdown: inText(step.markdown) })),
  };
}

function presentTarget(target: string, { path, start, end }: Pick<CitationState, "path" | "start" | "end">): string {
  const [, name] = splitSymbol(target) ?? [];
  if (name === undefined) return path;
  return /^L\d/.test(name) && start && end ? formatSubject({ kind: "lines", path, start, end }) : `${path}#${name}`;
}

/** An arrow with the present paths of its ends. A route is known by its name alone. */
function presentArrow(arrow: Arrow, { arrows }: Panel): Arrow {
  const [from, to] = [arrow.from, arrow.to].map((end, at) => {
    const path = arrows[arrowKey(arrow)]?.paths?.[at];
    return path && !isRouteName(end) && !end.startsWith(`${path}#`) && end !== path
      ? presentTarget(end, { path })
      : end;
  });
  return { ...arrow, from, to };
}

/** A panel whose citations and arrows name where their code is now, or what the code became. */
export function atPresentPlaces(panel: Panel): Panel {
  const content = retarget(panel, (citation) => {
    const state = panel.citations[citationKey(citation)];
    return state?.status === "moved" || state?.confirmable ? presentTarget(citation.target, state) : undefined;
  });
  const blocks = content.blocks?.map((block) =>
    "arrows" in block ? { ...block, arrows: block.arrows.map((arrow) => presentArrow(arrow, panel)) } : block
  );
  return { ...panel, ...content, blocks };
}
