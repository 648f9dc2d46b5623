import { deepEqual } from "node:assert/strict";
import { exploreFiles } from "./support.ts";

Deno.test("callees are the repo's, outside or unresolved", async () => {
  using explorer = exploreFiles({
    "lib.tsx": `import { memo } from "react";
      export function helper() {}
      export class Base { constructor() {} save() {} }
      export interface Store { put(): void }
      function Plain() { return null; }
      export default memo(Plain);
      export const table = { helper, call() {} };
      export function make() { function made() {} return made; }`,
    "old.js": `function legacy() {}\nmodule.exports = { legacy };`,
    "main.tsx": `import Card, { Base, helper as renamed, make, type Store, table } from "./lib";
      import { legacy } from "./old.js";
      import { render } from "outside";
      export class Main extends Base {
        constructor(store: Store, callback: () => void, anything: any) {
          super();
          renamed.call(null);
          table.helper();
          this.save();
          store.put();
          legacy();
          const made = make();
          made();
          [1].map(() => new Base());
          render(<div><Card /></div>);
          callback();
          anything.go();
          table.call();
          (() => import("./lib"))();
        }
      }`,
  });
  const { sites, outside, unresolved } = await explorer.symbols.callees("Main.constructor");
  deepEqual(sites.map(({ line, kind, target }) => `${line} ${kind} ${target.file}#${target.name}`), [
    "6 call lib.tsx#Base",
    "7 call lib.tsx#helper",
    "8 call lib.tsx#helper",
    "9 call lib.tsx#Base.save",
    "10 call lib.tsx#Store.put",
    "11 call old.js#legacy",
    "12 call lib.tsx#make",
    "13 call lib.tsx#make.made",
    "14 new lib.tsx#Base",
    "15 jsx lib.tsx#Plain",
    "18 call lib.tsx#table.call",
  ]);
  deepEqual(outside.map(({ name }) => name), ["[1].map", "render"]);
  deepEqual(unresolved.map(({ name }) => name), ["callback", "anything.go"]);
});
