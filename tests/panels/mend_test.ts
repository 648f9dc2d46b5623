import { deepEqual, equal, match, ok } from "node:assert/strict";
import { run } from "../support/cli.ts";
import { panelFiles, withSocket } from "../support/explorer.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

Deno.test("Claude mends a panel without sending it again", async (t) => {
  const files = {
    ...SHOP,
    "app/(shop)/[id] page.ts": "// Page is the page.\n\nexport function Page() {\n  return 1;\n}\n",
  };
  await using session = await withSocket({ files });
  const { repo, claude, page } = session;
  const fileIn = (text) => /\.explorer\S+json/.exec(text)[0];
  const textOf = (file) => JSON.parse(repo.read(file)).markdown.join("\n");
  const refusal = async (tool, input) => {
    const { isError, text } = await claude.attempt(tool, input);
    ok(isError, text);
    return text;
  };
  let file;

  await t.step("a range is corrected where its name stands in one place nearby", async () => {
    const pairs = [
      ["[`withTax`](core/tax.ts#L7-L9)", "[`withTax`](core/tax.ts#L5-L7)"],
      ["[`isExempt`](core/tax.ts#L7-L9)", "[`isExempt`](core/tax.ts#L7-L9)"],
      ["[the `isExempt` rule](core/tax.ts#L9-L14)", "[the `isExempt` rule](core/tax.ts#L9-L11)"],
      ['[`"book"`](core/tax.ts#L2-L4)', '[`"book"`](core/tax.ts#L10)'],
      ["[`Page`](<app/(shop)/[id] page.ts#L4-L5>)", "[`Page`](<app/(shop)/[id]%20page.ts#L3-L5>)"],
    ];
    const markdown = pairs.map(([given]) => given).join("\n");
    const saved = await claude.call("write_panel", { subject: "app", title: "App", markdown });
    deepEqual(textOf(fileIn(saved)).split("\n"), pairs.map(([, corrected]) => corrected));
    repo.remove(fileIn(saved));
  });

  await t.step("a refused draft takes edits, and still answers its question", async () => {
    const question_id = await page.ask("core/tax.ts", "Explain this");
    const markdown = `${TAX_PANEL.markdown}\n\n[\`RATE\`](core/tax.ts#L1) [gone](.explorer/panels/gone.json)`;
    const first = await refusal("write_panel", { ...TAX_PANEL, markdown, question_id });
    match(first, /`RATE` is at core\/tax.ts#L3, core\/tax.ts#L6[^]*no such note[^]*panel "draft-1"/);
    match(await refusal("mend_panel", { panel: "draft-1", edits: [{ old: "tax.ts", new: "" }] }), /in 2 places/);
    const second = await refusal("mend_panel", { panel: "draft-1", edits: [{ old: "#L1)", new: "#L3)" }] });
    match(second, /saved:\n- .*no such note.*\n.*"draft-2"/);
    const edits = [{ old: " [gone](.explorer/panels/gone.json)", new: "" }];
    file = fileIn(await claude.call("mend_panel", { panel: "draft-2", edits }));
    equal(textOf(file), `${TAX_PANEL.markdown}\n\n[\`RATE\`](core/tax.ts#L3)`);
    await eventually(() => equal(page.question(question_id).state, "answered"));
  });

  await t.step("a saved panel takes edits, and its citations go to where the code is now", async () => {
    repo.write({ "core/tax.ts": `// One.\n${SHOP["core/tax.ts"].replace("0.2", "0.25")}` });
    await claude.call("mend_panel", { panel: file, edits: [{ old: "(10)", new: "(20)" }] });
    match(textOf(file), /tax.ts#L6-L8[^]*\(20\)[^]*tax.ts#L4\)/);
    deepEqual(panelFiles(repo), [file]);
    match(await claude.call("read_notes"), /\(fresh\)/);
  });

  await t.step("but not to the lines that took the place of deleted ones", async () => {
    const panel = fileIn(
      await claude.call("write_panel", { subject: "app", title: "App", markdown: "[It](app/main.ts#L6)" }),
    );
    repo.write({ "app/main.ts": SHOP["app/main.ts"].replace(/.*"tea".*\n/, "") });
    match(await refusal("mend_panel", { panel }), /app\/main.ts#L6 is gone/);
  });

  await t.step("the ends of its traces and arrows follow a renamed file", async () => {
    repo.write({ "lib/a.ts": "export function a() {\n  b();\n}\nexport function b() {}\n" });
    repo.commit();
    const blocksIn = (path) => [
      { type: "trace", from: `${path}#a`, to: `${path}#b` },
      { type: "diagram", arrows: [{ from: `${path}#a`, to: `${path}#b`, kind: "calls" }] },
    ];
    const content = { subject: "lib", title: "Flow", markdown: "It runs." };
    const backwards = [{ type: "trace", from: "lib/a.ts#b", to: "lib/a.ts#a" }];
    match(await refusal("write_panel", { ...content, blocks: backwards }), /Its trace: No call path is known/);
    const panel = fileIn(await claude.call("write_panel", { ...content, blocks: blocksIn("lib/a.ts") }));
    repo.rename("lib/a.ts", "lib/flow.ts");
    await claude.call("mend_panel", { panel });
    deepEqual(JSON.parse(repo.read(panel)).blocks, blocksIn("lib/flow.ts"));
  });

  await t.step("a link to another note leads to its heading in the export", async () => {
    await claude.call("write_panel", { subject: ".", title: "Shop", markdown: `See [tax](${file}).` });
    const out = `${repo.scratch}/notes.md`;
    equal((await run(repo, ["export", "--out", out])).code, 0);
    match(Deno.readTextFileSync(out), /See \[tax\]\(#sales-tax\)/);
  });
});
