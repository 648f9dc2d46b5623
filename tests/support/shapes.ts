const range = (length) => Array.from({ length }, (_, at) => at);

function module(at, imported) {
  const imports = imported.map((path, place) =>
    `import { f${/\d+(?=\.ts)/.exec(path)} as i${place} } from "${path}";\n`
  );
  return `${imports.join("")}\nexport function f${at}() {\n${
    imported.map((_, place) => `  i${place}();\n`).join("")
  }}\n`;
}

/** Repos of the shapes that defeat a plain layout. */
export const SHAPES = {
  /** Nine packages, each resting on all before it, the first of which imports the last. */
  monorepo: Object.fromEntries(
    range(9).flatMap((p) => [
      [`packages/p${p}/package.json`, `{ "name": "p${p}" }`],
      ...range(12).map((m) => [
        `packages/p${p}/src/m${m}.ts`,
        module(m, [
          ...m > 0 ? [`./m${m >> 1}.ts`] : [],
          ...p > 0 ? [`../../p${m % 2 ? p - 1 : m % p}/src/m0.ts`] : m === 11 ? ["../../p8/src/m0.ts"] : [],
        ]),
      ]),
    ]),
  ),
  /** 300 files in one folder, behind a barrel. */
  flat: Object.fromEntries([
    ["src/index.ts", range(300).map((m) => `export * from "./m${m}.ts";\n`).join("")],
    ...range(300).map((
      m,
    ) => [
      `src/m${m}.ts`,
      module(m, m === 0 ? [] : [...new Set([m >> 1, m % 7 % m, Math.floor(m / 3)])].map((n) => `./m${n}.ts`)),
    ]),
  ]),
};
