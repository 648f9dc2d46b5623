import type { Connection, PlacedBox } from "../../lib/map/types.ts";
import { clip, count } from "../../lib/text/words.ts";
import { compact } from "../ui/numbers.ts";
import type { Picture } from "./picture.ts";

/** Words that may be cut short, or a list of which only the first items may fit. */
type CaptionLine = string | string[];

const ROUGH_CHARACTER_WIDTH = 6;

/** Lines are not counted until the first scan ends. */
export function sizeText({ kind, modules, lines, hasImports }: PlacedBox): string {
  return [
    kind !== "file" && count(modules.length, "file"),
    lines > 0 && (hasImports || kind === "file") && `${compact(lines)} ${lines === 1 ? "line" : "lines"}`,
    !hasImports && "no import data",
  ].filter(Boolean).join(" · ");
}

export function connectionText({ kind, weight }: Connection): string {
  return count(weight, kind === "requests" ? "request" : "call");
}

/** The one or two lines under a box's name: its colour's value, else what it is for, else what is in it. */
export function captionOf(box: PlacedBox, { marks, colouring }: Picture): CaptionLine[] {
  const { id, kind, width, routes, contents = [], modules } = box;
  if (colouring) {
    const value = colouring.values.get(id);
    return value === undefined ? [sizeText(box)] : [`${clip(colouring.legend, 20)}: ${compact(value)}`, sizeText(box)];
  }
  const summary = marks.boxes.get(id)?.summary;
  const size = routes && kind !== "file" ? count(modules.length, "file") : sizeText(box);
  const facts = routes ? `${count(routes, "route")} · ${size}` : size;
  if (!summary) return contents.length > 0 ? [contents, facts] : [facts];
  const cut = summary.lastIndexOf(" ", (width - 14) / ROUGH_CHARACTER_WIDTH);
  const isShort = summary.length * ROUGH_CHARACTER_WIDTH <= width - 14;
  return isShort || cut < 0 || routes ? [summary, facts] : [summary.slice(0, cut), summary.slice(cut + 1)];
}

/** Each line with as many of its words or items as fit. */
export function fitCaption(lines: CaptionLine[], fits: (text: string) => boolean): string[] {
  return lines.map((line) => {
    const [items, separator] = typeof line === "string" ? [line.split(" "), " "] : [line, ", "];
    const first = (amount: number): string =>
      items.slice(0, amount).join(separator) + (amount < items.length ? "…" : "");
    return first(items.findLastIndex((_, at) => at === 0 || fits(first(at + 1))) + 1);
  });
}
