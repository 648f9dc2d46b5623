import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The width of the element that takes the ref, for drawings that are laid out to fit it. */
export function useWidth<Kind extends Element = HTMLDivElement>(): [RefObject<Kind | null>, number] {
  const element = useRef<Kind>(null);
  const width = useSignal(360);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width >= 1) width.value = Math.floor(contentRect.width);
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width.value];
}
