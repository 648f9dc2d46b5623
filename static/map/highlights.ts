import { linkId } from "../../lib/map/links.ts";
import type { Scene } from "../../lib/map/types.ts";
import { subjectParts } from "../../lib/protocol/subject.ts";
import type { App } from "../state/app.ts";

/** The boxes and links that stand out at this moment, by id. */
export interface Highlights {
  selected: Set<string>;
  lit: Set<string>;
  /** What does not fade. Absent when nothing does. */
  near?: Set<string>;
  /** The boxes of a path or a trace that is shown, in order. */
  numbered: string[];
}

function shapesOf({ services }: Scene, service: string): string[] {
  return services.filter(({ names }) => names.includes(service)).map(({ id }) => id);
}

function selectedIn({ nav, scenes }: App, scene: Scene): Set<string> {
  const { boxes, frames, request } = scene;
  const links = [...scene.links, ...scene.connections];
  const { selection, services } = nav.view.value;
  if (services) return new Set(shapesOf(scene, services[0]));
  if (!selection) return new Set();
  const idsOf = (part: string): string[] => {
    const own = [...boxes, ...frames].find(({ subject }) => subject === part);
    return own ? [own.id] : [...scenes.boxesOf([part])].map(({ id }) => id);
  };
  if (selection.kind === "edge") {
    const [from, to] = [selection.from, selection.to].map((end) => [...scenes.boxesOf([end])].map(({ id }) => id));
    const between = links.filter((link) => from.includes(link.from) && to.includes(link.to)).map(({ id }) => id);
    return new Set(between.length > 0 ? between : [...from, ...to]);
  }
  const held = subjectParts(selection).flatMap(idsOf);
  // Nothing stands out when the selection is the whole view.
  const isWholeView = held.length > 1 && subjectParts(selection).length === 1 &&
    held.length === boxes.filter(({ outside, subject }) => !outside && subject !== request.focus).length;
  return new Set(isWholeView ? [] : held);
}

/** `under` is the box or link under the pointer or the keyboard. */
export function highlightsFor(app: App, scene: Scene, under: string | undefined): Highlights {
  const { nav, scenes } = app;
  const { pointer } = nav.view.value;
  const ids = (paths: string[] = []): string[] => [...scenes.boxesOf(paths)].map(({ id }) => id);
  const selected = selectedIn(app, scene);
  const path = (pointer?.path ?? [])
    .flatMap((part) => scene.boxes.find(({ subject }) => subject === part)?.id ?? ids([part]).slice(0, 1))
    .filter((id, at, all) => id !== all[at - 1]);
  const uses = (pointer?.uses ?? []).flatMap(({ file, service }) =>
    shapesOf(scene, service).map((to) => ({ from: ids([file])[0], to }))
  );
  const pointed = [...ids(pointer?.highlight), ...path, ...uses.map(({ to }) => to)];
  const hops = pointer?.hops?.map(({ from, to }) => linkId(ids([from])[0], ids([to])[0])) ??
    path.slice(1).flatMap((id, at) => [linkId(path[at], id), linkId(id, path[at])]);
  const steps = new Set([...hops, ...uses.map(({ from, to }) => linkId(from, to))]);

  const active = new Set([...selected, ...under ? [under] : []]);
  // Several selected boxes light only the links among them. A selection lights none beside what is pointed at.
  const isSelected = (id: string): boolean => pointed.length === 0 && selected.has(id);
  const touches = (from: string, to: string): boolean =>
    from === under || to === under ||
    (selected.size > 1 ? isSelected(from) && isSelected(to) : isSelected(from) || isSelected(to));
  const links = [...scene.links, ...scene.connections].filter(({ id, from, to }) =>
    active.has(id) || steps.has(linkId(from, to)) || touches(from, to)
  );
  const lit = new Set([...pointed, ...ids(nav.hovered.value), ...links.map(({ id }) => id)]);
  const fades = pointed.length > 0 || [...selected].some((id) => !scene.frames.some((frame) => frame.id === id));
  const near = fades ? new Set([...active, ...lit, ...links.flatMap(({ from, to }) => [from, to])]) : undefined;
  return { selected, lit, near, numbered: pointer?.hops ? [...new Set(path)] : path };
}
