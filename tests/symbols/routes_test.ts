import { deepEqual, equal } from "node:assert/strict";
import { ROUTES } from "./routes.ts";
import { exploreFiles } from "./support.ts";

function marks(files) {
  return files.flatMap(([file, text]) =>
    text.split("\n").flatMap((line, at) =>
      line.split("//= ")[1]?.split(" ").map((kind) => `${file}:${at + 1} ${kind}`) ?? []
    )
  );
}

Deno.test("every route to a symbol is found, and nothing else", async ({ step }) => {
  const routes = Object.entries(ROUTES).map(([title, [symbol, files]], at) => ({
    title,
    symbol: `r${at}/${symbol}`,
    files: Object.entries(files).map(([file, text]) => [`r${at}/${file}`, text]),
  }));
  using explorer = exploreFiles(Object.fromEntries(routes.flatMap(({ files }) => files)));
  for (const { title, symbol, files } of routes) {
    await step(title, async () => {
      const { sites, unresolved } = await explorer.symbols.callers(symbol);
      const found = [...sites, ...unresolved.map((site) => ({ ...site, kind: "maybe" }))];
      deepEqual(found.map(({ file, line, kind }) => `${file}:${line} ${kind}`).sort(), marks(files).sort());
      for (const { file, enclosing } of found.filter(({ enclosing }) => enclosing)) {
        equal((await explorer.symbols.callers(`${file}#${enclosing}`)).symbol.name, enclosing);
      }
    });
  }
});
