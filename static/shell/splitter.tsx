import type { JSX } from "preact";
import { useApp } from "../state/app.ts";

const NARROWEST = 300;
const KEY_STEP = 24;

/** Resizes the pane after it. The width is a CSS variable of the pane's name, and is remembered. */
export function Splitter({ pane }: { pane: "inspector" | "source" }): JSX.Element {
  const { memory } = useApp();
  const paneOf = (handle: HTMLElement): DOMRect => (handle.nextElementSibling ?? handle).getBoundingClientRect();
  const resize = (width: number): void =>
    memory.set(`${pane}-width`, String(Math.round(Math.max(NARROWEST, Math.min(width, innerWidth * 0.6)))));
  return (
    <div
      class={`splitter before-${pane}`}
      role="separator"
      aria-orientation="vertical"
      aria-label={`Resize the ${pane === "source" ? "source view" : "details"}`}
      aria-valuenow={Number(memory.get(`${pane}-width`)) || 420}
      aria-valuemin={NARROWEST}
      aria-valuemax={innerWidth}
      tabIndex={0}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) =>
        currentTarget.hasPointerCapture(pointerId) && resize(paneOf(currentTarget).right - clientX)}
      onKeyDown={({ key, currentTarget }) =>
        /^Arrow(Left|Right)$/.test(key) &&
        resize(paneOf(currentTarget).width + (key === "ArrowLeft" ? KEY_STEP : -KEY_STEP))}
      onDblClick={() => memory.set(`${pane}-width`, "")}
    />
  );
}
