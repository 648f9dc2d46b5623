import type { Place } from "../../protocol/system.ts";
import type { Compilation } from "./compiler/compilation.ts";
import { Mentions } from "./callers/mentions.ts";
import { isName, nameNodeOf, nodesAt } from "./syntax/nodes.ts";

/** Where the name or the import path at a position leads. */
export async function definitionOf(
  file: string,
  position: number,
  compilation: Compilation,
): Promise<Place | undefined> {
  if (position >= (compilation.scripts.get(file)?.generated?.offset ?? Infinity)) return undefined;
  const name = nodesAt((await compilation.parsed(file)).source, [position]).findLast(isName);
  if (!name || name.getStart() > position) return undefined;
  const imported = name.getText() === name.text ? undefined : compilation.resolve(file, name.text);
  if (imported) return { file: imported, line: 1 };
  const { symbol } = await Mentions.in(compilation).meanings.read(name);
  const [home] = await compilation.locate(symbol?.declarations ?? []);
  return home &&
    { file: home.parsed.file, line: home.parsed.lines.numberAt((nameNodeOf(home.node) ?? home.node).getStart()) };
}
