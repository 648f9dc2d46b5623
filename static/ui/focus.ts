const CONTROLS = "button, a[href], input, textarea, select, summary, [tabindex]";

/** Focuses an element that need not be a control. Tab then goes on to the first control in it. */
function focusOn(element: HTMLElement): void {
  if (!element.matches(CONTROLS)) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/** Focuses the first control in an element, or else the element. */
export function focusInside(element: Element | undefined): void {
  if (element instanceof HTMLElement) focusOn(element.querySelector<HTMLElement>(CONTROLS) ?? element);
}

function selfAndAncestors(element: Element | null): HTMLElement[] {
  if (!element || element === document.body) return [];
  return [...element instanceof HTMLElement ? [element] : [], ...selfAndAncestors(element.parentElement)];
}

/** When the focused control is removed or hidden, focus goes to the nearest thing around it that is still shown. */
export function keepFocus(): void {
  let around: HTMLElement[] = [];
  addEventListener("focusin", () => {
    around = selfAndAncestors(document.activeElement);
  });
  new MutationObserver(() => {
    const [last] = around;
    if (!last || last.checkVisibility() || ![last, document.body].some((each) => each === document.activeElement)) {
      return;
    }
    const nearest = around.find((element) => element.checkVisibility());
    if (nearest) focusOn(nearest);
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["class", "hidden", "open"] });
}
