import { ChevronRight, MessageSquare, X } from "lucide-preact";
import type { JSX } from "preact";
import { type Layer, LAYERS } from "../../lib/map/types.ts";
import { nameOf, ROOT } from "../../lib/protocol/paths.ts";
import { pathSubject, subjectLabel } from "../../lib/protocol/subject.ts";
import { useApp } from "../state/app.ts";
import { COLOURINGS } from "../state/view.ts";
import { Button } from "../ui/button.tsx";
import { COLOURING_NAMES } from "./colouring.ts";

const LAYER_NAMES: Record<Layer, [name: string, hint: string]> = {
  test: ["Tests", "Show tests"],
  example: ["Examples", "Show examples and stories"],
  generated: ["Generated", "Show generated files"],
  other: ["Other", "Show config files, styles, data and docs"],
  type: ["Types", "Show type-only imports"],
};

/** The repo and the folders around the view have no box, so their threads are pinned here. */
function FolderPin({ path }: { path: string }): JSX.Element | null {
  const { threads, moves } = useApp();
  const subject = pathSubject(path);
  if (threads.on(subject).every(({ resolved }) => resolved)) return null;
  return (
    <Button
      icon={MessageSquare}
      label={`Thread on ${subjectLabel(subject)}`}
      onClick={() => moves.select(subject)}
    />
  );
}

function Breadcrumb(): JSX.Element {
  const { scenes, hello, moves, nav } = useApp();
  const { focus } = nav.view.value;
  const trail = [{ id: ROOT, label: hello.value?.repo.name ?? "…" }, ...scenes.scene.value?.trail ?? []];
  return (
    <nav class="breadcrumb" aria-label="Breadcrumb">
      {trail.map(({ id, label }, at) => (
        <span key={id}>
          {at > 0 && <ChevronRight size={14} />}
          <button
            type="button"
            aria-current={at === trail.length - 1 && !focus ? "location" : undefined}
            onClick={() => moves.enter(id)}
          >
            {label}
          </button>
          <FolderPin path={id} />
        </span>
      ))}
      {focus && (
        <span class="focus-chip">
          <b>Focus: {nameOf(focus)}</b>
          <Button icon={X} label="Leave focus" onClick={() => nav.go({ focus: undefined })} />
        </span>
      )}
    </nav>
  );
}

export function MapToolbar(): JSX.Element {
  const { nav, backend } = useApp();
  const { shown, colouring = "" } = nav.view.value;
  const toggle = (layer: Layer): void =>
    nav.go({ shown: LAYERS.filter((each) => shown.includes(each) !== (each === layer)) });
  return (
    <div class="map-toolbar">
      <Breadcrumb />
      <div class="toggles" role="group" aria-label="Also show">
        {LAYERS.map((layer) => (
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
      </div>
      <select
        aria-label="Colour by"
        value={colouring}
        onChange={({ currentTarget }) => nav.go({ colouring: COLOURINGS.find((name) => name === currentTarget.value) })}
      >
        <option value="">Colour by…</option>
        {COLOURINGS.filter((name) => backend.live || name !== "commits").map((name) => (
          <option key={name} value={name}>{COLOURING_NAMES[name]}</option>
        ))}
      </select>
    </div>
  );
}
