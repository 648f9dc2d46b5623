import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { arrowKey } from "../../lib/protocol/citations.ts";
import { routeSubject } from "../../lib/protocol/routes.ts";
import { parseSubject, subjectLabel, subjectPaths } from "../../lib/protocol/subject.ts";
import { clip } from "../../lib/text/words.ts";
import type { Arrow, Panel } from "../../lib/protocol/panel.ts";
import { useApp } from "../state/app.ts";
import { lighting } from "../ui/row.tsx";

export interface DiagramProps {
  arrows: Arrow[];
  states: Panel["arrows"];
}

const MEANINGS = {
  holds: "checked against the code",
  unchecked: "Claude's own reading",
  broken: "no longer holds",
  checking: "being checked",
};
const CHARACTER_WIDTH = 6.8;

/** A diagram's box. One that names code lights it on the map and goes there. */
export function End({ name, x, y, width }: { name: string; x: number; y: number; width: number }): JSX.Element {
  const app = useApp();
  const exists = (path: string): boolean => app.graph.index.value?.has(path) ?? false;
  const named = parseSubject(name, exists);
  const [route] = named.kind === "route" ? app.system.named(named.name) : [];
  const subject = route ? routeSubject(route) : named;
  const isCode = named.kind === "route" ? route !== undefined : subjectPaths(subject).every(exists);
  const label = !isCode ? name : subject.kind === "symbol" ? subject.name : subjectLabel(subject);
  return (
    <foreignObject x={x - width / 2} y={y - 17} width={width} height={34}>
      {isCode
        ? (
          <button
            type="button"
            class="end"
            title={name}
            onClick={() => app.moves.reveal(subject)}
            {...lighting(app, subjectPaths(subject))}
          >
            {label}
          </button>
        )
        : <span class="end free" title={name}>{label}</span>}
    </foreignObject>
  );
}

interface ArrowProps {
  arrow: Arrow;
  states: Panel["arrows"];
  path: string;
  /** Where the label goes, and how wide it may be. */
  label: { x: number; y: number; room: number; anchor?: "start" };
}

export function ArrowLine({ arrow, states, path, label: { x, y, room, anchor } }: ArrowProps): JSX.Element {
  const { status, problem } = states[arrowKey(arrow)] ?? { status: "unchecked" };
  return (
    <g class={`arrow ${status}`}>
      <title>{`${arrow.from} ${arrow.label ?? arrow.kind} ${arrow.to}: ${problem ?? MEANINGS[status]}`}</title>
      <path d={path} />
      {arrow.label && (
        <text x={x} y={y} text-anchor={anchor ?? "middle"}>
          {clip(arrow.label, Math.floor(room / CHARACTER_WIDTH * 1.1))}
        </text>
      )}
    </g>
  );
}

/** The drawing, with a key to the kinds of arrow that it has. */
export function Drawing(
  { arrows, states, box, children }: DiagramProps & { box: number[]; children: ComponentChildren },
): JSX.Element {
  // A shared arrowhead would vanish with the first drawing, as when that is in a folded notice.
  const id = useId();
  const statuses = new Set(arrows.map((arrow) => states[arrowKey(arrow)]?.status ?? "unchecked"));
  return (
    <>
      <div class="drawing" tabIndex={0}>
        <svg viewBox={box.join(" ")} width={box[2]} height={box[3]} role="group" aria-label="Diagram">
          <marker id={id} viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto">
            <path d="M0 0L8 4L0 8z" />
          </marker>
          <g marker-end={`url(#${id})`}>{children}</g>
        </svg>
      </div>
      <p class="key">
        {[...statuses].map((status) => (
          <span key={status}>
            <i class={`sample line ${status}`} />
            {MEANINGS[status]}
          </span>
        ))}
      </p>
    </>
  );
}
