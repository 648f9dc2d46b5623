import { isInField } from "../ui/events.ts";
import { markViewed } from "./file_diff.tsx";
import type { ReviewStore } from "./review_store.ts";

/** A step ends a little off the exact top, and a hunk stops below its file's header. */
const SLACK = 4;

/** How far an element is from where a step to it would put it. */
function offsetOf(element: Element, scroller: Element): number {
  const margin = parseFloat(getComputedStyle(element).scrollMarginTop) || 0;
  return element.getBoundingClientRect().top - margin - scroller.getBoundingClientRect().top;
}

function step(scroller: Element, selector: string, direction: 1 | -1): void {
  const stops = [...scroller.querySelectorAll(selector)];
  const next = direction > 0
    ? stops.find((stop) => offsetOf(stop, scroller) > SLACK)
    : stops.findLast((stop) => offsetOf(stop, scroller) < -SLACK);
  if (next) next.scrollIntoView();
  else if (direction < 0) scroller.scrollTo({ top: 0 });
}

/** The last of some elements whose top has been reached, or else the first. */
function current(within: Element, selector: string, scroller: Element): HTMLElement | undefined {
  const all = [...within.querySelectorAll<HTMLElement>(selector)];
  return all.findLast((one) => offsetOf(one, scroller) <= SLACK) ?? all[0];
}

/** The keys of the diff. What they act on is whatever is at the top of it. */
export function onDiffKey(event: KeyboardEvent, scroller: Element, review: ReviewStore): void {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (isInField(event) || ctrlKey || metaKey || altKey || !"jknpvc".includes(key)) return;
  event.preventDefault();
  if (key === "j" || key === "k") return step(scroller, ".file-diff, .hunk + .hunk", key === "j" ? 1 : -1);
  if (key === "n" || key === "p") return step(scroller, ".file-diff", key === "n" ? 1 : -1);
  const section = current(scroller, ".file-diff", scroller);
  const listed = review.file(section?.dataset.file ?? "");
  if (!section || !listed) return;
  if (key === "v") {
    const wasViewed = review.isViewed(listed);
    markViewed(review, listed, section);
    if (!wasViewed) requestAnimationFrame(() => section.nextElementSibling?.scrollIntoView());
    return;
  }
  const { first, last } = current(section, ".hunk", scroller)?.dataset ?? {};
  if (!first) return;
  const old = listed.status === "deleted";
  review.choose(listed.file, Number(first), old, false);
  review.choose(listed.file, Number(last), old, true);
  review.show({ file: listed.file, line: Number(last), ...old && { old } });
}
