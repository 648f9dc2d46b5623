import { BookText, FileDiff, X } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isMarkdown } from "../../lib/protocol/docs.ts";
import { distinct } from "../../lib/text/distinct.ts";
import { Excerpt } from "../panels/blocks.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import type { View } from "../state/view.ts";
import { Code, languageOf } from "../text/code.tsx";
import { Awaited } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { List } from "../ui/list.tsx";
import { PathName } from "../ui/path_row.tsx";
import { DocView } from "./doc_view.tsx";
import { EditorLink } from "./editor_link.tsx";
import { SourceLines } from "./source_lines.tsx";

type Source = NonNullable<View["source"]>;

/** A new file is one hunk of any length, so hunks are shown in pieces. */
const PIECE_LINES = 300;

function Diff({ source: { path, start } }: { source: Source }): JSX.Element {
  const { base } = useApp().nav.view.value;
  const answer = useAnswer("diff", { path, base });
  const scroller = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    scroller.current?.querySelector(`[data-line="${start}"]`)?.scrollIntoView({ block: "center" });
  }, [path, start, answer.value === undefined]);
  return (
    <div ref={scroller} class="source-scroll">
      <Awaited answer={answer}>
        {({ hunks, notice }) => {
          const pieces = hunks.flatMap((hunk) =>
            Array.from({ length: Math.ceil(hunk.length / PIECE_LINES) }, (_, at) =>
              hunk.slice(at * PIECE_LINES, (at + 1) * PIECE_LINES))
          );
          return pieces.length === 0
            ? <p class="notice">{notice ?? "Its lines have not changed."}</p>
            : (
              <List class="hunks" items={pieces} first={20}>
                {(lines) => <Code lines={lines.map(({ text }) => text)} language={languageOf(path)} marks={lines} />}
              </List>
            );
        }}
      </Awaited>
    </div>
  );
}

/** An exported page holds no source but what its panels cite. */
function Cited({ source: { path, start } }: { source: Source }): JSX.Element {
  const states = useApp().panels.all.value.flatMap(({ citations }) => Object.values(citations)).filter((state) =>
    state.path === path && state.lines
  );
  const wanted = states.filter((state) => state.start === start);
  const shown = distinct(wanted.length > 0 ? wanted : states, ({ start, end }) => `${start}-${end}`);
  return (
    <div class="source-scroll">
      <p class="notice">
        This export holds only the lines that its notes cite{shown.length === 0 && ", and none of this file"}.
      </p>
      {shown.map((state, at) => <Excerpt key={at} state={state} />)}
    </div>
  );
}

function OutlinePicker({ source: { path, start = 0 } }: { source: Source }): JSX.Element | null {
  const { moves, graph } = useApp();
  const isRead = graph.index.value?.module(path)?.language;
  const { symbols = [] } = useAnswer("outline", isRead ? { path } : undefined).value ?? {};
  if (symbols.length === 0) return null;
  function go(at: number): void {
    const { name, line, endLine } = symbols[at];
    moves.select({ kind: "symbol", path, name }, { source: { path, start: line, end: endLine } });
  }
  return (
    <select
      class="outline-picker"
      aria-label="Outline"
      value={symbols.findLastIndex(({ line, endLine }) => line <= start && start <= endLine)}
      onChange={({ currentTarget }) => go(Number(currentTarget.value))}
    >
      <option value={-1} disabled>Outline…</option>
      {symbols.map(({ name }, at) => <option key={at} value={at}>{name}</option>)}
    </select>
  );
}

function Whole({ source }: { source: Source }): JSX.Element {
  const { path, start, end } = source;
  return (
    <Awaited answer={useAnswer("source", { path })}>
      {(text) =>
        source.formatted
          ? <DocView key={path} path={path} text={text} line={start} />
          : <SourceLines key={path} path={path} text={text} start={start} end={end} />}
    </Awaited>
  );
}

export function SourcePane({ source }: { source: Source }): JSX.Element {
  const { nav, backend, changes } = useApp();
  const { path, start } = source;
  const isChanged = changes.value.value?.files.some(({ file }) => file === path) ?? false;
  const diff = isChanged && source.diff;
  return (
    <section class="source-pane" aria-label="Source view" data-file={path}>
      <header>
        <PathName path={path} />
        <span class="spacer" />
        {backend.live && !diff && isMarkdown(path) && (
          <Button
            icon={BookText}
            label="Show it formatted"
            pressed={!!source.formatted}
            onClick={() => nav.go({ source: { ...source, formatted: !source.formatted } })}
          />
        )}
        {isChanged && (
          <Button
            icon={FileDiff}
            label="Show the diff"
            pressed={!!diff}
            onClick={() => nav.go({ source: { ...source, diff: !diff } })}
          />
        )}
        <Button icon={X} label="Close the source view" onClick={() => nav.go({ source: undefined })} />
      </header>
      {!backend.live ? <Cited source={source} /> : diff ? <Diff source={source} /> : <Whole source={source} />}
      {backend.live && (
        <footer>
          <OutlinePicker source={source} />
          <span class="spacer" />
          <EditorLink path={path} line={start} />
        </footer>
      )}
    </section>
  );
}
