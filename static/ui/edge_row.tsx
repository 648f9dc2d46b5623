import { ArrowRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useApp } from "../state/app.ts";
import { shortName } from "./path_row.tsx";
import { Row } from "./row.tsx";

/** One import, which becomes the subject when it is clicked. */
export function EdgeRow(
  { from, to, children }: { from: string; to: string; children?: ComponentChildren },
): JSX.Element {
  const app = useApp();
  return (
    <Row
      title={`${from} → ${to}`}
      lights={[from, to]}
      aside={children}
      onClick={() => app.moves.select({ kind: "edge", from, to })}
    >
      <span class="name">{shortName(app, from)}</span>
      <ArrowRight size={13} aria-label="imports" />
      <span class="name">{shortName(app, to)}</span>
    </Row>
  );
}
