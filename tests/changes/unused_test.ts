import { deepEqual, ok } from "node:assert/strict";
import fc from "fast-check";
import { committed, compare, explorerOf } from "./support.ts";

const NAMES = ["one", "two", "three"];
const MODULES = 5;

/** A statement of a module, which may name any later one. */
function statement(module) {
  const [name, other] = [fc.constantFrom(...NAMES), fc.constantFrom(...NAMES)];
  const from = fc.integer({ min: module + 1, max: MODULES }).map((target) => `"./m${target}"`);
  return fc.tuple(name, other, from).chain(([name, other, from]) =>
    fc.constantFrom(
      `export function ${name}() {}`,
      `export function ${name}() {}`,
      `export default function () {}`,
      `import { ${name} as local${name} } from ${from};\nlocal${name}();`,
      `import fallback${name} from ${from};\nfallback${name}();`,
      `import * as all${name} from ${from};\nall${name}.${other}();`,
      `import { ${name} as passed${other} } from ${from};\nexport { passed${other} as ${other} };`,
      `export { ${name} as ${other} } from ${from};`,
      `export { default as ${name} } from ${from};`,
      `export * from ${from};`,
    )
  );
}

/** A module's text before and after an edit. */
function versions(module) {
  const lines = fc.uniqueArray(fc.tuple(statement(module), fc.integer({ min: 0, max: 9 })), {
    minLength: 3,
    maxLength: 6,
    // No name is exported twice.
    selector: ([text]) => /export (?:function |\{ \w+ as )?(\w+)/.exec(text)?.[1] ?? text,
  });
  return lines.map((all) => [0, 1].map((side) => all.filter(([, lot]) => lot !== side).map(([text]) => `${text}\n`)));
}

async function deadIn(repo) {
  using explorer = explorerOf(repo);
  const { files, exports } = await explorer.symbols.unused();
  return {
    files: new Set(files.map(({ file }) => file)),
    exports: new Set(exports.filter(({ usedInFile }) => !usedInFile).map(({ file, name }) => `${file}#${name}`)),
  };
}

Deno.test("the exports that a change leaves unused are those that whole searches of both sides differ in", async () => {
  const folders = fc.sample(fc.tuple(...Array.from({ length: MODULES }, (_, at) => versions(at))), {
    numRuns: 60,
    seed: 7,
  });
  const filesOf = (side) =>
    Object.fromEntries(folders.flatMap((modules, folder) => [
      ...modules.map((sides, at) => [`src/f${folder}/m${at}.ts`, sides[side].join("")]),
      [`src/f${folder}/m${MODULES}.ts`, NAMES.map((name) => `export function ${name}() {}\n`).join("")],
    ]));
  using repo = committed({
    "package.json": '{"private": true, "main": "src/main.ts"}',
    "src/main.ts": folders.map((_, folder) => `import { one as a${folder} } from "./f${folder}/m0";\n`).join(""),
    ...filesOf(0),
  });
  const before = await deadIn(repo);
  repo.write(filesOf(1));
  const now = await deadIn(repo);
  const expected = [...now.exports.difference(before.exports)].filter((id) => !before.files.has(id.split("#")[0]));
  const { unused } = await compare(repo, "HEAD", "findings");
  ok(expected.length > 20);
  const found = new Set(unused.filter(({ file }) => !now.files.has(file)).map(({ file, name }) => `${file}#${name}`));
  deepEqual([[...found.difference(new Set(expected))], expected.filter((id) => !found.has(id))], [[], []]);
});
