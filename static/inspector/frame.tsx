import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { FoldScope } from "../ui/folds.tsx";

interface HeadProps {
  /** The small line above the title. */
  kind: ComponentChildren;
  title: ComponentChildren;
  /** Without it there is no button to close the view. */
  close?: { label: string; run(): void };
  children?: ComponentChildren;
}

/** The top of any view in the inspector. */
export function Head({ kind, title, close, children }: HeadProps): JSX.Element {
  return (
    <header class="inspector-head">
      <p class="eyebrow">{kind}</p>
      <h2>{title}</h2>
      {close && (
        <span class="close">
          <Button icon={X} label={close.label} onClick={close.run} />
        </span>
      )}
      {children}
    </header>
  );
}

/** Scrolls to a height, and again as answers fill the element, until it gets there or the user takes over. */
function scrollBack(element: HTMLElement, top: number): AbortController {
  const trying = new AbortController();
  function attempt(): void {
    element.scrollTop = top;
    if (element.scrollTop >= top - 1) trying.abort();
  }
  const observer = new MutationObserver(attempt);
  observer.observe(element, { childList: true, subtree: true });
  trying.signal.addEventListener("abort", () => observer.disconnect());
  for (const type of ["wheel", "pointerdown", "keydown"]) {
    element.addEventListener(type, () => trying.abort(), { signal: trying.signal, passive: true });
  }
  attempt();
  return trying;
}

/** The part of a view that scrolls. Under its `name`, Back finds it folded and scrolled as it was left. */
export function Body({ name, children }: { name: string; children: ComponentChildren }): JSX.Element {
  const { nav, scrolled } = useApp();
  const element = useRef<HTMLDivElement>(null);
  const returning = useRef<AbortController>(null);
  useLayoutEffect(() => {
    if (!nav.isRevisit) scrolled.delete(name);
    const top = scrolled.get(name);
    returning.current = element.current && top ? scrollBack(element.current, top) : null;
    return () => returning.current?.abort();
  }, [name]);
  function onScroll({ currentTarget }: { currentTarget: HTMLElement }): void {
    if (!returning.current || returning.current.signal.aborted) scrolled.set(name, currentTarget.scrollTop);
  }
  return (
    <div key={name} ref={element} class="inspector-body" onScroll={onScroll}>
      <FoldScope name={name}>{children}</FoldScope>
    </div>
  );
}
