/** Drops the second click of a double click when the first has put another control under the pointer. */
export function guardDoubleClicks(): void {
  let first: Element | null = null;
  addEventListener("click", (event) => {
    const control = event.target instanceof Element ? event.target.closest("button, a, summary, [role=option]") : null;
    if (event.detail < 2) first = control;
    else if (control && control !== first) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, { capture: true });
}
