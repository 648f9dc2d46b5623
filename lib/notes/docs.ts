import { setImmediate } from "node:timers/promises";
import { coalesce } from "../async/serial.ts";
import type { LiveGraph } from "../graph/mod.ts";
import { type DocMatch, type Docs, isMarkdown, isReadme } from "../protocol/docs.ts";
import type { Module } from "../protocol/graph.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { ancestorsOf, isWithin, nameOf, ROOT } from "../protocol/paths.ts";
import { listed, wordsOf } from "../text/words.ts";
import { type ReadDoc, readDoc } from "./read_doc.ts";

/** Documents are read up to these sizes, those nearest the root first. The others are known by their paths alone. */
const MOST_BYTES = 10_000_000;
const MOST_BYTES_EACH = 500_000;
const MOST_LISTED = 200;
const MOST_MATCHES = 5;

const NOT_ABOUT_CODE =
  /(^|\/)(change-?log|changes|history|release[-_]notes|licen[cs]e|notice|code[-_]of[-_]conduct)\.\w+$/i;
const SET_ASIDE = /(^|\/)(\.[^/]+|fixtures|testdata|__snapshots__)\//;

function isDoc({ id, role }: Module): boolean {
  if (role === "generated" || NOT_ABOUT_CODE.test(id) || SET_ASIDE.test(id)) return false;
  return isMarkdown(id) || isReadme(id) || /\.(rst|adoc)$/i.test(id);
}

/** How closely a document bears on a path, from 0 on. Nothing if it does not. */
function distance(index: GraphIndex, { doc, home, mentions }: ReadDoc, path: string): number | undefined {
  if (doc.path === path) return 0;
  if (home === path) return { readme: 1, guide: 2, decision: 2.5 }[doc.kind];
  if (path === ROOT) return 6;
  const words = wordsOf(nameOf(path));
  const isNamedAfter = words.length > 0 && !isReadme(doc.path) && isWithin(path, home) &&
    ` ${wordsOf(nameOf(doc.path)).join(" ")} `.includes(` ${words.join(" ")} `);
  if (isNamedAfter) return 3;
  // The root's README is about everything, and would stand beside every part.
  const depth = ancestorsOf(path).indexOf(home);
  if (doc.kind === "readme" && home !== ROOT && depth >= 0) return 4 + depth / 100;
  if (isWithin(home, path)) return 5;
  const mentioned = mentions.filter((each) => isWithin(each, path) && index.has(each)).length;
  return mentioned > 0 ? 6 + 1 / mentioned : undefined;
}

/** The repo's own README files, guides and decision records. Each is read at first use, and again when it changes. */
export class RepoDocs {
  #known = new Map<string, { stamp: string | undefined; read: ReadDoc }>();

  constructor(private readonly graph: LiveGraph) {}

  /** The documents on some files or folders, closest first. */
  async on(paths: string[]): Promise<Docs> {
    const { index, docs, unread } = await this.#all();
    const far = (read: ReadDoc): number => Math.min(...paths.map((path) => distance(index, read, path) ?? Infinity));
    const near = docs.map((read) => ({ doc: read.doc, far: far(read) })).filter(({ far }) => far < Infinity);
    // One that is far from the paths could still mention them, but saying so in every answer would tell nothing.
    const unreadNear = near.map(({ doc }) => doc.path).filter((path) => unread.has(path));
    const limits = `${MOST_BYTES_EACH / 1e3} kB each or ${MOST_BYTES / 1e6} MB in all`;
    return {
      docs: near.sort((a, b) => a.far - b.far).slice(0, MOST_LISTED).map(({ doc }) => doc),
      caveats: [
        ...near.length > MOST_LISTED ? [`Only the closest ${MOST_LISTED} of ${near.length} documents are listed.`] : [],
        ...unreadNear.length > 0
          ? [`Documents past ${limits} are found by their paths alone: ${listed(unreadNear)}.`]
          : [],
      ],
    };
  }

  /** The documents that have every word in their title, then those with such a heading. Text search finds the rest. */
  async search(query: string): Promise<DocMatch[]> {
    const words = query.toLowerCase().split(/\s+/);
    const hasAll = (text: string): boolean => words.every((word) => text.toLowerCase().includes(word));
    const { titled = [], others = [] } = Object.groupBy(
      (await this.#all()).docs,
      ({ doc }) => hasAll(doc.title) ? "titled" : "others",
    );
    const sections = others.flatMap(({ doc, headings }) => {
      const heading = headings.find(({ text }) => hasAll(text));
      return heading ? [{ ...doc, heading }] : [];
    });
    return [...titled.map(({ doc }) => doc), ...sections].slice(0, MOST_MATCHES);
  }

  readonly #all = coalesce(async (): Promise<{ index: GraphIndex; docs: ReadDoc[]; unread: Set<string> }> => {
    const { index } = await this.graph.lastScan();
    const files = index.graph.modules.filter(isDoc).sort((a, b) => ancestorsOf(a.id).length - ancestorsOf(b.id).length);
    const before = this.#known;
    this.#known = new Map();
    const unread: string[] = [];
    let room = MOST_BYTES;
    for (const { id, bytes } of files) {
      if (bytes > Math.min(room, MOST_BYTES_EACH)) {
        unread.push(id);
        continue;
      }
      room -= bytes;
      const [stamp, known] = [this.graph.stamp(id), before.get(id)];
      const read = known && known.stamp === stamp ? known.read : await this.#read(id);
      if (read) this.#known.set(id, { stamp, read });
    }
    const docs = [...this.#known.values().map(({ read }) => read), ...unread.map((id) => readDoc(id, ""))];
    return { index, docs, unread: new Set(unread) };
  });

  async #read(path: string): Promise<ReadDoc | undefined> {
    // The server gets a turn to answer between files.
    await setImmediate();
    return await this.graph.source(path).then((text) => readDoc(path, text), () => undefined);
  }
}
