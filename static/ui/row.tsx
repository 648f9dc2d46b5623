import { ChevronRight, type LucideIcon } from "lucide-preact";
import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { type App, useApp } from "../state/app.ts";

type Lighting = Record<"onMouseEnter" | "onMouseLeave" | "onFocus" | "onBlur", () => void>;

/** Handlers that light these paths on the map while the pointer or the keyboard is on an element. */
export function lighting({ nav }: App, paths: string[]): Lighting {
  const [on, off] = [paths, []].map((lit) => () => {
    nav.hovered.value = lit;
  });
  return { onMouseEnter: on, onMouseLeave: off, onFocus: on, onBlur: off };
}

type RowProps = ComponentProps<"button"> & {
  icon?: LucideIcon;
  /** For a row that unfolds, whether it has. */
  open?: boolean;
  /** The paths that it lights on the map. */
  lights?: string[];
  /** What stands at its right end. */
  aside?: ComponentChildren;
};

/** A line of a list that can be clicked. */
export function Row({ icon, open, lights, aside, class: name = "", children, ...rest }: RowProps): JSX.Element {
  const app = useApp();
  const Icon = open === undefined ? icon : ChevronRight;
  return (
    <button type="button" class={`row ${name}`} aria-expanded={open} {...lights && lighting(app, lights)} {...rest}>
      {Icon && <Icon size={14} />}
      {children}
      {aside && <span class="aside">{aside}</span>}
    </button>
  );
}
