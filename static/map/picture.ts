import { computed, type ReadonlySignal } from "@preact/signals";
import type { Scene } from "../../lib/map/types.ts";
import type { App } from "../state/app.ts";
import { type Colouring, colouringOf } from "./colouring.ts";
import { type Highlights, highlightsFor } from "./highlights.ts";
import { type Marks, marksFor } from "./marks.ts";
import { type Palette, readPalette } from "./palette.ts";

/** A scene with everything that is shown on it. */
export interface Picture {
  scene: Scene;
  marks: Marks;
  colouring?: Colouring;
  highlights: Highlights;
  /** The box or link under the pointer or the keyboard. */
  under?: string;
  cursor?: string;
  palette: Palette;
}

/** Each part is computed on its own, so that moving the pointer does not pin the marks again. */
export function pictureOf(app: App, hovered: ReadonlySignal<string | undefined>): ReadonlySignal<Picture | undefined> {
  const { scene: scenes, cursor } = app.scenes;
  const name = computed(() => app.nav.view.value.colouring);
  const pointer = computed(() => app.nav.view.value.pointer);
  const marks = computed(() => scenes.value && marksFor(app, scenes.value));
  const colouring = computed(() => colouringOf(app, scenes.value?.boxes ?? [], name.value, pointer.value));
  const palette = computed(() => app.theme.name.value && readPalette());
  return computed(() => {
    const [scene, under] = [scenes.value, hovered.value ?? cursor.value];
    if (!scene || !marks.value || !palette.value) return undefined;
    const highlights = highlightsFor(app, scene, under);
    return {
      scene,
      marks: marks.value,
      colouring: colouring.value,
      highlights,
      under,
      cursor: cursor.value,
      palette: palette.value,
    };
  });
}

/** The Cytoscape classes of each element. */
export function classesOf(
  { scene, marks, colouring, highlights: { selected, lit, near }, under, cursor }: Picture,
): Map<string, string[]> {
  const entry = (id: string, flags: Record<string, unknown>): [string, string[]] => {
    const all = {
      ...flags,
      selected: selected.has(id),
      lit: lit.has(id),
      dim: near?.has(id) === false,
      cursor: id === cursor,
    };
    return [id, Object.entries(all).filter(([, on]) => on).map(([name]) => name)];
  };
  return new Map([
    ...scene.frames.map(({ id }) => entry(id, { frame: true })),
    ...scene.boxes.map(({ id, outside, kind }) => {
      const own = marks.boxes.get(id);
      return entry(id, {
        box: true,
        stack: kind !== "file" && !outside,
        outside,
        heated: colouring?.values.has(id),
        summarised: own?.summary && !colouring && !outside,
      });
    }),
    ...scene.links.map(({ id, drawn, closesCycle }) => {
      const mark = marks.links.get(id);
      return entry(id, {
        hidden: !drawn && !mark && !lit.has(id),
        cycle: closesCycle,
        counted: id === under || selected.has(id),
        [mark ?? ""]: mark,
      });
    }),
    ...marks.removed.map(({ id }) => entry(id, { removed: true })),
  ]);
}
