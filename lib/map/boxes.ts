import { isWithin, nameOf, ROOT } from "../protocol/paths.ts";
import type { Piece } from "./cut.ts";
import { isLeftovers, isTheRest } from "./split.ts";
import { type Part, subjectOf } from "./tree.ts";
import { type Box, LEFTOVER_NAMES } from "./types.ts";

/** Folder names that say nothing about what is in them. */
const GENERIC = new Set(["src", "source", "packages", "apps", "libs"]);
const LONGEST_LABEL = 22;

function segmentsBelow(path: string, base: string): string[] {
  if (path === base || path === ROOT) return [];
  return (base !== ROOT && isWithin(path, base) ? path.slice(base.length + 1) : path).split("/");
}

/** A name, after that of its nearest folder that is not generic if there is room for both. */
export function labelOf(part: Part, base: string): string {
  const all = segmentsBelow(part.path, base);
  const telling = all.filter((segment) => !GENERIC.has(segment));
  const [name = nameOf(part.path), folder] = (telling.length > 0 ? telling : all).toReversed();
  if (part.name === undefined) {
    return folder && folder.length + name.length < LONGEST_LABEL ? `${folder}/${name}` : name;
  }
  if (all.length === 0) return part.name;
  if (isTheRest(part.id)) return `Rest of ${name}`;
  return part.name.endsWith("*") && telling.length > 0 ? `${name}/${part.name}` : part.name;
}

/** `base` is the folder that labels are relative to. */
export function boxFor({ part, parent }: Piece, base: string, fields: Partial<Box> = {}): Box {
  const { id, kind, path, paths, lines, modules } = part;
  return {
    ...{ id, kind, path, paths, lines },
    subject: subjectOf(part),
    label: labelOf(part, base),
    modules: modules.map(({ id }) => id),
    hasImports: modules.some(({ language }) => language),
    family: parent.path,
    outside: false,
    ...fields,
  };
}

/** Gives boxes whose short labels collide more of their paths. */
export function distinguish(boxes: Box[]): void {
  for (const alike of Map.groupBy(boxes, ({ label }) => label).values()) {
    if (alike.length < 2) continue;
    for (const box of alike) {
      const segments = box.path.split("/");
      if (box.kind !== "group") box.label = segments.slice(-3).join("/");
      else if (box.frame && isTheRest(box.id)) box.label = `Rest of ${nameOf(box.path)}`;
      else if (box.tier === "client" && isLeftovers(box.id)) box.label = LEFTOVER_NAMES.client;
      else if (isTheRest(box.id) && GENERIC.has(nameOf(box.path))) {
        box.label = `Rest of ${segments.slice(-2).join("/")}`;
      }
    }
  }
}
