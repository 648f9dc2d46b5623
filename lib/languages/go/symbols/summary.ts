import { Lines } from "../../../text/lines.ts";
import type { Import, Summary } from "../../language.ts";
import { Checker } from "../types/checker.ts";
import type { Source } from "../types/program.ts";
import { usedFiles } from "../types/used_files.ts";
import { fullName, symbolsOf } from "./outline.ts";

/** Each top-level name counts as an export, since the package's other files can use it. */
export function summaryOf(file: Source, text: string, links: Import[]): Summary {
  const [symbols, used, lines] = [symbolsOf(file), usedFiles(new Checker(), file), new Lines(text)];
  const names = [...symbols].filter(([{ container }]) => container === "").map(([, { name }]) => name);
  const imports = links.flatMap(({ specifier, target, line = 1 }) => {
    if (target.type !== "file") return [];
    const uses = [...new Set(used.get(target.path)?.declared.values().map(fullName))];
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
