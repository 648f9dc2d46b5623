import { useRef, useState } from "preact/hooks";

interface SteadyList<Item> {
  rows: { item: Item; gone: boolean }[];
  /** For the element that holds the rows. */
  handlers: Record<"onPointerEnter" | "onPointerLeave", () => void>;
}

/** Keeps the place of each item that leaves a list while the pointer is on it, so that no other slides under a click. */
export function useSteadyList<Item>(items: Item[], keyOf: (item: Item) => unknown): SteadyList<Item> {
  const [hovered, setHovered] = useState(false);
  const shown = useRef<Item[]>([]);
  const present = new Map(items.map((item) => [keyOf(item), item]));
  const held = hovered ? shown.current : [];
  shown.current = [...new Map([...held, ...items].map((item) => [keyOf(item), item])).values()];
  return {
    rows: shown.current.map((item) => ({ item, gone: !present.has(keyOf(item)) })),
    handlers: { onPointerEnter: () => setHovered(true), onPointerLeave: () => setHovered(false) },
  };
}
