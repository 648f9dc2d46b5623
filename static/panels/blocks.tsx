import type { JSX } from "preact";
import { citationAt, followedEnds, followedSymbol } from "../../lib/protocol/citations.ts";
import type { Block, CitationState, Panel } from "../../lib/protocol/panel.ts";
import { CallDiagram } from "../symbols/call_diagram.tsx";
import { CitationLink } from "../text/citation.tsx";
import { Code, languageOf } from "../text/code.tsx";
import { Markdown } from "../text/markdown.tsx";
import { TraceFigure } from "../trace/trace_figure.tsx";
import { Chart } from "./chart.tsx";
import { Diagram } from "./diagram.tsx";
import { Sequence } from "./sequence.tsx";

const DIFF_KINDS: Record<string, string> = { "+": "added", "-": "removed", " ": "same" };

/** Cited lines, or how they have changed. */
export function Excerpt({ state }: { state: CitationState | undefined }): JSX.Element | null {
  if (!state) return null;
  const { path, start, lines, diff } = state;
  return (
    <div class="excerpt">
      <CitationLink state={state} />
      {diff
        ? (
          <Code
            lines={diff.map((line) => line.slice(1))}
            language={languageOf(path)}
            kinds={diff.map((line) => DIFF_KINDS[line[0]])}
          />
        )
        : lines && <Code lines={lines} language={languageOf(path)} start={start} />}
    </div>
  );
}

function figureOf(
  block: Exclude<Block, { type: "text" }>,
  { citations, arrows }: Pick<Panel, "citations" | "arrows">,
): JSX.Element {
  switch (block.type) {
    case "excerpt":
      return <Excerpt state={citationAt(citations, block.at)} />;
    case "diagram":
      return <Diagram arrows={block.arrows} states={arrows} />;
    case "sequence":
      return <Sequence arrows={block.arrows} states={arrows} />;
    case "callers":
      return <CallDiagram symbol={followedSymbol(block.symbol, citations)} />;
    case "trace":
      return <TraceFigure {...followedEnds(block, citations)} />;
    default:
      return <Chart chart={block} />;
  }
}

export function BlockView(
  { block, checks }: { block: Block; checks: Pick<Panel, "citations" | "arrows"> },
): JSX.Element {
  if (block.type === "text") return <Markdown text={block.markdown} citations={checks.citations} />;
  return (
    <figure>
      {block.title && <figcaption>{block.title}</figcaption>}
      {figureOf(block, checks)}
    </figure>
  );
}
