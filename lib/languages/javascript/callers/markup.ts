import type { Site, SiteKind } from "../../../protocol/symbols.ts";
import { Lines, wordPositions } from "../../../text/lines.ts";
import { overlap } from "./meanings.ts";
import type { ValueFlow } from "./value_flow.ts";
import type { Script } from "../compiler/names.ts";

const hasUnparsedMarkup = ({ markupFailure }: Script): boolean => markupFailure !== undefined;

function kindAt(text: string, start: number, end: number): SiteKind | undefined {
  if (text.endsWith("</", start)) return undefined;
  return text[start - 1] === "<" ? "jsx" : /^(\?\.)?\(/.test(text.slice(end, end + 3)) ? "call" : "reference";
}

/**
 * Markup that cannot be parsed, such as Pug, is searched as text. These are the places in it that spell a name of the
 * traced value: any, if the file's script has that name for it, and otherwise those that look like calls.
 */
export async function markupSites({ compilation, holders, meanings, mentions }: ValueFlow): Promise<Site[]> {
  const sites = new Map<string, Site>();
  const components = compilation.filesThat(hasUnparsedMarkup);
  for (const { word, keys, files = components, access } of holders) {
    for (const file of access.depth === 0 ? files : []) {
      const { text = "", code, markupFailure } = compilation.scripts.get(file) ?? {};
      const positions = markupFailure ? wordPositions(text, word).filter((at) => !code?.text.startsWith(word, at)) : [];
      if (positions.length === 0) continue;
      const inScript = await mentions.of(word, [file]);
      const lines = new Lines(text);
      const declared = await Promise.all(inScript.map(({ node }) => meanings.declared(node)));
      const isBound = declared.some((meaning) => overlap(meaning.keys, keys));
      for (const at of positions) {
        const kind = kindAt(text, at, at + word.length);
        const isOthers = !isBound && (kind === "reference" || (inScript.length > 0 && text[at - 1] !== "."));
        if (kind && !isOthers) sites.set(`${at} ${file}`, { file, kind, ...lines.place(at) });
      }
    }
  }
  return [...sites.values()];
}
