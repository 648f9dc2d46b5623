import { deepEqual, equal, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { clickBox, readMap, search } from "../support/browser.ts";
import { run } from "../support/cli.ts";
import { panelFiles, withPage } from "../support/explorer.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

const TOUR = {
  subject: ".",
  title: "From cart to price",
  markdown: "Follows one purchase.",
  blocks: [
    {
      type: "diagram",
      arrows: [{ from: "app", to: "core", kind: "imports" }, { from: "Shopper", to: "app", kind: "other" }],
    },
    { type: "callers", symbol: "util/money.ts#round" },
  ],
  steps: [
    { title: "Fill the cart", at: "app/main.ts#L5-L6", markdown: "It starts here." },
    { title: "Tax", at: "core/tax.ts#L3", markdown: "The rate is fixed." },
  ],
};

const classesOf = async (page, id) => (await readMap(page)).boxes.find((box) => box.id === id).classes;

Deno.test("a note is written, cited, moved, changed, refreshed, toured and exported", async (t) => {
  await using session = await withPage();
  const { repo, claude, browser, page } = session;
  const citation = page.getByRole("link", { name: /withTax/ });
  const cited = page.locator(".source-lines .cited .number");
  await claude.call("write_panel", TAX_PANEL);
  const [file] = panelFiles(repo);
  const written = repo.read(file);

  await t.step("a citation lights its module and opens the source", async () => {
    await search(page, "Sales tax");
    await citation.hover();
    await eventually(async () => ok((await classesOf(page, "core/tax.ts")).includes("lit")));
    await citation.click();
    await eventually(async () => deepEqual(await cited.allTextContents(), ["5", "6", "7"]));
  });

  await t.step("it follows code that moves, and a renamed file, without a rewrite", async () => {
    repo.write({ "core/tax.ts": `// One.\n// Two.\n${SHOP["core/tax.ts"]}` });
    await page.getByTitle("core/tax.ts#L7-L9: moved here unchanged").waitFor();
    await page.getByText("Subject changed", { exact: true }).waitFor();
    repo.rename("core/tax.ts", "core/vat.ts");
    await page.getByRole("treeitem", { name: /vat\.ts.*Adds tax/ }).waitFor({ state: "attached" });
    await search(page, "core/vat.ts");
    await citation.click();
    await eventually(async () => deepEqual(await cited.allTextContents(), ["7", "8", "9"]));
    equal(repo.read(file), written);
    repo.rename("core/vat.ts", "core/tax.ts");
    await page.getByRole("treeitem", { name: /tax\.ts.*Adds tax/ }).waitFor({ state: "attached" });
    await search(page, "core/tax.ts");
  });

  await t.step("a change marks it, and Refresh tells Claude exactly what changed", async () => {
    repo.write({ "core/tax.ts": SHOP["core/tax.ts"].replace("(1 + RATE)", "(2 + RATE)") });
    await page.getByRole("link", { name: /withTax.*changed/ }).waitFor();
    await page.getByRole("treeitem", { name: /tax\.ts.*stale/ }).waitFor({ state: "attached" });
    await page.getByRole("button", { name: "Refresh" }).click();
    const { content, meta: { question_id } } = await claude.nextEvent();
    match(
      content,
      /core\/tax\.ts#L5-L7 is now about core\/tax\.ts#L5-L7:\n> {3}- {2}return round\(amount \* \(1 \+ RATE\)\);\n> {3}\+ {2}return round\(amount \* \(2/,
    );
    await claude.call("write_panel", { ...TAX_PANEL, question_id });
    await page.getByText("Fresh", { exact: true }).waitFor();
  });

  await t.step("a person's edit is saved, survives Claude's rewrite, and a deletion is undone", async () => {
    await page.getByRole("button", { name: "Edit panel" }).click();
    await page.getByLabel("Markdown").fill(`${TAX_PANEL.markdown}\n\nFinance owns the rate.`);
    await page.getByRole("button", { name: "Save", exact: true }).click();
    await page.getByText("Edited by a person").waitFor();
    match(await claude.call("write_panel", { ...TAX_PANEL, markdown: "Rewritten." }), /A person had edited/);
    await page.getByText("A person's edit was kept").click();
    await page.getByRole("button", { name: "Use this version" }).click();
    await page.getByText("Rewritten.").waitFor({ state: "detached" });
    const edited = repo.read(file);
    match(edited, /Finance owns the rate/);
    await page.getByRole("button", { name: "Delete panel" }).click();
    await eventually(() => deepEqual(panelFiles(repo), []));
    await page.locator(".toast", { hasText: "Panel deleted" }).getByRole("button", { name: "Undo" }).click();
    await page.getByText("Finance owns the rate.").waitFor();
    equal(repo.read(file), edited);
  });

  await t.step("the book has contents, search and backlinks", async () => {
    await claude.call("write_panel", TOUR);
    await page.getByRole("button", { name: "Notes", exact: true }).click();
    const titles = page.getByRole("navigation", { name: "Contents" }).locator(".title");
    await eventually(async () => deepEqual(await titles.allTextContents(), ["From cart to price", "Sales tax"]));
    await page.getByText("Claude's own reading", { exact: true }).waitFor();
    await page.getByRole("searchbox", { name: "Find in notes" }).fill("finance");
    await eventually(async () => deepEqual(await titles.allTextContents(), ["Sales tax"]));
    await titles.click();
    await page.locator(".section", { hasText: "Notes that cite this" }).getByText("From cart to price").click();
  });

  await t.step("each step of a tour moves the map and the source view", async () => {
    await page.getByRole("button", { name: "Start the tour" }).click();
    await eventually(async () => deepEqual(await cited.allTextContents(), ["5", "6"]));
    await eventually(async () => ok((await classesOf(page, "app/main.ts")).includes("selected")));
    await page.getByRole("button", { name: "Next" }).click();
    await page.getByText("The rate is fixed.").waitFor();
    await eventually(async () => ok((await classesOf(page, "core/tax.ts")).includes("selected")));
    await eventually(async () => deepEqual(await cited.allTextContents(), ["3"]));
  });

  await t.step("the export works from disk, with cited lines and nothing private", async () => {
    const out = join(repo.scratch, "notes.html");
    equal((await run(repo, ["export", "--out", out])).code, 0);
    const html = Deno.readTextFileSync(out);
    const token = await page.evaluate(() => localStorage.token);
    for (const secret of [token, repo.scratch, "isExempt", "Math.round(amount", "Refresh this panel: "]) {
      ok(!html.includes(secret), secret);
    }
    const requests = [];
    const exported = await browser.open(pathToFileURL(out).href, {
      prepare: (page) => page.on("request", (request) => requests.push(request.url())),
    });
    await exported.getByText("2 calls from 2 files").waitFor();
    await clickBox(exported, "core/cart.ts");
    await search(exported, "core/tax.ts");
    await exported.getByRole("link", { name: "withTax" }).click();
    await exported.getByRole("region", { name: "Source view" }).locator(".hljs-keyword").getByText("return").waitFor();
    equal(await exported.getByRole("textbox", { name: "Comment" }).count(), 0);
    await exported.getByRole("button", { name: "Notes", exact: true }).click();
    await exported.getByRole("button", { name: "Start the tour" }).click();
    await exported.getByRole("region", { name: "Source view" }).getByText('"tea"').waitFor();
    deepEqual(requests.filter((url) => !/^(blob|data):/.test(url)), [pathToFileURL(out).href]);
  });
});
