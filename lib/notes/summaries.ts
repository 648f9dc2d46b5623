import { parse as parseToml, TomlError } from "smol-toml";
import { objectOf, stringOf } from "../languages/json.ts";
import { paragraphsOf, parseDoc } from "../protocol/docs.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { nameOf, parentOf, ROOT } from "../protocol/paths.ts";
import { type Repo, trySource } from "../repo/mod.ts";
import { parseJsonc } from "../text/jsonc.ts";
import { clip } from "../text/words.ts";

const LONGEST = 160;
/** What a file says of itself is at its top. */
const HEAD = 6000;

/** Licences, notices for tools, and what a project template left behind. */
const SAYS_NOTHING = new RegExp(
  "copyright|licen[sc]e|spdx|generated (by|with|using)|do not edit|eslint|prettier|biome-|@ts-|@jsx|^todo|" +
    "bootstrapped with|is built using|this template|^add your description|^generic single-database|^(go:|\\+build)",
  "i",
);

/** A box has room for a few words, and these say only what the box shows already. */
const PREAMBLE = /^This (directory|folder|package|module|file) (holds|contains|provides|implements|defines) (the )?/i;

function firstSentence(text: string | undefined): string | undefined {
  const paragraph = (text ?? "").trim().split(/\n\s*\n|\n\s*@/)[0].replace(/\s+/g, " ");
  const [sentence] = paragraph.replace(PREAMBLE, "").split(/(?<!\b(?:e\.g|i\.e))\.(?: |$)/);
  const isProse = /\p{L} \S/u.test(sentence) && !sentence.endsWith(":") && !SAYS_NOTHING.test(sentence);
  return isProse ? clip(sentence[0].toUpperCase() + sentence.slice(1), LONGEST) : undefined;
}

/** The first paragraph under the title. One under a later heading is about something narrower, such as installing. */
function fromReadme(text: string): string | undefined {
  const tokens = parseDoc(text.slice(0, HEAD));
  const headings = tokens.filter(({ type }, at) =>
    type === "heading_open" && !/^(overview|about|introduction|purpose)$/i.test(tokens[at + 1].content)
  );
  const opening = headings.length > 1 ? tokens.slice(0, tokens.indexOf(headings[1])) : tokens;
  // A lone word is a logo's caption or a link.
  return firstSentence(paragraphsOf(opening).find((paragraph) => paragraph.includes(" ")));
}

function fromManifest(path: string, text: string): string | undefined {
  try {
    const manifest = objectOf(path.endsWith(".toml") ? parseToml(text) : parseJsonc(text).value);
    const holders = [manifest, objectOf(manifest.project), objectOf(objectOf(manifest.tool).poetry)];
    return firstSentence(holders.map(({ description }) => stringOf(description)).find(Boolean));
  } catch (error) {
    // The graph reports a broken manifest.
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

/** A comment that is about the whole file, and not about its first declaration. */
function fromComment(path: string, whole: string): string | undefined {
  const text = whole.slice(0, HEAD).replaceAll("\r\n", "\n");
  if (path.endsWith(".py")) return firstSentence(/^(?:[ \t]*(?:#.*)?\n)*[ \t]*r?("""|''')([^]*?)\1/.exec(text)?.[2]);
  if (path.endsWith(".go")) {
    const lines = /^(?:\/\/ ?|\/\*\s*)(?:Package|Command) \S+ ([^]*?)(?:\*\/\s*)?^package /m.exec(text)?.[1];
    return firstSentence(lines?.replace(/^\/\/ ?/gm, "").replace(/^is /, ""));
  }
  const [, comment, after] = /^(?:#!.*)?\s*\/\*\*([^]*?)\*\/[ \t]*\n(\n|import\b|export \*)?/.exec(text) ?? [];
  const tag = /@(fileoverview|file|packageDocumentation|module(?: \S+$)?)\b/m;
  if (!comment || !(after || tag.test(comment))) return undefined;
  return firstSentence(comment.replace(/^[ \t]*\*/gm, "").replace(tag, ""));
}

/** What the repo itself says a file or folder is for: its package's description, else its README, else a doc comment. */
function summaryOf(path: string, index: GraphIndex, read: (path: string) => string): string | undefined {
  if (index.module(path)) return index.module(path)?.language ? fromComment(path, read(path)) : undefined;
  const files = index.modulesIn(path).map(({ id }) => id).filter((id) => parentOf(id) === path);
  const named = (test: RegExp): string[] => files.filter((id) => test.test(nameOf(id)));
  const readers = [
    ...named(/^(package\.json|pyproject\.toml)$/).map((file) => () => fromManifest(file, read(file))),
    ...named(/^readme(\.(md|markdown|txt))?$/i).map((file) => () => fromReadme(read(file))),
    ...[...named(/^(doc\.go|__init__\.py|(index|mod)\.[mc]?[jt]sx?)$/), ...named(/(?<!_test)\.go$/)]
      .map((file) => () => fromComment(file, read(file))),
  ];
  return readers.values().map((reader) => reader()).find((summary) => summary);
}

/** A one-line summary for each of the paths that has one. */
export function summariesOf(repo: Repo, index: GraphIndex, paths: string[]): [path: string, summary: string][] {
  return paths.filter((path) => path !== ROOT).flatMap((path): [string, string][] => {
    const summary = summaryOf(path, index, (file) => trySource(repo, file) ?? "");
    return summary ? [[path, summary]] : [];
  });
}
