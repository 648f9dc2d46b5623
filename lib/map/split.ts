import { firstWord, formatGroup, type Group, LONGEST_PATTERN } from "../protocol/groups.ts";
import { nameOf, ROOT } from "../protocol/paths.ts";
import { clip } from "../text/words.ts";
import { joinParts, nearestPart, type Part, type Tree } from "./tree.ts";

/** No path has two slashes in a row, so this sets a group's id apart: `<parent>//<kept>.<groups>:<key>`. */
const GROUP_MARK = "//";

const SMALLEST_FAMILY = 4;
/** Names that a framework or a convention gives, whatever the code does. */
const SAYS_NOTHING = /^(index|migrations?|revisions|.*\.d|[_+[(\d].*|.)$/;

/** How many of a part's children keep a box each, and how many groups take the others. */
export interface Quota {
  kept: number;
  groups: number;
}

/** The name that a part has in its parent folder. */
function entryName(part: Part): string {
  return part.name ?? nameOf(part.paths[part.paths.length - 1]);
}

/** A folder's entries by their first words. */
function byFirstWord(entries: Part[]): Map<string, Part[]> {
  return Map.groupBy(entries, (entry) => firstWord(entryName(entry)));
}

/** The names of a folder's entries that are not members, with `use*` for a whole family. */
function namesOfOthers(entries: Part[], members: Part[]): string[] {
  const inside = new Set(members);
  return [...byFirstWord(entries)].flatMap(([word, family]) => {
    const others = family.filter((entry) => !inside.has(entry));
    return word && others.length === family.length && others.length >= SMALLEST_FAMILY
      ? `${word}*`
      : others.map(entryName);
  });
}

/** A group too long to spell is selected as its whole folder. */
export function patternOf(group: Group): string {
  const pattern = formatGroup(group);
  return pattern.length <= LONGEST_PATTERN ? pattern : group.folder;
}

/** Folders and packages rank above files of the same size, because the repo's authors chose them as units. */
export function rankOf({ score, isPackage, kind }: Part): number {
  return score * (isPackage ? 6 : kind === "folder" ? 2.5 : 1);
}

function stemOf(part: Part): string {
  return entryName(part).replace(/(?<=.)\.\w+$/, "");
}

/** The names of a part's most important entries. */
export function mainEntries(whole: Part, most: number): string[] {
  // A folder that is nearly all of its parent, as `src` is, or that is named like `[id]`, goes by what is in it.
  const isWrapper = (part: Part, parent: Part): boolean =>
    /^(src|lib|app)$/.test(entryName(part)) ? part.score > parent.score * 0.6 : /^[_[(]/.test(entryName(part));
  const entriesOf = (parent: Part): Part[] =>
    parent.children.flatMap((part) =>
      part.kind === "group" || (part.kind === "folder" && isWrapper(part, parent)) ? entriesOf(part) : part
    );
  const names = entriesOf(whole).toSorted(byRank).map(stemOf);
  return [...new Set(names)].filter((name) => !SAYS_NOTHING.test(name)).slice(0, most);
}

function byRank(a: Part, b: Part): number {
  return rankOf(b) - rankOf(a) || (a.id < b.id ? -1 : 1);
}

function usersFirst(a: Part, b: Part): number {
  return b.altitude - a.altitude || (a.id < b.id ? -1 : 1);
}

/** A group of leftovers is named after its most important members. */
function leftoversName(members: Part[]): string {
  const [first, second] = members.toSorted(byRank).map(stemOf);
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
  if (part.isMixed || part.children.length <= kept + groups) return part.children;
  const folder = part.folder ?? part;
  const [path] = folder.paths;
  const families = byFirstWord(folder.children);
  const group = (key: string, name: string, members: Part[], spelled: Group): Part =>
    members.length === 1 ? members[0] : joinParts({
      id: `${part.id}${GROUP_MARK}${kept}.${groups}:${key}`,
      kind: "group",
      path: part.path,
      paths: members.map(({ path }) => path),
      name,
      pattern: patternOf(spelled),
      folder,
    }, members);

  const items = [...Map.groupBy(part.children, (child) => child.kind === "file" ? firstWord(entryName(child)) : "")]
    .flatMap(([word, members]) => {
      if (!word || members.length < SMALLEST_FAMILY || members.length > part.children.length * 0.4) return members;
      const except = namesOfOthers(families.get(word) ?? [], members);
      return [group(word, `${word}*`, members, { folder: path, word, except })];
    }).sort(byRank);
  if (items.length <= kept + groups) return items;

  const rest = items.slice(kept).flatMap((item) => item.kind === "group" ? item.children : [item]).sort(usersFirst);
  const layers = Array.from({ length: groups }, (_, at) => {
    const layer = rest.slice(Math.floor(at * rest.length / groups), Math.floor((at + 1) * rest.length / groups));
    const except = groups === 1 && (part === folder || isTheRest(part.id)) ? namesOfOthers(folder.children, layer) : [];
    const spelled = except.length > 0 ? { folder: path, except } : { folder: path, only: layer.map(entryName) };
    return group(String(at), groups === 1 ? "Everything else" : leftoversName(layer), layer, spelled);
  });
  return [...items.slice(0, kept), ...layers];
}

/** Some of a folder's entries as one box of a product's first screen. `key` ends its id. */
export function groupOf(folder: Part, parts: Part[], key: string, name: string): Part {
  if (parts.length === 1) return parts[0];
  const members = parts.flatMap((part) => part.kind === "group" ? part.children : part);
  const [path] = folder.paths;
  const id = `${folder.id}${GROUP_MARK}${key}`;
  const except = namesOfOthers(folder.children, members);
  const spelled = isTheRest(id) ? { folder: path, except } : { folder: path, only: members.map(entryName) };
  const pattern = except.length > 0 ? patternOf(spelled) : folder.path;
  const paths = members.map(({ path }) => path);
  return joinParts({ id, kind: "group", path: folder.path, paths, name, pattern, folder }, members);
}

/** Whether a group holds leftovers, which are not a part that anyone designed. */
export function isLeftovers(id: string): boolean {
  return /\/\/([\d.]+:\d+|(rest|all)-\w+)$/.test(id);
}

/** Whether a group holds all of its parent's leftovers. */
export function isTheRest(id: string): boolean {
  return /\/\/(\d+\.1:0|rest-\w+|main)$/.test(id);
}

/** The folder that a box's id is, or is a group in. */
export function folderOf(id: string): string {
  return id.split(GROUP_MARK)[0];
}

/**
 * The folder and groups that lead to the part with an id, ending with that part, or with the last that still exists.
 * `tiered` is the parts of a product's first screen, whose groups no quota gives.
 */
export function resolvePart(tree: Tree, id: string, tiered: Part[]): Part[] {
  const [folder, ...steps] = id.split(GROUP_MARK);
  const chain = [nearestPart(tree, folder)];
  for (const step of steps) {
    const parent = chain[chain.length - 1];
    const [, kept = 0, groups = 1] = /^(\d+)\.([1-9])/.exec(step)?.map(Number) ?? [];
    const known = [
      ...split(parent, { kept, groups }),
      ...tiered.flatMap((one) => one.isMixed ? [one, ...one.children] : one),
    ];
    const found = known.find(({ id }) =>
      id === `${parent === tree.root && step.startsWith("all-") ? ROOT : parent.id}${GROUP_MARK}${step}`
    );
    if (!found) break;
    chain.push(found);
  }
  return chain;
}
