import { type ReadonlySignal, useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { type Layer, LAYERS } from "../../lib/map/types.ts";
import { layersIn } from "../../lib/map/visible.ts";
import { useApp } from "../state/app.ts";
import { COLOURINGS } from "../state/view.ts";
import { Breadcrumb } from "./breadcrumb.tsx";
import { COLOURING_NAMES } from "./colouring.ts";
import type { Picture } from "./picture.ts";

const LAYER_NAMES: Record<Layer, [name: string, hint: string]> = {
  test: ["Tests", "Show tests"],
  example: ["Examples", "Show examples and stories"],
  generated: ["Generated", "Show generated files"],
  other: ["Other", "Show config files, styles, data and docs"],
  type: ["Types", "Show type-only imports"],
};

export function MapToolbar({ picture }: { picture: ReadonlySignal<Picture | undefined> }): JSX.Element {
  const { nav, backend, graph } = useApp();
  const present = useComputed(() => graph.graph.value && layersIn(graph.graph.value)).value;
  const { shown, colouring = "", arrows } = nav.view.value;
  const toggle = (layer: Layer): void =>
    nav.go({ shown: LAYERS.filter((each) => shown.includes(each) !== (each === layer)) });
  return (
    <div class="map-toolbar">
      <Breadcrumb />
      <div class="toggles" role="group" aria-label="Also show">
        {LAYERS.filter((layer) => present?.has(layer) || shown.includes(layer)).map((layer) => (
          <button
            key={layer}
            type="button"
            title={LAYER_NAMES[layer][1]}
            aria-pressed={shown.includes(layer)}
            onClick={() => toggle(layer)}
          >
            {LAYER_NAMES[layer][0]}
          </button>
        ))}
        {!!picture.value?.arrows.length && (
          <button
            type="button"
            title="Show the arrows that Claude drew in notes"
            aria-pressed={!!arrows}
            onClick={() => nav.go({ arrows: arrows ? undefined : true })}
          >
            Claude's arrows
          </button>
        )}
      </div>
      <select
        aria-label="Colour by"
        value={colouring}
        onChange={({ currentTarget }) => nav.go({ colouring: COLOURINGS.find((name) => name === currentTarget.value) })}
      >
        <option value="">Colour by…</option>
        {COLOURINGS.filter((name) => backend.live || (name !== "commits" && name !== "unused")).map((name) => (
          <option key={name} value={name}>{COLOURING_NAMES[name]}</option>
        ))}
      </select>
    </div>
  );
}
