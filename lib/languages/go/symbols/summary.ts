import { Lines } from "../../../text/lines.ts";
import type { Import, Summary } from "../../language.ts";
import type { Source } from "../types/program.ts";
import { symbolsOf } from "./outline.ts";

/** Each top-level name counts as an export, since the package's other files can use it. */
export function summaryOf(file: Source, text: string, links: Import[], usedNames: string[][]): Summary {
  const [symbols, lines] = [symbolsOf(file), new Lines(text)];
  const names = [...symbols].filter(([{ container }]) => container === "").map(([, { name }]) => name);
  const imports = links.flatMap(({ specifier, target, line = 1 }, at) => {
    if (target.type !== "file") return [];
    const uses = [...new Set(usedNames[at])];
    return { specifier, ...lines.placeOfLine(line), typeOnly: false, uses, reexports: [] };
  });
  const usedHere = new Set(file.terms.map((term) => term[0] === "name" && term[1]));
  return {
    symbols: [...symbols.values()],
    exports: new Map(names.map((name) => [name, name])),
    imports,
    usedImplicitly: names.filter((name) => usedHere.has(name) || /^(main|init)(~|$)/.test(name)),
  };
}
