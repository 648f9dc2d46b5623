import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  look?: "primary" | "quiet";
  disabled?: boolean;
  pressed?: boolean;
  /** Takes a double click as one, for an action that must not be repeated. */
  once?: boolean;
  /** Until the promise that it returns settles, further clicks are ignored. */
  onClick(): unknown;
  children?: ComponentChildren;
}

export function Button({ icon: Icon, label, look, disabled, pressed, once, onClick, children }: Props): JSX.Element {
  const running = useRef(false);
  async function run({ detail }: MouseEvent): Promise<void> {
    if (disabled || running.current || (once && detail > 1)) return;
    running.current = true;
    try {
      await onClick();
    } finally {
      running.current = false;
    }
  }
  // The `disabled` attribute would drop the keyboard's focus.
  return (
    <button
      type="button"
      class={`button ${label ? "icon" : look ?? ""}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      onClick={run}
    >
      {Icon && <Icon size={15} />}
      {children}
    </button>
  );
}
