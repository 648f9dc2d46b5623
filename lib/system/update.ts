import type { Overlay, Snapshot } from "../graph/mod.ts";
import type { Import } from "../languages/language.ts";
import type { Module } from "../protocol/graph.ts";
import { ifReadable } from "../repo/mod.ts";

export interface FileState {
  /** A hash of its text. */
  version: string;
  imports: Import[];
  /** Only these are searched. Others are read where one of these leads to them. */
  isProduct: boolean;
  /** It is source code that is not searched, as it seems to be someone else's. */
  looksCopied: boolean;
  /** It may say how the product is set up. */
  isConfig: boolean;
  /** Its text at another revision, where the disk has another. */
  text?: string;
}

/** How a state of the repo differs from the last one that was surveyed. A file that is gone has no state. */
export type Update = Map<string, FileState | undefined>;

export interface RepoState {
  snapshot: Snapshot;
  /** What the snapshot was made with, if it is of another revision. */
  overlay?: Overlay;
}

/** A bundler puts a hash in the name of each chunk, and a small one is too short to count as minified. */
const CHUNK = /(^|\/)(assets|static)\/.*[.-](?=.{1,7}[A-Z\d])[\w-]{8}\.js$/;

const LIBRARY_BYTES = 300_000;

/** A very large script that imports nothing is nearly always a copy of a library. */
function isLibrary({ id, bytes }: Module, imports: Import[]): boolean {
  return bytes > LIBRARY_BYTES && /\.[mc]?js$/.test(id) &&
    !imports.some(({ target }) => target.type === "file" || target.type === "package");
}

/** A generated SDK is part of the product. A bundle, or someone else's code, is not. */
function isProduct({ id, role, bytes, lines }: Module): boolean {
  if (role !== "generated") return role === "source" && !(CHUNK.test(id) && (lines <= 3 || bytes > 150 * lines));
  return bytes < 300 * lines && !/(^|\/)(dist|vendor|third[_-]party|migrations|\.[^/]+)\/|\.(min|bundle)\./.test(id);
}

export function updateBetween(before: RepoState | undefined, { snapshot, overlay }: RepoState): Update {
  const update: Update = new Map();
  for (const path of before?.snapshot.files.keys() ?? []) if (!snapshot.files.has(path)) update.set(path, undefined);
  for (const [path, file] of snapshot.files) {
    if (before?.snapshot.files.get(path) === file && !before.overlay?.has(path) && !overlay?.has(path)) continue;
    const { facts: { version }, imports, module } = file;
    const isCopy = isLibrary(module, imports);
    const content = overlay?.get(path);
    update.set(path, {
      version,
      imports,
      isProduct: isProduct(module) && !isCopy,
      looksCopied: isCopy && module.role === "source",
      isConfig: module.role === "config",
      text: content && (ifReadable(() => content.read()) ?? ""),
    });
  }
  return update;
}
