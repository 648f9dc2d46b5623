import cytoscape, { type Core, type ElementDefinition, type EventObject } from "cytoscape";
import { bandsOf } from "../../lib/map/bands.ts";
import { CAPTION_RISE } from "../../lib/map/placement.ts";
import type { Point, Scene } from "../../lib/map/types.ts";
import type { Palette } from "../state/theme.ts";
import { openerOf, opensInPlace, paintDecorations, paintFrameName } from "./decorations.ts";
import { elementsOf } from "./elements.ts";
import type { Picture } from "./picture.ts";
import { mapStyle } from "./style.ts";

/** The room kept free around the boxes. */
export const MARGIN = 24;
const OPENER_RADIUS = 16;

interface MapEvents {
  /** With no id, the background was clicked. `adding` is a click with a modifier key. */
  pick(id: string | undefined, adding: boolean): void;
  activate(id: string): void;
  toggleOpen(id: string): void;
  hover(id: string | undefined): void;
}

function idOf({ target, cy }: EventObject): string | undefined {
  return target === cy ? undefined : target.id();
}

/**
 * A live update keeps the user's zoom and pan, unless this changes: with another view, with the first edges, or with
 * the rows that a focus gains or loses once it is known what lies behind the barrels.
 */
function framingOf({ request, size, links, boxes }: Scene): string {
  const rows = request.focus && new Set(boxes.map(({ row }) => row)).size;
  return JSON.stringify([request, size, links.length === 0, rows]);
}

declare module "cytoscape" {
  interface Core {
    renderer(): { drawElements: unknown; drawLayeredElements: unknown };
  }
}

/** Draws pictures with Cytoscape, and their decorations on a canvas above it. */
export class MapCanvas {
  readonly #cy: Core;
  #picture?: Picture;
  #palette: Palette;
  /** What each element was made from, apart from its classes. */
  #shapes = new Map<string | undefined, string>();
  /** A hidden map has no size, and so no centre. */
  #wasCentredHidden = false;
  #decorateRequest?: number;

  constructor(
    container: HTMLElement,
    private readonly overlay: HTMLCanvasElement,
    palette: Palette,
    events: MapEvents,
  ) {
    this.#palette = palette;
    const cy = cytoscape({
      container,
      style: mapStyle(palette),
      minZoom: 0.3,
      maxZoom: 2.5,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
      layout: { name: "preset", fit: false },
    });
    // Cytoscape draws through bitmaps that it caches for graphs of thousands. They blur text, and a scene is too small
    // to repay making them, so it is drawn as its PNG is. No option does that, and a higher `pixelRatio` is slow.
    const renderer = cy.renderer();
    renderer.drawLayeredElements = renderer.drawElements;
    this.#cy = cy;
    cy.on("render", () => this.#decorate());
    // The first click can move the boxes, so a double click acts on what the first one hit.
    let picked: string | undefined;
    cy.on("tap", (event) => {
      const { detail, shiftKey, metaKey, ctrlKey } = event.originalEvent;
      if (detail > 1) return;
      const opened = this.#openerAt(event.position);
      const adding = shiftKey || metaKey || ctrlKey;
      picked = !opened && !adding && event.target.isNode?.() ? idOf(event) : undefined;
      if (opened) events.toggleOpen(opened);
      else events.pick(idOf(event), adding);
    });
    // Cytoscape's own double tap also fires for quick clicks on two different boxes.
    container.addEventListener("dblclick", () => picked && events.activate(picked));
    cy.on("mouseover", "*", (event) => events.hover(idOf(event)));
    cy.on("mouseout", "*", () => events.hover(undefined));
    container.addEventListener("mouseleave", () => events.hover(undefined));
  }

  show(picture: Picture): void {
    const [cy, last] = [this.#cy, this.#picture];
    const { scene, palette } = picture;
    this.#picture = picture;
    if (palette !== this.#palette) cy.style(mapStyle(palette));
    this.#palette = palette;
    cy.batch(() => this.#update(elementsOf(picture)));
    if (!last || framingOf(scene) !== framingOf(last.scene)) this.#centre();
    else if (picture.cursor && picture.cursor !== last?.cursor) this.#bringIntoView(picture.cursor);
    // Cytoscape draws in the next frame only if an element has changed. A badge or a caption may change alone.
    this.#decorateRequest ??= requestAnimationFrame(() => this.#decorate());
  }

  /** Call it when the map has room. It centres a scene that came while the map was hidden. */
  resized(): void {
    if (this.#wasCentredHidden) this.#centre();
  }

  /** Shows the whole scene, however small that makes it. */
  fit(): void {
    this.#centre();
    const { w, h } = this.#cy.nodes().boundingBox();
    if (w > this.#cy.width() || h > this.#cy.height()) this.#cy.fit(undefined, MARGIN / 2);
  }

  /** Centres the scene at the size that it was laid out for. One that is too tall shows its selection, or its top. */
  #centre(): void {
    const cy = this.#cy.resize();
    this.#wasCentredHidden = cy.width() === 0;
    const { x1, y1, w, h } = cy.nodes().boundingBox();
    // The room for the services is kept whether they have arrived or not, and so is that for the first caption.
    const { fullHeight } = this.#picture?.scene ?? {};
    const [top, height] = fullHeight ? [-CAPTION_RISE, fullHeight + CAPTION_RISE] : [y1, h];
    const y = Math.max(fullHeight ? MARGIN / 2 : MARGIN, (cy.height() - height) / 2) - top;
    const x = fullHeight ? cy.width() / 2 : (cy.width() - w) / 2 - x1;
    cy.viewport({ zoom: 1, pan: { x: Math.round(x), y: Math.round(y) } });
    const [selected] = this.#picture?.highlights.selected ?? [];
    if (selected) this.#bringIntoView(selected);
  }

  /** The whole picture at twice its size, whatever part of it is in view. */
  async toPng(): Promise<Blob> {
    const [cy, picture, scale] = [this.#cy, this.#picture, 2];
    const canvas = document.createElement("canvas");
    const context = canvas.getContext("2d");
    if (!context || !picture) throw new Error("Cannot save the map: there is nothing drawn");
    const { x1, y1, x2, y2, w, h } = cy.elements().boundingBox();
    const drawing = await createImageBitmap(await cy.png({ full: true, scale, output: "blob-promise" }));
    // The bands reach beyond the boxes, equally far on both sides of the middle.
    const [band] = bandsOf(picture.scene);
    const [left, right, top] = band ? [band.left, -band.left, band.top] : [x1, x2, y1];
    canvas.width = (right - left + 2 * MARGIN) * scale;
    canvas.height = (y2 - top + 2 * MARGIN) * scale;
    context.fillStyle = picture.palette("canvas");
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(scale, 0, 0, scale, (MARGIN - left) * scale, (MARGIN - top) * scale);
    context.drawImage(drawing, x1, y1, w, h);
    this.#paint(context, picture);
    return await new Promise((resolve, reject) =>
      canvas.toBlob((blob) => blob ? resolve(blob) : reject(new Error("Cannot save the map: it is too large")))
    );
  }

  destroy(): void {
    cancelAnimationFrame(this.#decorateRequest ?? 0);
    this.#cy.destroy();
  }

  /** The box whose + is showing at this point. */
  #openerAt({ x, y }: Point): string | undefined {
    const { scene, under } = this.#picture ?? {};
    const box = scene?.boxes.find(({ id }) => id === under);
    if (!scene || !box || !opensInPlace(scene, box)) return undefined;
    const corner = openerOf(box);
    return Math.hypot(corner.x - x, corner.y - y) < OPENER_RADIUS ? box.id : undefined;
  }

  /** Styling an element is most of what Cytoscape costs, so only those that differ are touched. */
  #update(wanted: ElementDefinition[]): void {
    const shapes = new Map(wanted.map(({ data, position }) => [data.id, JSON.stringify([data, position])]));
    this.#cy.elements().filter((element) => shapes.get(element.id()) !== this.#shapes.get(element.id())).remove();
    this.#shapes = shapes;
    const missing = wanted.filter(({ data, classes }) =>
      this.#cy.getElementById(data.id ?? "").classes(classes ?? []).empty()
    );
    this.#cy.add(missing);
  }

  #bringIntoView(id: string): void {
    const cy = this.#cy;
    const { x1, x2, y1, y2 } = cy.getElementById(id).renderedBoundingBox();
    const shift = (low: number, high: number, room: number): number =>
      low < 0 ? MARGIN - low : high > room ? room - MARGIN - high : 0;
    cy.panBy({ x: shift(x1, x2, cy.width()), y: shift(y1, y2, cy.height()) });
  }

  #decorate(): void {
    cancelAnimationFrame(this.#decorateRequest ?? 0);
    this.#decorateRequest = undefined;
    const [cy, overlay, ratio] = [this.#cy, this.overlay, devicePixelRatio];
    const context = overlay.getContext("2d");
    if (!context || !this.#picture) return;
    const [width, height] = [Math.floor(cy.width() * ratio), Math.floor(cy.height() * ratio)];
    if (overlay.width !== width || overlay.height !== height) Object.assign(overlay, { width, height });
    context.reset();
    context.setTransform(cy.zoom() * ratio, 0, 0, cy.zoom() * ratio, cy.pan().x * ratio, cy.pan().y * ratio);
    this.#paint(context, this.#picture);
  }

  #paint(context: CanvasRenderingContext2D, picture: Picture): void {
    for (const frame of this.#cy.nodes(":parent")) {
      const { x, y } = frame.position();
      const corner = { x: x - frame.outerWidth() / 2, y: y - frame.outerHeight() / 2 };
      paintFrameName(context, frame.data("label"), corner, picture.palette);
    }
    paintDecorations(context, picture);
  }
}
