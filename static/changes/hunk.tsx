import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { DiffLine, DiffRange } from "../../lib/protocol/changes.ts";
import { clip } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { languageOf, renderTokens, useTokens } from "../text/code.tsx";
import type { Token } from "../text/highlight_worker.ts";
import { CommentBox } from "./comment_box.tsx";
import { Near } from "./near.tsx";
import { type Cell, type Row, rowsOf, withChangedWords } from "./rows.ts";

/** The same as in changes.css. */
export const LINE_HEIGHT = 20;
/** A new file is one hunk of any length, so its rows come and go in pieces. */
const PIECE_ROWS = 80;

export function numberOf({ oldLine, newLine }: DiffLine, old: boolean | undefined): number | undefined {
  return old ? oldLine : newLine;
}

function holds({ start = 0, end = start, old }: Omit<DiffRange, "file">, line: DiffLine): boolean {
  const number = numberOf(line, old);
  return number !== undefined && start <= number && number <= end;
}

function linesLabel({ start, end }: DiffRange): string {
  return start === end ? `line ${start}` : `lines ${start}–${end}`;
}

interface CellProps {
  file: string;
  cell?: Cell;
  /** Whether it shows the base's number. */
  old: boolean;
  isMarked: boolean;
  tokens: Token[];
}

function CellView({ file, cell, old, isMarked, tokens }: CellProps): JSX.Element {
  const { review } = useApp();
  if (!cell) return <div class="cell blank" />;
  const number = numberOf(cell.line, old) ?? 0;

  function onPointerDown(event: PointerEvent): void {
    // Otherwise the press would take the focus from the comment box, and dragging would select text.
    event.preventDefault();
    review.choose(file, number, old, event.shiftKey);
  }

  function onPointerEnter({ buttons }: PointerEvent): void {
    const chosen = review.chosen.peek();
    const line = cell && chosen?.file === file && numberOf(cell.line, chosen.old);
    if (buttons === 1 && chosen && line) review.choose(file, line, !!chosen.old, true);
  }

  return (
    <div class={`cell ${cell.line.kind} ${isMarked ? "marked" : ""}`}>
      <span
        class="number"
        title="Comment on this line; drag or Shift-click for a range"
        data-number={number}
        onPointerDown={onPointerDown}
        onPointerEnter={onPointerEnter}
      />
      <code data-line={cell.line.newLine}>
        {renderTokens(withChangedWords(tokens, cell))}
      </code>
    </div>
  );
}

/** The comment box on the chosen lines. */
function ChosenLines({ range, hunk }: { range: DiffRange; hunk: DiffLine[] }): JSX.Element {
  const { review } = useApp();
  const { file, start, end, old } = range;
  const quote = clip(hunk.find((line) => holds(range, line))?.text ?? "", 300);
  return (
    <CommentBox
      topic={{ ranges: [{ file, start, end, old }], quote }}
      label={`Your remark on ${linesLabel(range)}`}
      name={`diff:${file}`}
      onClose={() => {
        review.chosen.value = undefined;
      }}
    />
  );
}

export function Hunk({ file, hunk, isSplit }: { file: string; hunk: DiffLine[]; isSplit: boolean }): JSX.Element {
  const { review } = useApp();
  const rows = useMemo(() => rowsOf(hunk, isSplit), [hunk, isSplit]);
  const [oldTexts, newTexts] = useMemo(
    () => ["added", "removed"].map((other) => hunk.filter(({ kind }) => kind !== other).map(({ text }) => text)),
    [hunk],
  );
  const hasRemoved = hunk.some(({ kind }) => kind === "removed");
  const oldTokens = useTokens(oldTexts, hasRemoved ? languageOf(file) : "");
  const newTokens = useTokens(newTexts, languageOf(file));
  const chosen = review.chosen.value?.file === file ? review.chosen.value : undefined;
  const target = review.target.value?.file === file ? review.target.value : undefined;
  const drafts = review.drafts.value.filter((draft) =>
    !draft.topic.finding && draft.topic.ranges[0].file === file && !review.isOutdated(draft)
  );
  const rowOf = (line: number | undefined, old: boolean | undefined): number =>
    line ? rows.findIndex((row) => row.some((cell) => cell && numberOf(cell.line, old) === line)) : -1;
  const [boxRow, targetRow] = [rowOf(chosen?.end, chosen?.old), rowOf(target?.line, target?.old)];
  const draftsByRow = Map.groupBy(drafts, ({ topic: { ranges: [{ end, old }] } }) => rowOf(end, old));

  const targeted = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (targetRow >= 0 && target && review.reach(target)) targeted.current?.scrollIntoView({ block: "center" });
  }, [target]);

  function rowView(row: Row, place: number): JSX.Element {
    return (
      <Fragment key={place}>
        <div
          class={`diff-row ${place === targetRow ? "targeted" : ""}`}
          ref={place === targetRow ? targeted : undefined}
        >
          {row.map((cell, side) => (
            <CellView
              key={side}
              file={file}
              cell={cell}
              old={isSplit ? side === 0 : cell?.line.kind === "removed"}
              isMarked={!!cell && !!chosen && holds(chosen, cell.line) && (!isSplit || !!chosen.old === (side === 0))}
              tokens={cell ? (cell.line.kind === "removed" ? oldTokens : newTokens)(cell.at) : []}
            />
          ))}
        </div>
        {draftsByRow.get(place)?.map(({ text }, at) => <p key={at} class="draft">{text}</p>)}
        {chosen && place === boxRow && <ChosenLines range={chosen} hunk={hunk} />}
      </Fragment>
    );
  }

  const starts = Array.from({ length: Math.ceil(rows.length / PIECE_ROWS) }, (_, at) => at * PIECE_ROWS);
  const changed = hunk.filter(({ kind }) => kind === "added");
  const [first, last] = changed.length > 0 ? [changed[0], changed.at(-1)] : [hunk[0], hunk.at(-1)];
  return (
    <div class="hunk" data-first={first?.newLine ?? first?.oldLine} data-last={last?.newLine ?? last?.oldLine}>
      {starts.map((start) => {
        const piece = rows.slice(start, start + PIECE_ROWS);
        const isNeeded = starts.length === 1 ||
          [boxRow, targetRow].some((row) => start <= row && row < start + PIECE_ROWS);
        return (
          <Near key={start} estimate={piece.length * LINE_HEIGHT} isNeeded={isNeeded}>
            {() => piece.map((row, at) => rowView(row, start + at))}
          </Near>
        );
      })}
    </div>
  );
}
