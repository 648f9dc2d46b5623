import { effect, useComputed, useSignal } from "@preact/signals";
import { Download, Maximize } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useApp } from "../state/app.ts";
import { stable } from "../state/stable.ts";
import { Button } from "../ui/button.tsx";
import { MapCanvas, MARGIN } from "./map_canvas.ts";
import { MapFooter } from "./map_footer.tsx";
import { MapNotice } from "./map_notice.tsx";
import { MapToolbar } from "./map_toolbar.tsx";
import { MapTree } from "./map_tree.tsx";
import { activate, pick } from "./picking.ts";
import { pictureOf } from "./picture.ts";

/** The map's size is rounded to this many pixels, so that dragging a pane does not lay it out on every move. */
const SIZE_STEP = 12;

function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}

export function MapPane(): JSX.Element {
  const app = useApp();
  const pane = useRef<HTMLElement>(null);
  const container = useRef<HTMLDivElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const canvas = useSignal<MapCanvas>();
  const hovered = useSignal<string>();
  const picture = useMemo(() => pictureOf(app, hovered), []);

  // Cytoscape does not say that the pointer has left a box when another view moves the box away.
  useEffect(() =>
    stable(() => app.scenes.scene.value?.request).subscribe(() => {
      hovered.value = undefined;
    }), []);

  // An effect runs after the paint. Without the message, the scan only starts a little later.
  const isDrawn = useComputed(() => picture.value !== undefined).value;
  useEffect(() => {
    if (isDrawn) app.backend.request("drawn", {}).catch(() => {});
  }, [isDrawn]);

  useLayoutEffect(() => {
    const room = (length: number): number => Math.floor((length - 2 * MARGIN) / SIZE_STEP) * SIZE_STEP;
    const observer = new ResizeObserver(([{ contentRect: { width, height } }]) => {
      if (width === 0) return;
      canvas.value?.resized();
      app.scenes.size.value = { width: room(width), height: room(height) };
    });
    if (container.current) observer.observe(container.current);
    return () => observer.disconnect();
  }, []);

  // Cytoscape starts after the first paint, while the graph is on its way.
  useEffect(() => {
    const element = container.current;
    if (!element || !overlay.current) return;
    let beforeClick = app.nav.view.peek();
    const map = new MapCanvas(element, overlay.current, app.theme.palette.peek(), {
      pick(id, adding): void {
        beforeClick = app.nav.view.peek();
        pick(app, id, adding);
      },
      // A double click is one step of the history, though its first click may have made one already.
      activate: (id) => activate(app, id, app.nav.view.peek() === beforeClick ? "push" : "replace"),
      toggleOpen: (id) => app.moves.toggleOpen(id),
      hover(id): void {
        hovered.value = id;
        element.style.cursor = id ? "pointer" : "";
      },
    });
    canvas.value = map;
    const stop = effect(() => {
      if (picture.value) map.show(picture.value);
    });
    return () => {
      stop();
      map.destroy();
    };
  }, []);

  // Cytoscape takes the focus from whatever had it, and gives it to nothing.
  const takeFocus = (): void => pane.current?.focus({ preventScroll: true });

  async function save(): Promise<void> {
    if (canvas.value) download(await canvas.value.toPng(), `${app.hello.value?.repo.name}-map.png`);
  }

  return (
    <section ref={pane} class="pane map-pane" aria-label="Map" tabIndex={-1}>
      <MapToolbar picture={picture} />
      <div class="map-stage">
        <div ref={container} class="map-canvas" data-testid="map" aria-busy={app.scenes.busy} onPointerUp={takeFocus} />
        <canvas ref={overlay} class="map-overlay" aria-hidden="true" />
        {canvas.value && <MapTree picture={picture} />}
        <MapNotice />
      </div>
      <MapFooter picture={picture}>
        <Button icon={Maximize} label="Fit the map" onClick={() => canvas.value?.fit()} />
        <Button icon={Download} label="Save as PNG" onClick={() => app.toasts.attempt(save())} />
      </MapFooter>
    </section>
  );
}
