import type { PlacedBox } from "../../lib/map/types.ts";
import { ancestorsOf, ROOT } from "../../lib/protocol/paths.ts";
import { subjectPaths } from "../../lib/protocol/subject.ts";
import type { Pointer } from "../../lib/protocol/pointer.ts";
import type { App } from "../state/app.ts";
import type { COLOURINGS } from "../state/view.ts";

export const COLOURING_NAMES: Record<typeof COLOURINGS[number], string> = {
  size: "Lines of code",
  importers: "Importers",
  commits: "Recent commits",
  notes: "Note coverage (%)",
};

export interface Colouring {
  legend: string;
  /** By box. A box with no value stays plain. */
  values: Map<string, number>;
  least: number;
  most: number;
}

type Measure = (box: PlacedBox) => number | undefined;

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** A box takes its own value, or else those of what is in it, or else that of the folder that it is in. */
function supplied({ scenes }: App, { values = {}, combine = "sum" }: Pointer): Measure {
  const given = new Map(Object.entries(values));
  const inside = Map.groupBy(given, ([path]) => {
    const boxes = [...scenes.boxesOf([path])];
    return boxes.length === 1 ? boxes[0].id : undefined;
  });
  return ({ id, kind, path, paths }) => {
    const own = kind === "group"
      ? undefined
      : paths.map((each) => given.get(each)).find((value) => value !== undefined);
    const numbers = inside.get(id)?.map(([, value]) => value);
    if (own !== undefined || !numbers) {
      return own ?? [path, ...ancestorsOf(path)].map((above) => given.get(above)).find((value) => value !== undefined);
    }
    return combine === "max"
      ? numbers.reduce((a, b) => Math.max(a, b))
      : sum(numbers) / (combine === "mean" ? numbers.length : 1);
  };
}

function builtIn({ graph, panels, commits }: App, name: keyof typeof COLOURING_NAMES): Measure {
  const index = graph.index.value;
  if (name === "size") return ({ lines }) => lines;
  if (name === "commits") return ({ modules }) => sum(modules.map((id) => commits.value.value?.[id] ?? 0));
  if (name === "importers") {
    return ({ modules }) =>
      new Set(modules.flatMap((id) => index?.importers(id) ?? []).map(({ from }) => from)).difference(new Set(modules))
        .size;
  }
  const noted = new Set(
    panels.all.value.filter(({ freshness }) => freshness !== "stale").flatMap(({ subject }) => subjectPaths(subject)),
  );
  noted.delete(ROOT);
  return ({ modules }) =>
    100 * modules.filter((id) => [id, ...ancestorsOf(id)].some((path) => noted.has(path))).length / modules.length;
}

export function colouringOf(
  app: App,
  boxes: PlacedBox[],
  name: keyof typeof COLOURING_NAMES | undefined,
  pointer: Pointer | undefined,
): Colouring | undefined {
  if (!name && !pointer?.values) return undefined;
  const measure = name ? builtIn(app, name) : supplied(app, pointer ?? {});
  const values = new Map(
    boxes.filter(({ outside }) => !outside).flatMap((box) => {
      const value = measure(box);
      return value === undefined ? [] : [[box.id, value] as const];
    }),
  );
  const legend = name ? COLOURING_NAMES[name] : pointer?.legend ?? "Value";
  return {
    legend,
    values,
    least: Math.min(0, ...values.values()),
    most: Math.max(name === "notes" ? 100 : 0, ...values.values()),
  };
}
