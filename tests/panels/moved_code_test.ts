import { deepEqual, equal, match } from "node:assert/strict";
import { panelFiles } from "../support/explorer.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";
import { openPanels } from "./support.ts";

const TAX = SHOP["core/tax.ts"];
const WITH_TAX = TAX.split("\n").slice(4, 7).join("\n");
const NOTE = { ...TAX_PANEL, subject: "core" };

Deno.test("a citation follows code to another file, and never to a copy", async (t) => {
  using session = openPanels();
  const { repo, explorer, write, checked } = session;
  async function standing() {
    const { panels: [{ freshness, citations }] } = await checked();
    const [{ status, path, start }] = Object.values(citations);
    return [freshness === "stale" ? "stale" : status, path, start];
  }
  const { id } = await write(NOTE);
  const [file] = panelFiles(repo);
  const moved = { "core/tax.ts": TAX.replace(WITH_TAX, ""), "util/vat.ts": `// VAT.\n${WITH_TAX}\n` };

  await t.step("cut out, replaced by a re-export, or with its file gone", async () => {
    repo.write({ ...moved, "docs/tax.md": WITH_TAX, "core/copy.test.ts": WITH_TAX });
    deepEqual(await standing(), ["moved", "util/vat.ts", 2]);
    repo.write({ "core/tax.ts": TAX.replace(WITH_TAX, 'export { withTax } from "../util/vat.ts";') });
    deepEqual(await standing(), ["moved", "util/vat.ts", 2]);
    repo.remove("core/tax.ts");
    deepEqual(await standing(), ["moved", "util/vat.ts", 2]);
  });

  await t.step("not once it is back, when it was edited in place, or when two files have it", async () => {
    repo.write({ "core/tax.ts": TAX });
    deepEqual(await standing(), ["fresh", "core/tax.ts", 5]);
    repo.write({ "core/tax.ts": TAX.replace("1 + RATE", "2 + RATE") });
    deepEqual(await standing(), ["stale", "core/tax.ts", 5]);
    repo.write({ ...moved, "app/vat.ts": WITH_TAX });
    deepEqual(await standing(), ["stale", "core/tax.ts", undefined]);
    repo.remove("app/vat.ts");
  });

  await t.step("edited on the way, it is stale at its new place until a person confirms it", async () => {
    repo.write({ "util/vat.ts": WITH_TAX.replace("{", "{ // Gross.") });
    deepEqual(await standing(), ["stale", "util/vat.ts", 1]);
    await explorer.panelEditor.confirm(id);
    deepEqual(await standing(), ["moved", "util/vat.ts", 1]);
  });

  await t.step("a panel that does not say whether there was a copy only points there", async () => {
    repo.write({ [file]: repo.read(file).replace(/\s*"alone": true,/, "") });
    deepEqual(await standing(), ["stale", "util/vat.ts", 1]);
  });

  await t.step("a copy that was there from the start is not where deleted code went", async () => {
    repo.write({ ...moved, "core/tax.ts": TAX });
    await write(NOTE);
    repo.write(moved);
    deepEqual(await standing(), ["stale", "core/tax.ts", undefined]);
  });
});

Deno.test("a link without lines goes stale when its name is left only in a comment", async () => {
  const leftovers = {
    "a.ts": ['const url = "http://x/*"; export const total = 1;\n', "/**\n * Was total.\n */\nlet sum; // total\n"],
    "b.py": ['mark = "#"; total = 1\n', 'def sum():\n    """Was\n    total."""\n    pass  # total\n'],
    "d.ts": ["const redirects = `\n/* /index.html 200\n`;\nexport const total = 1;\n", "// total\n"],
    "c.go": ["package c\n\nvar total = 1\n", "package c\n\n// total is gone.\nvar sum = 1\n"],
  };
  const version = (at) => Object.fromEntries(Object.entries(leftovers).map(([file, texts]) => [file, texts[at]]));
  using session = openPanels(version(0));
  const markdown = Object.keys(leftovers).map((file) => `[\`total\`](${file})`).join(" ");
  await session.write({ subject: ".", title: "Totals", markdown });
  session.repo.write(version(1));
  const { panels: [{ faults }] } = await session.checked();
  equal(faults.length, 4);
  for (const fault of faults) match(fault, /only in a comment/);
});
