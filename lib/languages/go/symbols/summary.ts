import type { Summary } from "../../language.ts";
import type { Source } from "../types/program.ts";
import { usedFiles } from "../types/used_files.ts";
import type { GoCode } from "./code.ts";
import { fullName } from "./outline.ts";

/** Each top-level name counts as an export, since the package's other files can use it. */
export async function summaryOf(file: Source, code: GoCode): Promise<Summary> {
  const symbols = code.symbolsIn(file);
  const names = [...symbols].filter(([{ container }]) => container === "").map(([, { name }]) => name);
  const [used, lines] = [usedFiles(code.checker, file), await code.linesOf(file.path)];
  const imports = code.workspace.importsOf(file.path).flatMap(({ specifier, target, line = 1 }) => {
    if (target.type !== "file") return [];
    const uses = [...new Set(used.get(target.path)?.declared.values().map(fullName))];
    return { specifier, ...lines.placeOfLine(line), typeOnly: false, uses, reexports: [] };
  });
  const usedHere = file.syntax.terms.flatMap((term) => term[0] === "name" ? term[1] : []);
  return {
    symbols: [...symbols.values()],
    exports: new Map(names.map((name) => [name, name])),
    imports,
    usedImplicitly: [...usedHere, ...names.filter((name) => /^(main|init)(~|$)/.test(name))],
  };
}
