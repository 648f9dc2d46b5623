import { linkId } from "../../lib/map/links.ts";
import type { Scene } from "../../lib/map/types.ts";
import { subjectPaths } from "../../lib/protocol/subject.ts";
import type { App } from "../state/app.ts";

/** The boxes and links that stand out at this moment, by id. */
export interface Highlights {
  selected: Set<string>;
  lit: Set<string>;
  /** What does not fade. Absent when nothing does. */
  near?: Set<string>;
  /** The boxes of a route that Claude shows, in order. */
  route: string[];
}

function selectedIn({ nav, scenes }: App, { boxes, frames, links }: Scene): Set<string> {
  const { selection, picked } = nav.view.value;
  if (picked && [...boxes, ...frames, ...links].some(({ id }) => id === picked)) return new Set([picked]);
  if (!selection) return new Set();
  const ids = (paths: string[]): string[] => [...scenes.boxesOf(paths)].map(({ id }) => id);
  if (selection.kind === "edge") {
    const [from, to] = [ids([selection.from]), ids([selection.to])];
    const between = links.filter((link) => from.includes(link.from) && to.includes(link.to)).map(({ id }) => id);
    return new Set(between.length > 0 ? between : [...from, ...to]);
  }
  const frame = frames.find(({ path }) => selection.kind === "path" && path === selection.path);
  const held = frame ? [frame.id] : ids(subjectPaths(selection));
  // Selecting the folder that is the view singles nothing out.
  const isWholeView = held.length > 1 && selection.kind === "path" &&
    held.length === boxes.filter(({ outside }) => !outside).length;
  return new Set(isWholeView ? [] : held);
}

/** `under` is the box or link under the pointer or the keyboard. */
export function highlightsFor(app: App, scene: Scene, under: string | undefined): Highlights {
  const { nav, scenes } = app;
  const { pointer } = nav.view.value;
  const ids = (paths: string[] = []): string[] => [...scenes.boxesOf(paths)].map(({ id }) => id);
  const selected = selectedIn(app, scene);
  const route = (pointer?.path ?? []).flatMap((path) => ids([path]).slice(0, 1)).filter((id, at, all) =>
    id !== all[at - 1]
  );
  const pointed = [...ids(pointer?.highlight), ...route];
  const steps = new Set(route.slice(1).flatMap((id, at) => [linkId(route[at], id), linkId(id, route[at])]));

  const active = new Set([...selected, ...under ? [under] : []]);
  // Of several selected boxes, the links among them say more than all of their links would.
  const touches = (from: string, to: string): boolean =>
    from === under || to === under ||
    (selected.size > 1 ? selected.has(from) && selected.has(to) : selected.has(from) || selected.has(to));
  const links = scene.links.filter(({ id, from, to }) => active.has(id) || steps.has(id) || touches(from, to));
  const lit = new Set([...pointed, ...ids(nav.hovered.value), ...links.map(({ id }) => id)]);
  const fades = pointed.length > 0 || [...selected].some((id) => !scene.frames.some((frame) => frame.id === id));
  const near = fades ? new Set([...active, ...lit, ...links.flatMap(({ from, to }) => [from, to])]) : undefined;
  return { selected, lit, near, route };
}
