import type { JSX } from "preact";
import { clip } from "../../lib/text/words.ts";
import type { Block } from "../../lib/protocol/panel.ts";
import { compact } from "../ui/numbers.ts";
import { useWidth } from "../ui/use_width.ts";

type ChartBlock = Extract<Block, { series: unknown }>;

function colourOf(series: number): string {
  return `var(--family-${series})`;
}

/** Maps a value to its share of an axis that always includes zero. */
function scaleOf({ series }: ChartBlock): { least: number; most: number; share(value: number): number } {
  const values = series.flatMap(({ values }) => values);
  const [least, most] = [Math.min(0, ...values), Math.max(0, ...values)];
  return { least, most, share: (value) => (value - least) / (most - least || 1) };
}

/** Bars lie down, because their labels are mostly paths. */
function Bars({ chart }: { chart: ChartBlock }): JSX.Element {
  const { share } = scaleOf(chart);
  return (
    <dl class="bars">
      {chart.labels.map((label, at) => (
        <div key={at}>
          <dt title={label}>{label}</dt>
          {chart.series.map(({ name, values }, place) => (
            <dd key={place} title={name}>
              <span>
                <i
                  style={{
                    color: colourOf(place),
                    marginLeft: `${100 * share(Math.min(0, values[at]))}%`,
                    width: `${100 * Math.abs(share(values[at]) - share(0))}%`,
                  }}
                />
              </span>
              {values[at].toLocaleString("en")}
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}

function Lines({ chart }: { chart: ChartBlock }): JSX.Element {
  const [element, width] = useWidth();
  const { labels, series } = chart;
  const { least, most, share } = scaleOf(chart);
  const x = (at: number): number => 44 + at * (width - 76) / Math.max(1, labels.length - 1);
  const y = (value: number): number => 150 - 140 * share(value);
  const every = Math.ceil(labels.length / Math.floor(width / 76));
  return (
    <div ref={element}>
      <svg
        class="lines"
        width={width}
        height={176}
        role="img"
        aria-label={series.map(({ name, values }) => `${name}: ${values.join(", ")}`).join("; ")}
      >
        {[least, (least + most) / 2, most].map((tick, at) => (
          <g key={at}>
            <path class="lifeline" d={`M40 ${y(tick)}H${width}`} />
            <text x={34} y={y(tick) + 4} text-anchor="end">{compact(tick)}</text>
          </g>
        ))}
        {labels.map((label, at) =>
          at % every === 0 && <text key={at} x={x(at)} y={170} text-anchor="middle">{clip(label, 10)}</text>
        )}
        {series.map(({ name, values }, place) => (
          <g key={place} style={{ color: colourOf(place) }}>
            <polyline points={values.map((value, at) => `${x(at)},${y(value)}`).join(" ")} />
            {values.map((value, at) => (
              <circle key={at} cx={x(at)} cy={y(value)} r={3}>
                <title>{`${name}, ${labels[at]}: ${value}`}</title>
              </circle>
            ))}
          </g>
        ))}
      </svg>
    </div>
  );
}

export function Chart({ chart }: { chart: ChartBlock }): JSX.Element {
  return (
    <>
      {chart.type === "bar" ? <Bars chart={chart} /> : <Lines chart={chart} />}
      <p class="key">
        {chart.series.map(({ name }, place) => (
          <span key={place}>
            <i class="sample dot" style={{ color: colourOf(place) }} />
            {name}
          </span>
        ))}
      </p>
    </>
  );
}
