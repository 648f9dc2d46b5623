import { deepEqual, equal, match, notEqual, rejects } from "node:assert/strict";
import { exploreFiles } from "./support.ts";

const SHOP = `import { memo } from "react";
export * from "./tax";
export { rate as vat } from "./tax";
export interface Cart { total(): number; size: number }
export function price(id: string): number;
export function price(id: unknown) {
  const round = (value: number) => value;
  const plain = 1;
  run({ done() {} });
  return round(plain);
}
export class Shop {
  constructor(private cart: Cart) {}
  static open() {}
  open = () => {};
  get name() { return ""; }
  set name(value) {}
  #close() {}
}
const View = memo(() => null);
export const routes = { admin: { list() {} }, size: 1 };
enum Mode { On }
type Id = string;
export default View;
`;

Deno.test("outline, search and naming", async ({ step }) => {
  using explorer = exploreFiles({
    "shop.ts": SHOP,
    "tax.ts": "export const rate = 1;\nexport function applyDiscount() {}\nexport function open() {}",
    "index.ts": `export { Shop as Store } from "./shop";`,
    "old.js":
      `const dep = require("./tax");\nexports.a = function () {};\nfunction Q() {}\nQ.prototype.push = function () {};`,
    "shop.test.ts": "export function applyDiscountTest() {}",
    "notes.md": "# Notes",
    "odd.ts": `export function L2() {}\nexport const keys = { " ": () => {}, "a, b -> c"() {} };`,
  });
  const { symbols } = explorer;
  const rows = ({ symbols }) =>
    symbols.map(({ kind, name, line, endLine, exported }) =>
      `${exported ? "+" : "-"} ${kind} ${name} ${line}-${endLine}`
    );

  await step("an outline has each symbol once, in source order", async () => {
    const outline = await symbols.outline("shop.ts");
    deepEqual(rows(outline), [
      "+ interface Cart 4-4",
      "+ method Cart.total 4-4",
      "+ property Cart.size 4-4",
      "+ function price 5-11",
      "- function price.round 7-7",
      "+ class Shop 12-19",
      "+ method Shop.constructor 13-13",
      "- property Shop.cart 13-13",
      "+ method Shop.open 14-14",
      "+ method Shop.open~2 15-15",
      "+ property Shop.name 16-17",
      "- method Shop.#close 18-18",
      "+ function View 20-20",
      "+ variable routes 21-21",
      "+ method routes.admin.list 21-21",
      "- enum Mode 22-22",
      "- property Mode.On 22-22",
      "- type Id 23-23",
    ]);
    deepEqual(outline.reexports, [{ name: "*", from: "tax.ts", line: 2 }, { name: "vat", from: "tax.ts", line: 3 }]);
    deepEqual(rows(await symbols.outline("old.js")), ["+ function a 2-2", "- function Q 3-3", "- method Q.push 4-4"]);
  });

  await step("a symbol is found by any name that leads to it", async () => {
    const spellings = {
      "./shop.ts#price": "shop.ts#price",
      "shop.ts#round": "shop.ts#price.round",
      "shop.ts#default": "shop.ts#View",
      "shop.ts#vat": "tax.ts#rate",
      "shop.ts#applyDiscount": "tax.ts#applyDiscount",
      "index.ts#Store.open": "shop.ts#Shop.open",
      "shop.ts#Shop.#close": "shop.ts#Shop.#close",
      "Shop.#close": "shop.ts#Shop.#close",
      "odd.ts#L2": "odd.ts#L2",
      "odd.ts#keys. ": "odd.ts#keys. ",
      "odd.ts#keys.a, b -> c": "odd.ts#keys.a, b -> c",
      "Q.prototype.push": "old.js#Q.push",
      "applyDiscount()": "tax.ts#applyDiscount",
    };
    for (const [typed, id] of Object.entries(spellings)) {
      const { file, name } = await symbols.find(typed);
      equal(`${file}#${name}`, id);
    }
  });

  await step("several matches are listed, and near names suggested", async () => {
    await rejects(
      symbols.find("open"),
      /matches 3 symbols[^]*shop.ts#Shop.open [^]*shop.ts#Shop.open~2[^]*tax.ts#open/,
    );
    await rejects(symbols.find("applyDiscuont"), /Did you mean:\n {2}tax.ts#applyDiscount/);
    await rejects(symbols.find("shop.ts#prcie"), /Did you mean:\n {2}shop.ts#price/);
    await rejects(symbols.find("src/shop.ts#price"), /did you mean shop.ts/);
    await rejects(symbols.find("shop.ts"), /is a file: name one of its symbols/);
    await rejects(symbols.outline("notes.md"), /it is not code/);
    for (const typed of ["", "#", "(", "*", "a -> b", "shop.ts#", "x".repeat(5000)]) {
      await rejects(symbols.find(typed), /^Error: Cannot find|is a file/);
    }
  });

  await step("search ranks exact names first and tests last", async () => {
    const names = async (query) => (await symbols.search(query, 3)).map(({ name }) => name);
    deepEqual(await names("discount"), ["applyDiscount", "applyDiscountTest"]);
    equal((await names("shop"))[0], "Shop");
    equal((await names("app disc"))[0], "applyDiscount");
    deepEqual(await names("[("), []);
  });

  await step("prints tell signature from body, and ignore layout", async () => {
    const print = async (text, name = "f") => (await symbols.exportsOf("x.ts", text)).find((one) => one.name === name);
    const base = await print(`export function f(a: string) { return "x" + -a; }`);
    deepEqual(await print(`/** Doc. */ export function f(\na: string,\n) {\n// Why.\nreturn 'x' + -a\n}`), base);
    const body = await print(`export function f(a: string) { return "x" + +a; }`);
    deepEqual([body.signature === base.signature, body.body === base.body], [true, false]);
    notEqual((await print(`export function f(a?: string) { return "x" + -a; }`)).signature, base.signature);
    const [before, after] = ["1", "2"].map((value) => `export class C { m() { return ${value}; } private p() {} }`);
    deepEqual(await print(before, "C"), await print(after, "C"));
    notEqual((await print(before, "C.m")).body, (await print(after, "C.m")).body);
    match(JSON.stringify(await symbols.exportsOf("A.vue", "<script>export const a = 1</script>")), /"name":"a"/);
  });
});
