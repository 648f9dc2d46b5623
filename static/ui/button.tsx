import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";

interface Props {
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  look?: "primary" | "quiet";
  disabled?: boolean;
  pressed?: boolean;
  /** Takes a double click as one, for an action that costs a turn of Claude's. */
  once?: boolean;
  onClick(): unknown;
  children?: ComponentChildren;
}

export function Button({ icon: Icon, label, look, disabled, pressed, once, onClick, children }: Props): JSX.Element {
  return (
    <button
      type="button"
      class={`button ${label ? "icon" : look ?? ""}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={({ detail }) => (!once || detail < 2) && onClick()}
    >
      {Icon && <Icon size={15} />}
      {children}
    </button>
  );
}
