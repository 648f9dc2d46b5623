import { isDesigned, withoutCycles } from "./links.ts";
import { isLeftovers } from "./split.ts";
import type { BoxLink } from "./types.ts";

/** Cuts a list into as few rows as fit, of even length. */
export function wrap<Item>(items: Item[], perRow: number): Item[][] {
  const rows = Math.ceil(items.length / perRow);
  const cutAt = (row: number): number => Math.ceil(row * items.length / rows);
  return Array.from({ length: rows }, (_, row) => items.slice(cutAt(row), cutAt(row + 1)));
}

/** Each id one layer below the lowest of its users. One with no users sits just above the highest that it uses. */
function layersOf(ids: string[], links: BoxLink[]): string[][] {
  const users = Map.groupBy(links, ({ to }) => to);
  const depths = new Map<string, number>();
  function depthOf(id: string): number {
    const depth = depths.get(id) ?? Math.max(-1, ...(users.get(id) ?? []).map(({ from }) => depthOf(from))) + 1;
    depths.set(id, depth);
    return depth;
  }
  const layerOf = (id: string): number =>
    users.has(id) ? depthOf(id) : Math.min(...links.filter(({ from }) => from === id).map(({ to }) => depthOf(to))) - 1;
  return [...Map.groupBy(ids, layerOf)].sort(([a], [b]) => a - b).map(([, layer]) => layer);
}

/**
 * Puts users above what they use, in at most `mostRows` rows where that is possible. A wide layer wraps; a tall picture
 * merges the neighbouring layers with the fewest imports between them, so no link is ever turned upwards.
 */
export function arrangeRows(ids: string[], links: BoxLink[], perRow: number, mostRows: number): string[][] {
  const forward = withoutCycles(links);
  const linked = new Set(forward.flatMap(({ from, to }) => [from, to]));
  const layers = [...layersOf(ids.filter((id) => linked.has(id)), forward), ids.filter((id) => !linked.has(id))]
    .filter((layer) => layer.length > 0);
  const rowsFor = (count: number): number => Math.ceil(count / perRow);
  const height = (): number => layers.reduce((sum, layer) => sum + rowsFor(layer.length), 0);
  while (layers.length > 1 && height() > Math.max(mostRows, rowsFor(ids.length))) {
    const costs = layers.slice(1).map((lower, at) => {
      const upper = layers[at];
      const lost = forward.filter(({ from, to }) => upper.includes(from) && lower.includes(to)).reduce(
        (sum, { weight }) => sum + weight,
        0,
      );
      const savesRow = rowsFor(upper.length + lower.length) < rowsFor(upper.length) + rowsFor(lower.length);
      return savesRow ? lost : lost + 1e9;
    });
    const at = costs.indexOf(Math.min(...costs));
    layers.splice(at, 2, [...layers[at], ...layers[at + 1]]);
  }
  return layers.flatMap((layer) => wrap(layer, perRow));
}

/**
 * Like `arrangeRows`, for one tier. Requests come from above, so the `api` is in the first row, beside the parts that
 * nothing else uses. Leftovers take a free place: they use everything and are used by it, so no layer is theirs.
 */
export function arrangeTier(ids: string[], all: BoxLink[], perRow: number, mostRows: number, api?: string): string[][] {
  const links = withoutCycles(all.filter(isDesigned));
  const isFirst = (id: string): boolean => links.some(({ from }) => from === id) && links.every(({ to }) => to !== id);
  const first = api ? [...new Set([api, ...ids.filter(isFirst)])].slice(0, perRow) : [];
  const others = ids.filter((id) => !isLeftovers(id) && !first.includes(id));
  const among = links.filter(({ from, to }) => others.includes(from) && others.includes(to));
  const rows = api
    ? [first, ...arrangeRows(others, among, perRow, mostRows - 1)]
    : arrangeRows(others, among, perRow, mostRows);
  for (const id of ids.filter(isLeftovers)) {
    const free = rows.findLast(({ length }) => length < perRow);
    if (free) free.push(id);
    else rows.push([id]);
  }
  return rows;
}
