import { ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { FoldScope, useFold } from "./folds.tsx";

interface Props {
  title: string;
  count?: number;
  closed?: boolean;
  children: ComponentChildren;
}

/** A part that folds. What is in a closed one is not rendered, so it asks the server nothing. One that counts 0 is left out. */
export function Section({ title, count, closed = false, children }: Props): JSX.Element | null {
  const [open, toggle] = useFold(title, !closed);
  if (count === 0) return null;
  return (
    <section class="section">
      <h3>
        <button type="button" aria-expanded={open} onClick={toggle}>
          <ChevronRight size={14} />
          {title}
          {count !== undefined && <span class="count">{count}</span>}
        </button>
      </h3>
      {open && <FoldScope name={title}>{children}</FoldScope>}
    </section>
  );
}
