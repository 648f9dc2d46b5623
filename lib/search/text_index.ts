import type { TextMatch, TextMatches } from "../protocol/search.ts";
import { trySource } from "../repo/mod.ts";
import { Lines } from "../text/lines.ts";
import { listed, messageOf } from "../text/words.ts";

/** Texts are kept between searches up to this many characters. The rest are read each time. */
const MOST_KEPT = 100_000_000;
/** Past this many lines in all, further ones are only counted. */
const MOST_QUOTED = 2000;
/** A snippet has room for this much of any match. */
const SURE_MATCH = 30;

/** A file with a value that changes with its content. */
export type Versioned = [file: string, version: string];

/** `/…/` is a regular expression. Letter case counts only in a query that has a capital. */
function patternOf(query: string): RegExp {
  const source = /^\/(.+)\/$/s.exec(query)?.[1];
  const flags = /\p{Lu}/u.test(source?.replace(/\\./g, "") ?? query) ? "gm" : "gim";
  try {
    return new RegExp(source ?? RegExp.escape(query), flags);
  } catch (error) {
    throw new Error(`Cannot search for ${query}: ${messageOf(error).split(": ").at(-1)?.toLowerCase()}`);
  }
}

/** The first match in each line that has one. */
function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match && match.index < text.length; match = pattern.exec(text)) {
    matches.push(match);
    pattern.lastIndex = text.indexOf("\n", match.index) + 1 || text.length;
  }
  return matches;
}

function quote(lines: Lines, { index, 0: text }: RegExpExecArray): TextMatch {
  const { line, snippet } = lines.place(index);
  return { line, snippet, matched: snippet.includes(text) ? text : text.slice(0, SURE_MATCH).split("\n")[0].trim() };
}

/** The repo's texts, searched by brute force. It runs in a worker, which is ended if a pattern takes too long. */
export class TextIndex {
  #files: Versioned[] = [];
  #texts = new Map<string, string | undefined>();
  #repo = { root: "" };

  /** Reads what it does not have yet. Results come in the order of these files. */
  update(root: string, files: Versioned[]): void {
    const [versions, texts] = [new Map(this.#files), this.#texts];
    this.#files = files;
    this.#texts = new Map();
    this.#repo = { root };
    let kept = 0;
    for (const [file, version] of files) {
      if (kept > MOST_KEPT) break;
      const text = (versions.get(file) === version ? texts.get(file) : undefined) ?? trySource(this.#repo, file);
      this.#texts.set(file, text);
      kept += text?.length ?? 0;
    }
  }

  search(query: string, mostPerFile: number): TextMatches {
    const pattern = patternOf(query);
    const files: TextMatches["files"] = [];
    const unread: string[] = [];
    let room = MOST_QUOTED;
    for (const [file] of this.#files) {
      const text = this.#texts.get(file) ?? trySource(this.#repo, file);
      if (text === undefined) {
        unread.push(file);
        continue;
      }
      const found = matchesIn(text, pattern);
      if (found.length === 0) continue;
      const lines = new Lines(text);
      const matches = found.slice(0, Math.min(mostPerFile, room)).map((match) => quote(lines, match));
      room -= matches.length;
      files.push({ file, count: found.length, matches });
    }
    const caveats = unread.length > 0 ? [`Not searched, as secret, too large or unreadable: ${listed(unread)}.`] : [];
    return { query, files, caveats };
  }
}
