import { deepEqual, rejects } from "node:assert/strict";
import { repoOf } from "../graph/support.ts";
import { explore, places } from "./support.ts";

const RUN = "export function run() {}";
const calling = (specifier) => `import { run } from "${specifier}"; run();`;

Deno.test("the compiler follows each file's own resolution", async (t) => {
  using project = explore(repoOf({
    "conditions/package.json": { imports: { "#impl": { import: "./one.mjs", require: "./two.cjs" } } },
    "conditions/one.mjs": RUN,
    "conditions/two.cjs": "exports.run = function () {};",
    "conditions/a.mjs": calling("#impl"),
    "conditions/b.cjs": 'const { run } = require("#impl"); run();',
    "conditions/both.js": 'import { run } from "#impl"; run();\nconst other = require("#impl"); other.run();',
    "configs/tsconfig.json": {
      files: [],
      references: ["a", "b", "c"].map((one) => ({ path: `tsconfig.${one}.json` })),
    },
    "configs/tsconfig.a.json": { include: ["a.ts"], compilerOptions: { paths: { impl: ["./one.ts"] } } },
    "configs/tsconfig.b.json": { include: ["b.ts"], compilerOptions: { paths: { impl: ["./two.ts"] } } },
    "configs/tsconfig.c.json": { include: ["c.ts"] },
    "configs/one.ts": RUN,
    "configs/two.ts": RUN,
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`configs/${name}.ts`, calling("impl")])),
    "auth.ts": "class Auth {\n  require(role: string) {}\n}\nexport function main(auth: Auth) {\n" +
      '  auth.require("./sum");\n}\nconst admin = new Auth().require("admin");',
    "sum.ts": "export function total() {}\nexport function mean() {}\nexport interface Row { mean: number }",
    "cart.ts": 'import { Row } from "./sum";\nexport class Cart { row?: Row; get total() { return 0; } }',
  }));
  const { symbols } = project;
  const callers = async (symbol) => places((await symbols.callers(symbol)).sites);

  await t.step("one specifier under two conditions", async () => {
    deepEqual(await callers("conditions/one.mjs#run"), ["conditions/a.mjs:1", "conditions/both.js:1"]);
    deepEqual(await callers("conditions/two.cjs#run"), ["conditions/b.cjs:1", "conditions/both.js:2"]);
  });

  await t.step("one specifier under several tsconfigs, one of which means a package", async () => {
    deepEqual(await callers("configs/one.ts#run"), ["configs/a.ts:1"]);
    deepEqual(await callers("configs/two.ts#run"), ["configs/b.ts:1"]);
  });

  await t.step("a method named require is a method", async () => {
    deepEqual((await symbols.callees("auth.ts#main")).sites.map(({ target }) => target.name), ["Auth.require"]);
    deepEqual((await symbols.outline("auth.ts")).symbols.at(-1).name, "admin");
  });

  await t.step("a bare name does not pick one of several declarations", async () => {
    await rejects(symbols.callers("total"), /sum.ts#total[^]*cart.ts#Cart.total/);
    deepEqual((await symbols.find("mean")).name, "mean");
  });

  await t.step("why knows an erased import for type-only", async () => {
    deepEqual((await symbols.why("cart.ts", "sum.ts")).imports.map(({ typeOnly }) => typeOnly), [true]);
  });
});

Deno.test("packages that are installed or replaced are seen without a restart", async () => {
  using project = explore(
    repoOf({
      "package.json": { dependencies: { "@kit/box": "1" } },
      ".gitignore": "node_modules",
      "lib.ts": "export class Cart { add() {} }",
      "use.ts": 'import { wrap } from "@kit/box"; import { Cart } from "./lib"; wrap(new Cart()).add();',
    }),
    { watch: true },
  );
  const callers = async () => places((await project.symbols.callers("Cart.add")).sites);
  const install = (version, types) =>
    project.repo.write({
      "node_modules/@kit/box/package.json": JSON.stringify({ version }),
      "node_modules/@kit/box/index.d.ts": types,
    });
  deepEqual(await callers(), []);
  install("1.0.0", "export function wrap<T>(value: T): T;");
  deepEqual(await callers(), ["use.ts:1"]);
  install("1.1.0", "export function wrap(value: unknown): { add(): number };");
  deepEqual(await callers(), []);
});
