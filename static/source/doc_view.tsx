import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { citationKey, linksIn } from "../../lib/protocol/citations.ts";
import { headingsOf, linkedPath, parseDoc } from "../../lib/protocol/docs.ts";
import type { Panel } from "../../lib/protocol/panel.ts";
import { useApp } from "../state/app.ts";
import { MarkdownBlocks } from "../text/markdown.tsx";

/** One of the repo's Markdown files, formatted, at the section that holds `line`. Its links into the repo work. */
export function DocView({ path, text, line = 0 }: { path: string; text: string; line?: number }): JSX.Element {
  const index = useApp().graph.index.value;
  const blocks = useMemo(() => parseDoc(text), [text]);
  const links = useMemo(() => {
    const states: Panel["citations"] = {};
    for (const link of linksIn(blocks)) {
      if (link.kind !== "citation") continue;
      const target = linkedPath(path, link.citation.target);
      if (target && index?.has(target)) states[citationKey(link.citation)] = { status: "fresh", path: target };
    }
    return states;
  }, [blocks, index]);

  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const section = headingsOf(blocks).findLastIndex((heading) => heading.line <= line);
    scroller.current?.querySelectorAll("h4, h5")[section]?.scrollIntoView();
  }, [line]);
  return (
    <div ref={scroller} class="source-scroll doc" tabIndex={0}>
      <MarkdownBlocks blocks={blocks} citations={links} />
    </div>
  );
}
