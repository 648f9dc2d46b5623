import { useLayoutEffect, useRef } from "preact/hooks";

/** Listens to an event of the window for as long as the component is shown. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener(type, (event) => latest.current(event), { signal: listening.signal });
    return () => listening.abort();
  }, [type]);
}

/** Whether a key went to a field, where it is no shortcut. */
export function isInField({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");
}

/** Enter sends a comment, unless it starts a new line or ends the composing of a character. */
export function isSendKey({ key, shiftKey, isComposing }: KeyboardEvent): boolean {
  return key === "Enter" && !shiftKey && !isComposing;
}
