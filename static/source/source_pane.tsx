import { BookText, FileDiff, X } from "lucide-preact";
import type { JSX } from "preact";
import { isMarkdown } from "../../lib/protocol/docs.ts";
import { distinct } from "../../lib/text/distinct.ts";
import { Excerpt } from "../panels/blocks.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import type { View } from "../state/view.ts";
import { Awaited } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { PathName } from "../ui/path_row.tsx";
import { DocView } from "./doc_view.tsx";
import { EditorLink } from "./editor_link.tsx";
import { SourceLines } from "./source_lines.tsx";

type Source = NonNullable<View["source"]>;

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
  const { nav, moves, backend, changes, review } = useApp();
  const { path, start } = source;
  const isChanged = changes.value.value?.files.some(({ file }) => file === path) ?? false;

  function showDiff(): void {
    moves.select(undefined, { page: "changes", source: undefined, pointer: undefined });
    review.target.value = { file: path };
  }

  return (
    <section class="source-pane" aria-label="Source view" data-file={path}>
      <header>
        <PathName path={path} />
        <span class="spacer" />
        {backend.live && isMarkdown(path) && (
          <Button
            icon={BookText}
            label="Show it formatted"
            pressed={!!source.formatted}
            onClick={() => nav.go({ source: { ...source, formatted: !source.formatted } })}
          />
        )}
        {isChanged && <Button icon={FileDiff} label="Show the diff" onClick={showDiff} />}
        <Button icon={X} label="Close the source view" onClick={() => nav.go({ source: undefined })} />
      </header>
      {backend.live ? <Whole source={source} /> : <Cited source={source} />}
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
