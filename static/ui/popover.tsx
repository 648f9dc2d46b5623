import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";

interface Props {
  /** The popover's id, and the class that places it. */
  name: string;
  label: ComponentChildren;
  children: ComponentChildren;
}

/** A button that shows a card, which exists only while it is open. */
export function Popover({ name, label, children }: Props): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button quiet" popovertarget={name}>{label}</button>
      <div id={name} class={`popover ${name}`} popover onBeforeToggle={({ newState }) => setOpen(newState === "open")}>
        {open && children}
      </div>
    </>
  );
}
