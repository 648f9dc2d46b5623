import { clip } from "../text/words.ts";
import type { Edge, Module } from "./graph.ts";
import type { GraphIndex } from "./graph_index.ts";
import { ancestorsOf, isWithin, nameOf, pathIn, ROOT } from "./paths.ts";

/**
 * Some of a folder's entries, spelled as a pattern that can stand in a subject wherever a path can:
 *
 * - `src/use*` is those whose first word is "use"
 * - `src/!{api,use*}` is all but those
 * - `src/{a.ts,b/c.ts}` is just those
 *
 * The first two are rules, so a new file joins the group without changing its spelling.
 */
export type Group = { folder: string } & ({ word?: string; except: string[] } | { only: string[] });

/** Two of these still fit in a stored panel's subject. */
export const LONGEST_PATTERN = 45_000;

const PATTERN = /^(?:(.+)\/)?(?:\{([^{},]+,[^{}]+)\}|(?:(\w+)\*)?(?:!\{([^{}]+)\})?)$/s;

/** The first word of a name: `use` of useStore.ts, `render` of render-line.ts. */
export function firstWord(name: string): string {
  return /^_*[A-Z]?[a-z]{2,}/.exec(name)?.[0] ?? "";
}

/** Characters that mean something in a pattern, a subject or an event are written as in a URL. */
function joinNames(names: string[]): string {
  const escape = (character: string): string => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return names.map((name) => name.replace(/[%,{}#"<>\\\p{Cc}]|^ /gu, escape)).sort().join(",");
}

function splitNames(text: string | undefined): string[] {
  const unescape = (_: string, code: string): string => String.fromCharCode(parseInt(code, 16));
  return text?.split(",").map((name) => name.replace(/%([\da-f]{2})/g, unescape)) ?? [];
}

export function nameIn(folder: string, path: string): string {
  return folder === ROOT ? path : path.slice(folder.length + 1);
}

export function formatGroup(group: Group): string {
  if ("only" in group) return pathIn(group.folder, `{${joinNames(group.only)}}`);
  const { folder, word, except } = group;
  return pathIn(folder, `${word ? `${word}*` : ""}${except.length > 0 ? `!{${joinNames(except)}}` : ""}`);
}

export function parseGroup(text: string): Group | undefined {
  const [, folder = ROOT, only, word, except] = /[*}]$/.test(text) && PATTERN.exec(text) || [];
  if (only) return { folder, only: splitNames(only) };
  return word || except ? { folder, word, except: splitNames(except) } : undefined;
}

/** A pattern with its folder and listed entries renamed. A plain path is just renamed. */
export function mapGroup(part: string, rename: (path: string) => string): string {
  const group = parseGroup(part);
  if (!group) return rename(part);
  const folder = rename(group.folder);
  const renamed = (name: string): string => {
    const path = rename(pathIn(group.folder, name));
    return path !== folder && isWithin(path, folder) ? nameIn(folder, path) : name;
  };
  return formatGroup(
    "only" in group
      ? { folder, only: group.only.map(renamed) }
      : { ...group, folder, except: group.except.map(renamed) },
  );
}

function groupTest(group: Group): (path: string) => boolean {
  const named = new Set("only" in group ? group.only : group.except);
  const isNested = "only" in group && group.only.some((name) => name.includes("/"));
  return (path) => {
    if (path === group.folder || !isWithin(path, group.folder)) return false;
    const inner = nameIn(group.folder, path);
    const [entry] = inner.split("/", 1);
    if (isNested) return [inner, ...ancestorsOf(inner)].some((name) => named.has(name));
    if ("only" in group) return named.has(entry);
    const word = firstWord(entry);
    return (group.word ?? word) === word && !named.has(entry) && !named.has(`${word}*`);
  };
}

/** A test for whether a path lies in a file, folder or group. A real path wins over a pattern that is spelled alike. */
export function membership(index: GraphIndex, part: string): (path: string) => boolean {
  const group = index.has(part) ? undefined : parseGroup(part);
  return group ? groupTest(group) : (path) => isWithin(path, part);
}

/** A group's pattern is tested against every module of its folder, and one click asks for the same group many times. */
const members = new WeakMap<GraphIndex, Map<string, Module[]>>();

/** The modules that a file, folder or group has today. */
export function modulesOf(index: GraphIndex, part: string): Module[] {
  const group = index.has(part) ? undefined : parseGroup(part);
  if (!group) return index.modulesIn(part);
  return members.getOrInsertComputed(index, () => new Map()).getOrInsertComputed(part, () => {
    const holds = groupTest(group);
    return index.modulesIn(group.folder).filter(({ id }) => holds(id));
  });
}

/** The imports from one file, folder or group to another. Where one holds the other, the inner is set apart. */
export function edgesBetween(index: GraphIndex, from: string, to: string): Edge[] {
  const [inFrom, inTo] = [membership(index, from), membership(index, to)];
  const sources = modulesOf(index, from);
  const fromIsInner = sources.every(({ id }) => inTo(id));
  return sources.filter(({ id }) => fromIsInner || !inTo(id)).flatMap(({ id }) => index.imports(id))
    .filter((edge) => inTo(edge.to) && !(fromIsInner && inFrom(edge.to)));
}

export function groupLabel(group: Group): string {
  const folder = group.folder === ROOT ? "the repo" : nameOf(group.folder);
  if ("only" in group && group.only.some((name) => name.includes("/"))) return `Part of ${folder}`;
  if ("only" in group) return `${clip(nameOf(group.only[0]), 24)} +${group.only.length - 1}`;
  if (group.word) return `${group.word}*`;
  return group.folder === ROOT ? "Everything else" : `Rest of ${folder}`;
}
