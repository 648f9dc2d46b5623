import { deepEqual } from "node:assert/strict";
import { exploreFiles } from "./support.ts";

/**
 * Each shape is the symbol to ask about, with a folder of files or the text of `main`. A comment marks every line that
 * the answer must have: `call`, `new` and `reference` for sites, and `unresolved`. No other line may be in it.
 */
export async function checkShapes(t, all, main) {
  const shapes = Object.entries(all).map(([name, [symbol, code]], at) => ({
    name,
    symbol: `s${at}/${symbol.includes("#") ? symbol : `${main}#${symbol}`}`,
    folder: `s${at}/`,
    files: Object.entries(typeof code === "string" ? { [main]: code } : code)
      .map(([path, text]) => [`s${at}/${path}`, text]),
  }));
  using explorer = exploreFiles(Object.fromEntries(shapes.flatMap(({ files }) => files)));
  for (const { name, symbol, folder, files } of shapes) {
    await t.step(name, async () => {
      const marked = files.flatMap(([path, text]) =>
        text.split("\n").flatMap((line, at) =>
          /(?:#|\/\/) ([a-z ]+)$/.exec(line)?.[1].split(" ").map((mark) => `${path}:${at + 1} ${mark}`) ?? []
        )
      );
      const { sites, unresolved } = await explorer.symbols.callers(symbol);
      const found = [
        ...sites,
        ...unresolved.filter(({ file }) => file.startsWith(folder)).map((site) => ({ ...site, kind: "unresolved" })),
      ];
      deepEqual(found.map(({ file, line, kind }) => `${file}:${line} ${kind}`).sort(), marked.sort());
    });
  }
}
