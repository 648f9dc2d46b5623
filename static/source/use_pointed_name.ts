import { type Signal, useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { useWindowEvent } from "../ui/events.ts";
import { isSameName, type Name, namesAround, nameUnder } from "./names.ts";

/** A pointer that only passes over a name asks nothing, and has time to reach the card of the last one. */
const REST_MS = 120;

/** The name before or after `current` in the chosen line of the source view, scrolled into view. */
function neighbour(pane: Element, current: Name | undefined, step: number): Name | undefined {
  const names = namesAround(pane.querySelector(".cited [data-line]"));
  const at = names.findIndex((name) => isSameName(name, current));
  const next = names.at(at < 0 ? Math.min(step, 0) : (at + step) % names.length);
  const overflow = (next?.range.getBoundingClientRect().right ?? 0) - pane.getBoundingClientRect().right;
  const lines = pane.querySelector(".source-lines");
  if (next && lines) lines.scrollLeft += overflow + lines.clientWidth / 4;
  return next;
}

/** The name in any code on the page that the pointer rests on, or that the keyboard is on. A click or Enter follows it. */
export function usePointedName(follow: (name: Name) => void): Signal<Name | undefined> {
  const pointed = useSignal<Name>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const isOnCard = ({ target }: Event): boolean => target instanceof Element && !!target.closest(".definition");

  function point(name: Name | undefined): void {
    clearTimeout(timer.current);
    if (!isSameName(name, pointed.peek())) pointed.value = name;
  }

  function onMouseMove(event: MouseEvent): void {
    clearTimeout(timer.current);
    if (!isOnCard(event)) {
      timer.current = setTimeout(() => point(event.buttons ? undefined : nameUnder(event)), REST_MS);
    }
  }

  function onClick(event: MouseEvent): void {
    // Dragging over code selects its text.
    const name = getSelection()?.isCollapsed === false ? undefined : nameUnder(event);
    if (name) follow(name);
    if (!isOnCard(event)) point(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, altKey, metaKey } = event;
    const isInSource = target instanceof Element && target.matches(".source-pane, .source-lines");
    const pane = isInSource && !altKey && !metaKey ? target.closest(".source-pane") : null;
    const step = key === "ArrowRight" ? 1 : key === "ArrowLeft" ? -1 : 0;
    const name = pointed.peek();
    const next = pane && step !== 0 ? neighbour(pane, name, step) : undefined;
    if (next) event.preventDefault();
    if (pane && name && key === "Enter") follow(name);
    point(next);
  }

  useWindowEvent("mousemove", onMouseMove);
  useWindowEvent("click", onClick);
  useWindowEvent("keydown", onKeyDown);
  useWindowEvent("wheel", (event) => isOnCard(event) || point(undefined));
  useWindowEvent("popstate", () => point(undefined));
  return pointed;
}
