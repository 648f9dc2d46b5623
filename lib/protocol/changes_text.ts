import { type Base, type Changes, LAST_LOOK, type Topic } from "./changes.ts";
import { nameOf } from "./paths.ts";

/** A base, for the middle of a sentence. */
export function baseLabel({ name, commit }: Base): string {
  if (name === LAST_LOOK) return "the last look";
  if (!commit) return "an empty repo, as there is no commit yet";
  return commit.startsWith(name) ? commit.slice(0, 7) : `${name} (${commit.slice(0, 7)})`;
}

/** What a comment is about, in a few words. */
export function topicLabel({ finding, ranges: [{ file, start, end = start }] }: Topic): string {
  return finding?.replaceAll("`", "") ?? `${nameOf(file)}${start ? `:${start}` : ""}${end !== start ? `–${end}` : ""}`;
}

/** What was looked at, so that silence can be told from not having looked. */
export function checkedText({ checked, findings }: Changes): string {
  const list = new Intl.ListFormat("en-GB").format(checked);
  return `${findings.length === 0 ? "Nothing to report. " : ""}Checked ${list}.`;
}

/** A finding's text in pieces, of which every second one is a name. A compiler's message has none marked. */
export function piecesOf({ kind, text }: Changes["findings"][number]): string[] {
  return kind === "break" || kind === "problem" ? [text] : text.split("`");
}
