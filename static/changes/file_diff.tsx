import { useComputed } from "@preact/signals";
import { FileCode } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ListedFile } from "../../lib/protocol/changes.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Button } from "../ui/button.tsx";
import { PathName } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";
import { Hunk, LINE_HEIGHT, numberOf } from "./hunk.tsx";
import { Near } from "./near.tsx";
import type { ReviewStore } from "./review_store.ts";

export function Counts({ file: { status, added, removed } }: { file: ListedFile }): JSX.Element {
  return (
    <span class="counts">
      {status !== "modified" && <span class="muted">{status === "added" ? "new" : status}</span>}
      {added > 0 && <span class="ok">+{added}</span>}
      {removed > 0 && <span class="bad">−{removed}</span>}
    </span>
  );
}

function Hunks({ listed, isSplit }: { listed: ListedFile; isSplit: boolean }): JSX.Element {
  const { review, nav } = useApp();
  const { file, status } = listed;
  const base = review.list.peek().value?.base.name ?? "HEAD";
  // It is asked for once for each version of the file, not after every edit elsewhere.
  const { value, error } = useAnswer("diff", { path: file, base }, () => review.file(file)?.version);
  const target = review.target.value;

  // A line that the change left alone, such as a broken call, is shown in its source.
  useEffect(() => {
    if (!value || target?.file !== file || !target.line) return;
    const isInDiff = value.hunks.some((hunk) => hunk.some((line) => numberOf(line, target.old) === target.line));
    if (!isInDiff && review.reach(target) && !target.old) nav.go({ source: { path: file, start: target.line } });
  }, [value, target]);

  if (error) return <p class="notice bad">{error}</p>;
  if (!value) return <div class="pending" />;
  if (value.hunks.length === 0) {
    return (
      <p class="unshown">
        {status === "renamed" && listed.added + listed.removed === 0 ? "Moved, with no other change." : value.notice}
      </p>
    );
  }
  // A file that is all new or all gone has nothing for the other side.
  const hasSides = isSplit && status !== "added" && status !== "deleted";
  return <>{value.hunks.map((hunk, at) => <Hunk key={at} file={file} hunk={hunk} isSplit={hasSides} />)}</>;
}

export function FileSection({ listed, isSplit }: { listed: ListedFile; isSplit: boolean }): JSX.Element {
  const { review, nav } = useApp();
  const { file, was, status, generated, added, removed } = listed;
  const element = useRef<HTMLElement>(null);
  const isViewed = review.isViewed(listed);
  const target = useComputed(() => review.target.value?.file === file ? review.target.value : undefined).value;
  const isChosen = useComputed(() => review.chosen.value?.file === file).value;
  /** What the user chose, which holds until the mark changes. */
  const [unfolded, setUnfolded] = useState<boolean>();
  const isOpen = unfolded ?? !(isViewed || generated || status === "deleted");

  useLayoutEffect(() => setUnfolded(undefined), [isViewed]);
  useLayoutEffect(() => {
    if (!target) return;
    setUnfolded(true);
    if (!target.line && review.reach(target)) element.current?.scrollIntoView();
  }, [target]);

  return (
    <section ref={element} class="file-diff" aria-label={file} data-file={file}>
      <header>
        <Row open={isOpen} onClick={() => setUnfolded(!isOpen)}>
          <PathName path={file} />
          {was && <span class="was" title={was}>was {was}</span>}
          {generated && <span class="tag">generated</span>}
        </Row>
        <Counts file={listed} />
        {status !== "deleted" && (
          <Button
            icon={FileCode}
            label="Open the whole file"
            onClick={() => nav.go({ source: { path: file } })}
          />
        )}
        <label>
          <input type="checkbox" checked={isViewed} onChange={() => markViewed(review, listed, element.current)} />
          Viewed
        </label>
      </header>
      {isOpen && (
        <Near
          estimate={(added + removed + (status === "modified" ? 6 : 0) || 2) * LINE_HEIGHT}
          isNeeded={!!target || isChosen}
        >
          {() => <Hunks listed={listed} isSplit={isSplit} />}
        </Near>
      )}
    </section>
  );
}

/** Folding a file whose top has scrolled away would leave the reader far below it. */
export function markViewed(review: ReviewStore, listed: ListedFile, section: Element | null): void {
  const top = section?.closest(".changes-scroll")?.getBoundingClientRect().top ?? 0;
  if (section && section.getBoundingClientRect().top < top) section.scrollIntoView();
  review.setViewed(listed, !review.isViewed(listed));
}
