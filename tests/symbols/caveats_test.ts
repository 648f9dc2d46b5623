import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { impactText } from "../../lib/reports/impact.ts";
import { outlineText } from "../../lib/reports/outline.ts";
import { whyText } from "../../lib/reports/why.ts";
import { openPanels } from "../panels/support.ts";

Deno.test("an answer says what it could not see, and only that", async (t) => {
  using project = openPanels({
    "ruby/a.rb": 'require_relative "b"\nship()\n',
    "ruby/b.rb": "def ship\nend\n",
    "rust/a.rs": "mod b;\n",
    "rust/b.rs": "",
    "web/lib.ts": "export function run() {}\nexport class Cart { add() {} }\n",
    "web/use.ts": 'import { run } from "./lib";\nrun();\n',
    "web/untyped.js": "export function fill(cart) { cart.add(); }\n",
    "web/aliased.ts": 'import "~/web/far";\n',
    "web/far.ts": "",
    "web/broken.ts": "export function one( {\nexport function two() {}\n",
    "web/documented.js": "/** @param {Array.<Cart>=} [a] {{ */\nexport function log(a) {}\n",
    "web/vendor.js": `export function pack(a){${"a.drop();".repeat(20_000)}}\n`,
    "web/bin.ts": "export class Bin { drop() {} }\nexport default function empty() {}\n",
    "web/barrel.ts": 'import clear from "./bin";\nexport { clear };\n',
    "web/outer.ts": 'import { clear } from "./barrel";\nexport * from "./barrel";\nclear();\n',
    "web/whole.ts": 'import * as all from "./outer";\nconsole.log(Object.values(all));\n',
    "web/theme.css": "",
    "web/deploy.sh": "",
  });
  const { symbols } = project.explorer;

  await t.step("in a language that is not read, nothing is said to be unused or independent", async () => {
    for (const [from, to] of [["ruby/a.rb", "ruby/b.rb"], ["rust/a.rs", "rust/b.rs"]]) {
      const [impact, why] = [await symbols.impact(to), await symbols.why(from, to)];
      deepEqual(impact.caveats, [`The users of ${to} are unknown, as that language is not read.`]);
      deepEqual(why.caveats, [`The imports of ${from} are unknown, as that language is not read.`]);
      match(impactText(impact, 1), /No users are known[^]*are unknown/);
      match(whyText(why, 1), /^No import is known[^]*are unknown/);
    }
    await rejects(symbols.callers("ruby/b.rb#ship"), /that language is not read/);
    await rejects(symbols.callers("ship"), /stands in ruby\/a.rb, ruby\/b.rb, whose language is not read/);
  });

  await t.step("such files are no caveat for a language that is read", async () => {
    deepEqual((await symbols.callers("run")).caveats, []);
    deepEqual((await symbols.impact("web/lib.ts")).caveats, []);
    const why = await symbols.why("web/lib.ts", "web/use.ts");
    deepEqual(why.caveats, []);
    match(whyText(why), /does not depend on/);
    deepEqual((await symbols.why("web", "web/lib.ts")).caveats, []);
  });

  await t.step("a file that is no code may be named by its path", async () => {
    match((await symbols.impact("web/theme.css")).caveats.join(), /Only imports are followed/);
    match((await symbols.why("web/theme.css", "web/lib.ts")).caveats.join(), /Only code is read/);
  });

  await t.step("an import that leads nowhere may be the missing link", async () => {
    match((await symbols.why("web/aliased.ts", "web/far.ts")).caveats.join(), /could not be resolved.*web\/aliased.ts/);
    deepEqual((await symbols.why("web/use.ts", "web/far.ts")).caveats, []);
  });

  await t.step("a bundle that cannot name a symbol is told of, not searched", async () => {
    const { unresolved, caveats } = await symbols.callers("Bin.drop");
    deepEqual(unresolved, []);
    deepEqual(caveats, ["Not searched, as minified code that does not import it: web/vendor.js."]);
  });

  await t.step("a module that is used as one object is found behind a barrel that renames", async () => {
    match((await symbols.callers("web/bin.ts#empty")).caveats.join(), /as one object.* in web\/whole.ts/);
  });

  await t.step("an outline tells of a syntax error", async () => {
    match(outlineText("web/broken.ts", await symbols.outline("web/broken.ts")), /syntax error may hide symbols/);
    deepEqual((await symbols.outline("web/lib.ts")).caveats, []);
    deepEqual((await symbols.outline("web/documented.js")).caveats, []);
  });

  await t.step("an arrow that cannot be checked is accepted as unchecked", async () => {
    const write = (arrows) =>
      project.write({ subject: ".", title: "Flow", markdown: "Text.", blocks: [{ type: "diagram", arrows }] });
    await write([
      { from: "ruby/a.rb", to: "ruby/b.rb", kind: "imports" },
      { from: "ruby/a.rb", to: "ruby/b.rb#ship", kind: "calls" },
      { from: "rust/a.rs", to: "web/lib.ts#run", kind: "calls" },
      { from: "web/untyped.js#fill", to: "web/lib.ts#Cart.add", kind: "calls" },
    ]);
    const { panels: [panel] } = await project.checked();
    equal(panel.freshness, "fresh");
    ok(Object.values(panel.arrows).every(({ status }) => status === "unchecked"));
    await rejects(write([{ from: "ruby/a.rb", to: "ruby/c.rb#ship", kind: "calls" }]), /not a file or folder/);
    await rejects(write([{ from: "web/far.ts", to: "web/lib.ts", kind: "imports" }]), /no such import/);
  });
});
