import type { Place } from "../../../protocol/system.ts";
import { mainFileOf } from "../entry_points.ts";
import { nameIn } from "../syntax/file.ts";
import type { Source } from "../types/program.ts";
import type { GoCode } from "./code.ts";

/** Where the name at a position is declared, unless it is a local variable. A package's name leads to its main file. */
export function definitionAt(file: Source, position: number, code: GoCode): Place | undefined {
  const covers = (start: number, name = ""): boolean => start <= position && position < start + name.length;
  const [mention] = code.mentionsIn(file, ([term, start]) => covers(start, nameIn(file.terms[term])));
  if (mention?.meaning.mode === "package") {
    const main = mainFileOf(mention.meaning.imported?.scope?.files ?? []);
    return main && !main.isOutside ? { file: main.path, line: 1 } : undefined;
  }
  const declared = mention ? mention.meaning.declared[0] : file.declared.find((one) => covers(one.position, one.name));
  return declared && !declared.file.isOutside ? { file: declared.file.path, line: declared.line } : undefined;
}
