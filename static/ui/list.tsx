import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";

interface Props<Item> {
  items: readonly Item[];
  /** How many show at first. */
  first?: number;
  class?: string;
  keyOf?(item: Item): string;
  children(item: Item, place: number): ComponentChildren;
}

const MORE = 100;

/** A list that grows on request, so that a long one costs no more than a short one. */
export function List<Item>({ items, first = 8, class: name = "rows", keyOf, children }: Props<Item>): JSX.Element {
  const extra = useSignal(0);
  // A button for the last two items would take nearly as much room as they do.
  const shown = items.length <= first + extra.value + 2 ? items.length : first + extra.value;
  const rest = items.length - shown;
  return (
    <ul class={name}>
      {items.slice(0, shown).map((item, place) => <li key={keyOf?.(item) ?? place}>{children(item, place)}</li>)}
      {rest > 0 && (
        <li class="more">
          <button type="button" onClick={() => extra.value += MORE}>
            Show {rest > MORE ? `${MORE} more of ${rest}` : `${rest} more`}
          </button>
        </li>
      )}
    </ul>
  );
}
