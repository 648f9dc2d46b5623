import { computed, type ReadonlySignal } from "@preact/signals";
import { type NoteArrow, noteArrows } from "../../lib/map/note_arrows.ts";
import type { Scene } from "../../lib/map/types.ts";
import type { App } from "../state/app.ts";
import type { Palette } from "../state/theme.ts";
import { type Colouring, colouringOf } from "./colouring.ts";
import { type Highlights, highlightsFor } from "./highlights.ts";
import { type Marks, marksFor } from "./marks.ts";
import { fittedLabels } from "./style.ts";

/** A scene with everything that is shown on it. */
export interface Picture {
  scene: Scene;
  /** By box, cut to fit. */
  labels: Map<string, string>;
  marks: Marks;
  /** The arrows of Claude's notes that fit this scene. They are drawn only if `showsArrows`. */
  arrows: NoteArrow[];
  showsArrows: boolean;
  colouring?: Colouring;
  highlights: Highlights;
  /** The box or link under the pointer or the keyboard. */
  under?: string;
  cursor?: string;
  palette: Palette;
}

/** Each part is computed on its own, so that moving the mouse recomputes only the highlights. */
export function pictureOf(app: App, hovered: ReadonlySignal<string | undefined>): ReadonlySignal<Picture | undefined> {
  const { scene: scenes, cursor } = app.scenes;
  const name = computed(() => app.nav.view.value.colouring);
  const pointer = computed(() => app.nav.view.value.pointer);
  const marks = computed(() => scenes.value && marksFor(app, scenes.value));
  const arrows = computed(() => scenes.value ? noteArrows(scenes.value, app.panels.all.value) : []);
  const colouring = computed(() => colouringOf(app, scenes.value?.boxes ?? [], name.value, pointer.value));
  const { palette } = app.theme;
  const labels = computed(() => scenes.value ? fittedLabels(scenes.value, palette.value) : new Map());
  return computed(() => {
    const [scene, under] = [scenes.value, hovered.value ?? cursor.value];
    if (!scene || !marks.value) return undefined;
    const highlights = highlightsFor(app, scene, under);
    return {
      scene,
      labels: labels.value,
      marks: marks.value,
      arrows: arrows.value,
      showsArrows: app.nav.view.value.arrows === true,
      colouring: colouring.value,
      highlights,
      under,
      cursor: cursor.value,
      palette: palette.value,
    };
  });
}
