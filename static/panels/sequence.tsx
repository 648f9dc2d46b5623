import type { JSX } from "preact";
import { useWidth } from "../ui/use_width.ts";
import { ArrowLine, type DiagramProps, Drawing, End } from "./arrows.tsx";

const STEP = 36;
const HEAD = 34;
const NARROWEST_COLUMN = 112;

export function Sequence({ arrows, states }: DiagramProps): JSX.Element {
  const [element, room] = useWidth();
  const names = [...new Set(arrows.flatMap(({ from, to }) => [from, to]))];
  const column = Math.max(NARROWEST_COLUMN, Math.floor(room / names.length));
  const xOf = (name: string): number => (names.indexOf(name) + 0.5) * column;
  const [width, height] = [names.length * column, HEAD + (arrows.length + 0.6) * STEP];
  return (
    <div ref={element}>
      <Drawing arrows={arrows} states={states} box={[0, 0, width, height]}>
        {names.map((name) => (
          <g key={name}>
            <path class="lifeline" d={`M${xOf(name)} ${HEAD}V${height}`} />
            <End name={name} x={xOf(name)} y={HEAD / 2} width={column - 8} />
          </g>
        ))}
        {arrows.map((arrow, at) => {
          const [from, to, y] = [xOf(arrow.from), xOf(arrow.to), HEAD + (at + 1) * STEP];
          const path = from === to ? `M${from} ${y - 2}h26v12h-26` : `M${from} ${y}H${to}`;
          const x = (from + to) / 2;
          return (
            <ArrowLine
              key={at}
              arrow={arrow}
              states={states}
              path={path}
              label={{ x, y: y - 7, room: 2 * Math.min(x, width - x) }}
            />
          );
        })}
      </Drawing>
    </div>
  );
}
