import { useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** The width of the element that takes the ref, for drawings that are laid out to fit it. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const element = useRef<HTMLDivElement>(null);
  const width = useSignal(360);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) =>
      width.value = Math.floor(contentRect.width) || width.value
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  return [element, width.value];
}
