import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusInside } from "./focus.ts";
import { FoldScope, useUnfolded } from "./folds.tsx";

interface Props<Item> {
  items: readonly Item[];
  /** How many show at first. */
  first?: number;
  /** The place of an item that must show, however far down it is. */
  reaching?: number;
  class?: string;
  keyOf?(item: Item): string;
  children(item: Item, place: number): ComponentChildren;
}

const MORE = 100;

/** A list that grows on request, so that a long one costs no more than a short one. */
export function List<Item>(
  { items, first = 8, reaching = 0, class: name = "rows", keyOf, children }: Props<Item>,
): JSX.Element {
  const [extra = 0, setExtra] = useUnfolded(`${name} of ${first}`);
  const wanted = first + Math.max(extra, Math.ceil((reaching + 1 - first) / MORE) * MORE);
  // A button for the last two items would take nearly as much room as they do.
  const shown = items.length <= wanted + 2 ? items.length : wanted;
  const rest = items.length - shown;

  // The keyboard goes on from the first of the items that "Show more" adds.
  const list = useRef<HTMLUListElement>(null);
  const firstAdded = useRef<number>(null);
  useLayoutEffect(() => {
    if (firstAdded.current !== null) focusInside(list.current?.children[firstAdded.current]);
    firstAdded.current = null;
  }, [extra]);
  function showMore(): void {
    firstAdded.current = shown;
    setExtra(wanted - first + MORE);
  }

  return (
    <ul ref={list} class={name}>
      {items.slice(0, shown).map((item, place) => {
        const key = keyOf?.(item) ?? String(place);
        return (
          <li key={key}>
            <FoldScope name={key}>{children(item, place)}</FoldScope>
          </li>
        );
      })}
      {rest > 0 && (
        <li class="more">
          <button type="button" onClick={showMore}>
            Show {rest > MORE ? `${MORE} more of ${rest}` : `${rest} more`}
          </button>
        </li>
      )}
    </ul>
  );
}
