import type { PlacedBox } from "../../lib/map/types.ts";
import { ancestorsOf, isWithin } from "../../lib/protocol/paths.ts";
import { isRepo, subjectModules } from "../../lib/protocol/subject.ts";
import type { Pointer } from "../../lib/protocol/pointer.ts";
import type { App } from "../state/app.ts";
import type { COLOURINGS } from "../state/view.ts";

export const COLOURING_NAMES: Record<typeof COLOURINGS[number], string> = {
  size: "Lines of code",
  importers: "Importers",
  commits: "Recent commits",
  notes: "Note coverage (%)",
  unused: "Unused code",
};

export interface Colouring {
  legend: string;
  /** By box. A box with no value stays plain. */
  values: Map<string, number>;
  /** The given values of the folders that the boxes are in, which have no box to colour. */
  around: [folder: string, value: number][];
  least: number;
  most: number;
}

type Measure = (box: PlacedBox) => number | undefined;

function sum(numbers: number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** A box takes its own value, or else combines those of what is in it. A folder's value says nothing of its parts. */
function supplied({ scenes }: App, { values = {}, combine = "sum" }: Pointer): Measure {
  const given = new Map(Object.entries(values));
  const boxAround = (path: string): string | undefined => {
    const boxes = [...scenes.boxesOf([path])];
    return boxes.length === 1 && !isAbove(path, boxes[0]) ? boxes[0].id : undefined;
  };
  const inside = Map.groupBy(given.keys(), boxAround);
  return ({ id, kind, paths }) => {
    const own = kind === "group"
      ? undefined
      : paths.map((path) => given.get(path)).find((value) => value !== undefined);
    const held = new Set(inside.get(id));
    if (own !== undefined || held.size === 0) return own;
    // A folder's value already covers those of its files.
    const numbers = [...held].filter((path) => !ancestorsOf(path).some((above) => held.has(above)))
      .flatMap((path) => given.get(path) ?? []);
    return combine === "max"
      ? numbers.reduce((a, b) => Math.max(a, b))
      : sum(numbers) / (combine === "mean" ? numbers.length : 1);
  };
}

/** Whether a box shows only a part of this folder. */
function isAbove(folder: string, { kind, path, paths }: PlacedBox): boolean {
  return isWithin(path, folder) && (kind === "group" || !paths.includes(folder));
}

function builtIn({ graph, panels, commits, unused }: App, name: keyof typeof COLOURING_NAMES): Measure {
  const index = graph.index.value;
  if (name === "size") return ({ lines }) => lines;
  if (name === "commits") {
    return ({ modules }) => {
      const inside = new Set(modules);
      return commits.value.value?.filter((files) => files.some((file) => inside.has(file))).length;
    };
  }
  if (name === "unused") {
    const { files = [], exports = [] } = unused.value.value ?? {};
    const byFile = Map.groupBy([...files, ...exports.filter(({ usedInFile }) => !usedInFile)], ({ file }) => file);
    return ({ modules }) => sum(modules.map((id) => byFile.get(id)?.length ?? 0)) || undefined;
  }
  if (name === "importers") {
    return ({ modules }) =>
      new Set(modules.flatMap((id) => index?.importers(id) ?? []).map(({ from }) => from)).difference(new Set(modules))
        .size;
  }
  const subjects = panels.all.value.filter(({ freshness, subject }) => freshness !== "stale" && !isRepo(subject));
  const noted = new Set(
    subjects.flatMap(({ subject }) => index ? subjectModules(index, subject) : []).map(({ id }) => id),
  );
  return ({ modules }) => 100 * modules.filter((id) => noted.has(id)).length / (modules.length || 1);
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
    around: Object.entries(name ? {} : pointer?.values ?? {})
      .filter(([folder]) => boxes.some((box) => !box.outside && isAbove(folder, box))),
    least: Math.min(0, ...values.values()),
    most: Math.max(name === "notes" ? 100 : 0, ...values.values()),
  };
}
