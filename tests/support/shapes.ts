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

const filesNamed = (names, text = () => "export {};\n") => names.map((name, at) => [name, text(at)]);
const NESTED = ["widgets", "navigation-elements", "application-menus", "context-sensitive", "dropdownMenu"];

/** A first screen with a "Rest of app", a folder with a `use*`, and a deep folder of long, similar names. */
export const GROUPED = Object.fromEntries([
  ...range(8).flatMap((area) =>
    filesNamed(
      range(8).map((at) => `app/area${area}/page${at}.ts`),
      (at) => at < 6 ? 'import "../../ui/part0.ts";\nimport "../../hooks/useA.ts";\n' : "export {};\n",
    )
  ),
  ...filesNamed(
    range(20).map((at) => `app/entry${at}.ts`),
    (at) =>
      at < 3 ? 'import "../ui/part1.ts";\n' : at === 3 ? 'import type {} from "../ui/part1.ts";\n' : "export {};\n",
  ),
  ...filesNamed(range(8).map((at) => `ui/part${at}.ts`), () => "export const part = 1;\n"),
  ...filesNamed([..."ABCDE"].map((name) => `hooks/use${name}.ts`), () => 'import "../ui/part0.ts";\n'),
  ...filesNamed(range(20).map((at) => `hooks/h${at}.ts`)),
  ...filesNamed(NESTED.map((_, at) => `${NESTED.slice(0, at + 1).join("/")}/index.ts`)),
  ...filesNamed(
    ["Content", "ContentRadio", "ContentCheckbox", "Link"].map((end) =>
      `${NESTED.join("/")}/DropdownMenuItem${end}.tsx`
    ),
  ),
]);
