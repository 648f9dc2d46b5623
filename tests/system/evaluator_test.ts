import { deepStrictEqual, ok } from "node:assert/strict";
import { posix } from "node:path";
import fc from "fast-check";
import { Evaluator } from "../../lib/languages/evaluator/evaluator.ts";
import { entriesOf } from "../../lib/languages/evaluator/members.ts";
import { configIn } from "../../lib/languages/javascript/evaluator/config.ts";
import { ScriptDialect } from "../../lib/languages/javascript/evaluator/dialect.ts";
import { lower } from "../../lib/languages/javascript/evaluator/lower.ts";

function plain(value) {
  if (value.type === "text") return value.parts.map((part) => typeof part === "string" ? part : "?").join("");
  if (value.type === "list") return value.items.map(plain);
  if (value.type === "oneOf") return { oneOf: value.options.map(plain) };
  if (value.type === "object") return Object.fromEntries(entriesOf(value).map(([key, one]) => [key, plain(one)]));
  return value.type === "constant" ? value.value : value.type === "regex" ? `/${value.source}/` : "?";
}

function evaluate(files) {
  const dialect = new ScriptDialect({
    cwd: "web",
    program: (file) => lower(file, files[file]),
    resolve: (specifier, from) => [`${posix.join(posix.dirname(from), specifier)}.ts`].find((file) => file in files),
  });
  return configIn("web/config.ts", new Evaluator(dialect));
}

const CONFIG = `
import path from "node:path";
import { fileURLToPath } from "url";
import { defineConfig } from "vite";
import { shared, NAMES } from "./shared";
const here = (folder: string) => path.resolve(__dirname, folder);
export default defineConfig(({ mode }) => {
  const alias = { ...shared, "@": here("src"), lib: fileURLToPath(new URL("../my lib", import.meta.url)) };
  for (const name of NAMES) alias[\`#\${name}\`] = path.join(process.cwd(), name);
  let base = process.env.BASE ?? "/app";
  if (mode === "test") base += "/test";
  return { alias, base, list: [{ find: /^~/ }, ...NAMES.map((name) => name.toUpperCase())], other: \`a\${Date.now()}\` };
});`;

Deno.test("a config is folded across files, and what it cannot know stays unknown", () => {
  const shared = `exports.NAMES = ["a", "b"]; module.exports.shared = { ui: require("path").resolve("ui") };`;
  deepStrictEqual(plain(evaluate({ "web/config.ts": CONFIG, "web/shared.ts": shared })), {
    alias: { ui: "/repo/web/ui", "@": "/repo/web/src", lib: "/repo/my lib", "#a": "/repo/web/a", "#b": "/repo/web/b" },
    base: { oneOf: ["/app/test", "/app"] },
    list: [{ find: "/^~/" }, "A", "B"],
    other: "a?",
  });
});

Deno.test("code that would never end, or would fill the memory, is evaluated all the same", () => {
  const doubling = (seed, twice) =>
    `const v0 = ${seed};` + Array.from({ length: 60 }, (_, at) => `const v${at + 1} = ${twice(`v${at}`)};`).join("");
  for (
    const code of [
      "const f = (n) => f(n) + f(n); const v60 = f(1);",
      "while (true) {} const v60 = v60;",
      "class A extends A { a = new A().a; constructor() { new A(); } } const v60 = new A().a;",
      doubling('"ab"', (v) => `${v} + ${v}`),
      doubling("[1]", (v) => `[...${v}, ...${v}]`),
      doubling("[1]", (v) => `${v}.concat(${v})`),
      doubling("[1, 2]", (v) => `${v}.flatMap(() => ${v})`),
      doubling("() => 1", (v) => `() => [${v}(), ${v}(), ${v}(), ${v}()]`) + "v60();",
      `const v60 = "${"a".repeat(60)}!".replace(/(a|a)+$/, "");`,
      `const v60 = ${"[".repeat(20000)}${"]".repeat(20000)};`,
    ]
  ) ok(evaluate({ "web/config.ts": `${code} export default v60;` }).type);
});

Deno.test("a cut or mangled config never throws", () => {
  const position = fc.nat(CONFIG.length);
  fc.assert(
    fc.property(position, position, position, (from, to, cut) => {
      const text = CONFIG.slice(0, cut) + CONFIG.slice(from, to) + CONFIG.slice(Math.max(cut, to));
      ok(evaluate({ "web/config.ts": text, "web/shared.ts": CONFIG.slice(0, cut) }).type);
    }),
    { seed: 17, numRuns: 300 },
  );
});
