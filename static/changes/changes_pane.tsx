import { useSignalEffect } from "@preact/signals";
import { GitCompareArrows, Sparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Changes, type FileList, LAST_LOOK } from "../../lib/protocol/changes.ts";
import { baseLabel } from "../../lib/protocol/changes_text.ts";
import { count } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { Awaited } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { Command } from "../ui/command.tsx";
import { EmptyState } from "../ui/empty_state.tsx";
import { useWindowEvent } from "../ui/events.ts";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";
import { useWidth } from "../ui/use_width.ts";
import { BasePicker } from "./base_picker.tsx";
import { FileSection } from "./file_diff.tsx";
import { Findings, useFindings } from "./findings.tsx";
import { onDiffKey } from "./keys.ts";

/** Two columns of about 60 characters. */
const SIDE_BY_SIDE_WIDTH = 960;

const EXPLAIN = "Explain this change as a tour: say what it is for, then walk through it in reading order, " +
  "a step for each part that matters, and end with what I should check most carefully.";

function Summary({ list: { base, commits, files } }: { list: FileList }): JSX.Element {
  const { review } = useApp();
  const sum = (side: "added" | "removed"): number => files.reduce((total, file) => total + file[side], 0);
  const title = commits.length > 1
    ? `${count(commits.length, "commit")}, up to “${commits[0].title}”`
    : commits[0]?.title;
  return (
    <header class="change-summary">
      <div>
        <h2>{title ?? (base.name === "HEAD" ? "Uncommitted changes" : `Changes since ${baseLabel(base)}`)}</h2>
        <p class="muted">
          {count(files.length, "changed file")} <span class="ok">+{sum("added")}</span>{" "}
          <span class="bad">−{sum("removed")}</span>
          {title && ` against ${baseLabel(base)}`}
        </p>
      </div>
      <Button icon={Sparkles} onClick={() => review.ask(EXPLAIN, [])}>Explain this change</Button>
    </header>
  );
}

function Tests({ tests, testCommands }: Changes): JSX.Element {
  const { review } = useApp();
  return (
    <Section title="Tests that reach the change" count={tests.length} closed>
      {testCommands.map((command) => <Command key={command} text={command} />)}
      <List items={tests} first={5}>{(file) => <PathRow path={file} onClick={() => review.show({ file })} />}</List>
    </Section>
  );
}

function Checks(): JSX.Element {
  const progress = useFindings();
  const element = useRef<HTMLDivElement>(null);
  // Findings arrive over some seconds. While the diff has the pointer or the cursor, they grow upwards and
  // never shrink, so that no line of it moves.
  const inUse = element.current?.parentElement?.querySelector(".file-diffs:is(:hover, :focus-within)");
  const top = inUse?.getBoundingClientRect().top ?? 0;
  useLayoutEffect(() => {
    inUse?.parentElement?.scrollBy(0, inUse.getBoundingClientRect().top - top);
  });
  return (
    <div ref={element} class="checks" style={{ minHeight: inUse ? `${element.current?.offsetHeight}px` : "" }}>
      <Findings {...progress} />
      {progress.changes && progress.isWhole && <Tests {...progress.changes} />}
    </div>
  );
}

/** Opening and leaving the view count for "Since I last looked". Opening does not if that is the base, which it would empty. */
function useLooks(): void {
  const { review, nav } = useApp();
  useEffect(() => {
    const onHide = (): void => void (document.hidden && review.look());
    if (nav.view.peek().base !== LAST_LOOK) review.look();
    document.addEventListener("visibilitychange", onHide);
    return () => {
      document.removeEventListener("visibilitychange", onHide);
      review.look();
    };
  }, []);
}

/** The findings and then the diff of every file, in one scroll. */
export function ChangesPane(): JSX.Element {
  const { review, nav } = useApp();
  const [scroller, width] = useWidth();
  const isSplit = width >= SIDE_BY_SIDE_WIDTH;
  const { files = [] } = review.list.value.value ?? {};
  const sections = useMemo(() => files.map((one) => <FileSection key={one.file} listed={one} isSplit={isSplit} />), [
    files,
    isSplit,
  ]);
  useLooks();

  useWindowEvent("keydown", (event) => {
    if (scroller.current && review.showsDiff.peek()) onDiffKey(event, scroller.current, review);
  });

  // A changed file that is chosen elsewhere, as in the search box, comes into view.
  useSignalEffect(() => {
    const subject = nav.subject.value;
    if (subject.kind === "path" && review.list.peek().value?.files.some(({ file }) => file === subject.path)) {
      review.target.value = { file: subject.path };
    }
  });

  return (
    <section class="pane changes-pane" aria-label="Review" hidden={!review.showsDiff.value}>
      <div class="toolbar">
        <BasePicker />
        {files.length > 0 && (
          <p class="key-help">
            <kbd>j</kbd> <kbd>k</kbd> hunk · <kbd>n</kbd> <kbd>p</kbd> file · <kbd>v</kbd> viewed · <kbd>c</kbd> comment
          </p>
        )}
      </div>
      <div ref={scroller} class="changes-scroll" tabIndex={0}>
        <Awaited answer={review.list.value}>
          {(list) =>
            files.length === 0
              ? (
                <EmptyState icon={GitCompareArrows} title="Nothing has changed">
                  Edits show here and on the map as they are saved. To review commits, choose an earlier revision.
                </EmptyState>
              )
              : (
                <>
                  <Summary list={list} />
                  <Checks />
                  <div class="file-diffs">{sections}</div>
                </>
              )}
        </Awaited>
      </div>
    </section>
  );
}
