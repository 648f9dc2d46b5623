import { useSignal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface Props {
  /** Its height in pixels until it has been measured. */
  estimate: number;
  /** Keeps the content, wherever it is. */
  isNeeded?: boolean;
  children(): ComponentChildren;
}

/** Holds its content only while it is near the visible part of the diff, and otherwise just takes up its room. */
export function Near({ estimate, isNeeded = false, children }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const isNear = useSignal(false);
  const measured = useRef<number>(null);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      const { isIntersecting, boundingClientRect: { height } } = entries[entries.length - 1];
      if (isNear.peek() && height > 0) measured.current = height;
      isNear.value = isIntersecting;
    }, { root: element.current?.closest(".changes-scroll"), rootMargin: "1200px 0px" });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, []);
  const isShown = isNear.value || isNeeded;
  return (
    <div
      ref={element}
      class={isShown ? "near" : undefined}
      style={{ "--room": `${measured.current ?? estimate}px` }}
      data-room
    >
      {isShown && children()}
    </div>
  );
}
