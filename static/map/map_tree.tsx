import { type ReadonlySignal, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { PlacedBox, Scene } from "../../lib/map/types.ts";
import { distinct } from "../../lib/text/distinct.ts";
import { count, firstOf } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { sizeText } from "./captions.ts";
import { opensInPlace } from "./decorations.ts";
import { activate, pick } from "./picking.ts";
import type { Picture } from "./picture.ts";

interface Item {
  id: string;
  text: string;
  level: number;
  /** Absent for what cannot be opened in place. */
  open?: boolean;
  frame?: string;
}

function describe(box: PlacedBox, { scene, marks }: Picture): string {
  const used = scene.links.filter(({ from }) => from === box.id).flatMap(({ to }) =>
    scene.boxes.find(({ id }) => id === to)?.label ?? []
  );
  const reached = scene.connections.filter(({ from }) => from === box.id).flatMap(({ to }) =>
    [...scene.boxes, ...scene.services].find(({ id }) => id === to)?.label ?? []
  );
  const { panels, stale, threads, changed, summary } = marks.boxes.get(box.id) ?? {};
  return [
    box.label,
    box.outside && "outside this view",
    sizeText(box),
    summary,
    used.length > 0 && `imports ${firstOf(used, 5).join(", ")}`,
    box.routes && `handles ${count(box.routes, "route")}`,
    reached.length > 0 && `connects to ${firstOf(reached, 5).join(", ")}`,
    panels && `${count(panels, "panel")}${stale ? ", stale" : ""}`,
    threads && count(threads, "thread"),
    changed && count(changed, "changed file"),
  ].filter(Boolean).join("; ");
}

/** The boxes in reading order, each open one before what is in it. */
function itemsOf(picture: Picture): Item[] {
  const { boxes, frames, services } = picture.scene;
  const around = (id: string | undefined): Scene["frames"] =>
    frames.filter((frame) => frame.id === id).flatMap((frame) => [...around(frame.frame), frame]);
  const items = boxes.toSorted((a, b) => a.y - b.y || a.x - b.x).flatMap((box): Item[] => {
    const outer = around(box.frame);
    return [
      ...outer.map(({ id, label, frame }, at) => ({ id, text: label, level: at + 1, open: true, frame })),
      {
        id: box.id,
        text: describe(box, picture),
        level: outer.length + 1,
        open: opensInPlace(picture.scene, box) ? false : undefined,
        frame: box.frame,
      },
    ];
  });
  const below = services.toSorted((a, b) => a.x - b.x).map(({ id, label, caption }) => ({
    id,
    text: `${label}; ${caption}`,
    level: 1,
  }));
  return [...distinct(items, ({ id }) => id), ...below];
}

/** The map for the keyboard and for screen readers. It is not seen: the box that it is on gets a ring. */
export function MapTree({ picture }: { picture: ReadonlySignal<Picture | undefined> }): JSX.Element | null {
  const app = useApp();
  const focused = useSignal(false);
  const shown = picture.value;
  if (!shown || shown.scene.boxes.length === 0) return null;
  const { cursor } = app.scenes;
  const items = itemsOf(shown);
  const at = Math.max(0, items.findIndex(({ id }) => id === cursor.value));
  const { id, open, frame } = items[at];

  function moveTo(place: number): void {
    cursor.value = items[Math.max(0, Math.min(place, items.length - 1))].id;
  }

  function setFocused(value: boolean): void {
    focused.value = value;
    cursor.value = value ? id : undefined;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const actions: Record<string, () => unknown> = {
      ArrowDown: () => moveTo(at + 1),
      ArrowUp: () => moveTo(at - 1),
      Home: () => moveTo(0),
      End: () => moveTo(items.length),
      ArrowRight: () => open === false ? app.moves.toggleOpen(id) : moveTo(at + 1),
      ArrowLeft: () =>
        open ? app.moves.toggleOpen(id) : moveTo(frame ? items.findIndex((item) => item.id === frame) : at - 1),
      Enter: () => event.shiftKey ? activate(app, id) : pick(app, id, false),
      " ": () => pick(app, id, true),
      Backspace: () => app.moves.leave(),
    };
    if (!Object.hasOwn(actions, event.key) || event.altKey) return;
    event.preventDefault();
    actions[event.key]();
  }

  return (
    <>
      <ul
        class="unseen"
        role="tree"
        aria-label="Modules on the map"
        aria-multiselectable
        aria-activedescendant={`map-item-${at}`}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
      >
        {items.map((item, place) => (
          <li
            key={item.id}
            id={`map-item-${place}`}
            role="treeitem"
            aria-level={item.level}
            aria-expanded={item.open}
            aria-selected={shown.highlights.selected.has(item.id)}
            onClick={() => pick(app, item.id, false)}
          >
            {item.text}
          </li>
        ))}
      </ul>
      {focused.value && (
        <p class="map-banner keys">
          <kbd>↑↓</kbd> move <kbd>→←</kbd> open, close <kbd>Enter</kbd> select <kbd>Space</kbd> add{" "}
          <kbd>Shift+Enter</kbd> go inside <kbd>Backspace</kbd> go up
        </p>
      )}
    </>
  );
}
