import { nameOf } from "../protocol/paths.ts";
import { clip } from "../text/words.ts";
import { joinParts, nearestPart, type Part, type Tree } from "./tree.ts";

/** No path has two slashes in a row, so this sets a group's id apart: `<parent>//<kept>.<groups>:<key>`. */
const GROUP_MARK = "//";

const SMALLEST_FAMILY = 4;

/** How many of a part's children keep a box each, and how many groups take the others. */
export interface Quota {
  kept: number;
  groups: number;
}

/** The name that a part has in its parent folder. */
function entryName(part: Part): string {
  return part.name ?? nameOf(part.paths[part.paths.length - 1]);
}

/** The first word of a name: `use` of useStore.ts, `render` of render-line.ts. */
function firstWord(part: Part): string {
  return /^_*[A-Z]?[a-z]{2,}/.exec(entryName(part))?.[0] ?? "";
}

/** A folder, and still more a package, is a unit that its authors chose, so it counts for more than its size. */
export function rankOf({ score, isPackage, kind }: Part): number {
  return score * (isPackage ? 6 : kind === "folder" ? 2.5 : 1);
}

function byRank(a: Part, b: Part): number {
  return rankOf(b) - rankOf(a) || (a.id < b.id ? -1 : 1);
}

function usersFirst(a: Part, b: Part): number {
  return b.altitude - a.altitude || (a.id < b.id ? -1 : 1);
}

/** A group of leftovers goes by its most important members. */
function leftoversName(members: Part[]): string {
  const [first, second] = members.toSorted(byRank).map((part) => entryName(part).replace(/(?<=.)\.\w+$/, ""));
  if (second && members.length > 2 && first.length + second.length <= 15) {
    return `${first}, ${second} +${members.length - 2}`;
  }
  return `${clip(first, 17)} +${members.length - 1}`;
}

/**
 * A part's children within a quota. Files that share a first word become one; then the most important keep a
 * box each, and the rest are grouped in layers, from those that use most to those that are most used.
 */
export function split(part: Part, { kept, groups }: Quota): Part[] {
  if (part.children.length <= kept + groups) return part.children;
  const group = (key: string, name: string, members: Part[]): Part =>
    members.length === 1 ? members[0] : joinParts({
      id: `${part.id}${GROUP_MARK}${kept}.${groups}:${key}`,
      kind: "group",
      path: part.path,
      paths: members.map(({ path }) => path),
      name,
    }, members);

  const items = [...Map.groupBy(part.children, (child) => child.kind === "file" ? firstWord(child) : "")]
    .flatMap(([word, members]) =>
      word && members.length >= SMALLEST_FAMILY && members.length <= part.children.length * 0.4
        ? [group(word, `${word}*`, members)]
        : members
    ).sort(byRank);
  if (items.length <= kept + groups) return items;

  const rest = items.slice(kept).flatMap((item) => item.kind === "group" ? item.children : [item]).sort(usersFirst);
  const layers = Array.from({ length: groups }, (_, at) => {
    const layer = rest.slice(Math.floor(at * rest.length / groups), Math.floor((at + 1) * rest.length / groups));
    return group(String(at), groups === 1 ? "Everything else" : leftoversName(layer), layer);
  });
  return [...items.slice(0, kept), ...layers];
}

/** Whether a group holds leftovers, which are not a part that anyone designed. */
export function isLeftovers(id: string): boolean {
  return /\/\/[\d.]+:\d+$/.test(id);
}

/** Whether a group holds all of its parent's leftovers. */
export function isTheRest(id: string): boolean {
  return /\/\/\d+\.1:0$/.test(id);
}

/** The folder that a box's id is, or is a group in. */
export function folderOf(id: string): string {
  return id.split(GROUP_MARK)[0];
}

/** The part with an id, after the folder and groups that hold it. What has vanished gives way to what held it. */
export function resolvePart(tree: Tree, id: string): Part[] {
  const [folder, ...steps] = id.split(GROUP_MARK);
  const chain = [nearestPart(tree, folder)];
  for (const step of steps) {
    const parent = chain[chain.length - 1];
    const [, kept = 0, groups = 1] = /^(\d+)\.([1-9])/.exec(step)?.map(Number) ?? [];
    const found = split(parent, { kept, groups }).find(({ id }) => id === `${parent.id}${GROUP_MARK}${step}`);
    if (!found) break;
    chain.push(found);
  }
  return chain;
}
