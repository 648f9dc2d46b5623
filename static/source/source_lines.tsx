import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { splitLines } from "../../lib/text/lines.ts";
import { useApp } from "../state/app.ts";
import { languageOf, renderTokens, useTokens } from "../text/code.tsx";

/** The same as in source.css. */
const LINE_HEIGHT = 20;
const OVERSCAN = 30;

interface Props {
  path: string;
  text: string;
  start?: number;
  end?: number;
}

/** A file of any length: only the lines in view exist. Clicking line numbers makes a range the subject. */
export function SourceLines({ path, text, start, end = start }: Props): JSX.Element {
  const { moves, nav } = useApp();
  const lines = useMemo(() => splitLines(text), [text]);
  const tokensOf = useTokens(lines, languageOf(path));
  const scroller = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  /** The two ends of a range being chosen, of which the second moves. */
  const chosen = useRef<[anchor: number, head: number]>(null);

  useLayoutEffect(() => {
    const element = scroller.current;
    const isOurs = chosen.current && Math.min(...chosen.current) === start && Math.max(...chosen.current) === end;
    if (!element || !start) return;
    const y = ((isOurs && chosen.current?.[1] || start) - 1) * LINE_HEIGHT;
    if (!isOurs) chosen.current = null;
    if (!isOurs || y < element.scrollTop || y > element.scrollTop + element.clientHeight - 2 * LINE_HEIGHT) {
      element.scrollTop = y - element.clientHeight / 4;
    }
    setTop(element.scrollTop);
  }, [start, end, nav.sourceRequests.value]);

  function choose(line: number, extend: boolean): void {
    const head = Math.max(1, Math.min(line, lines.length));
    const ends: [number, number] = [extend ? chosen.current?.[0] ?? start ?? head : head, head];
    chosen.current = ends;
    const range = { path, start: Math.min(...ends), end: Math.max(...ends) };
    const selection = { kind: "lines", ...range } as const;
    if (nav.view.peek().selection?.kind === "lines") nav.go({ selection, source: range }, "replace");
    else moves.select(selection, { source: range });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const from = chosen.current?.[1] ?? end ?? Math.ceil(top / LINE_HEIGHT);
    choose(from + (event.key === "ArrowDown" ? 1 : -1), event.shiftKey);
  }

  const first = Math.max(0, Math.floor(top / LINE_HEIGHT) - OVERSCAN);
  const shown = Array.from({
    length: Math.min(lines.length - first, Math.ceil(innerHeight / LINE_HEIGHT) + 2 * OVERSCAN),
  }, (_, at) => first + at + 1);
  return (
    <div
      ref={scroller}
      class="source-lines"
      tabIndex={0}
      role="group"
      aria-label="Source. Up and Down choose a line to ask about, and Shift extends the choice. Left and Right choose a name in it, and Enter follows the name"
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      <div style={{ height: `${lines.length * LINE_HEIGHT}px`, paddingTop: `${first * LINE_HEIGHT}px` }}>
        {shown.map((line) => (
          <div key={line} class={start && end && line >= start && line <= end ? "cited" : undefined}>
            <span
              class="number"
              title="Ask about this line; Shift-click for a range"
              onClick={({ shiftKey }) => choose(line, shiftKey)}
            >
              {line}
            </span>
            <code data-line={line}>{renderTokens(tokensOf(line - 1))}</code>
          </div>
        ))}
      </div>
    </div>
  );
}
