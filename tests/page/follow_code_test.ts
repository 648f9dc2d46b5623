import { deepEqual, equal, match, ok } from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { readMap, search } from "../support/browser.ts";
import { run } from "../support/cli.ts";
import { withPage } from "../support/explorer.ts";
import { SHOP } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

const FILES = {
  ...SHOP,
  "package.json":
    '{ "name": "shop", "main": "app/main.ts", "bin": "api/server.ts", "dependencies": { "express": "4" } }\n',
  "api/server.ts": `import express from "express";
import { withTax } from "../core/index.ts";

/** Prices <b>one</b> basket. */
export function quote(): number {
  return withTax(10);
}
${"\n".repeat(150)}
export function reply(): string {
  return "Total: " + quote();
}

express().get("/api/quote", reply);
`,
  "app/button.ts": 'export function onClick() {\n  return fetch("/api/quote");\n}\n',
};

/** The middle of a word in the last line of code that holds a text. */
function wordAt(within, text, word) {
  return eventually(async () => {
    const point = await within.locator("[data-line]", { hasText: text }).last().evaluate((line, word) => {
      const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      while (nodes.nextNode() && !nodes.currentNode.data.includes(word));
      const [range, start] = [new Range(), nodes.currentNode.data.indexOf(word)];
      range.setStart(nodes.currentNode, start);
      range.setEnd(nodes.currentNode, start + word.length);
      const { x, y, width, height } = range.getBoundingClientRect();
      return [x + width / 2, y + height / 2];
    }, word);
    ok(point[0] > 0);
    return point;
  });
}

Deno.test("following the code in the page", async (t) => {
  await using session = await withPage({ files: FILES });
  const { repo, claude, browser, page } = session;
  const details = page.getByRole("complementary", { name: "Details" });
  const source = page.getByRole("region", { name: "Source view" });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const assertTexts = (locator, texts) => eventually(async () => deepEqual(await locator.allTextContents(), texts));
  const assertSteps = (within, steps) => assertTexts(within.locator(".flow-step .row > :first-child"), steps);
  const assertBoxes = (kind, ids) =>
    eventually(async () => {
      const boxes = (await readMap(page)).boxes.filter(({ classes }) => !kind || classes.includes(kind));
      deepEqual(boxes.map(({ id }) => id).sort(), ids);
    });
  async function assertSource(file, line) {
    await eventually(async () => equal(await source.getAttribute("data-file"), file));
    await assertTexts(source.locator(".cited .number"), [String(line)]);
  }

  await t.step("impact leads with routes and tests, which unfold to their paths", async () => {
    await search(page, "core/tax.ts#withTax");
    await press("Impact");
    await details.getByRole("button", { name: /GET \/api\/quote 3 steps/ }).click();
    await assertSteps(details, ["GET /api/quote", "reply", "quote", "withTax"]);
    await details.getByRole("button", { name: /tax\.test\.ts.* 1 step/ }).click();
    await press("Used at core/tax.test.ts:3");
    await assertSource("core/tax.test.ts", 3);
    await page.keyboard.press("Escape");
  });

  await t.step("a trace crosses HTTP to the end that is chosen, is lit, and goes with a question", async () => {
    await search(page, "onClick");
    await press("Trace");
    await page.getByLabel("Trace to").fill("round");
    await page.keyboard.press("Enter");
    await assertSteps(details, ["onClick", "GET /api/quote", "reply", "quote", "withTax", "round"]);
    await assertBoxes("lit", ["api/server.ts", "app/button.ts", "core/tax.ts", "util/money.ts"]);
    await details.getByRole("button", { name: "withTax tax.ts" }).click();
    await assertSource("core/tax.ts", 5);
    await press("Explain this flow");
    match(
      (await claude.nextEvent()).content,
      /^Explain this flow\n[^]*data about the repo[^]*GET \/api\/quote[^]*#round/,
    );
    await press("Swap the ends");
    await details.getByText("No call path is known.").waitFor();
    await page.goBack();
    await details.getByText("1 path, shortest first.").waitFor();
    await press("Trace");
    await page.getByRole("button", { name: "Clear what is shown" }).waitFor({ state: "detached" });
  });

  await t.step("a name shows its signature and leads to its declaration, and Back to the line of the use", async () => {
    await search(page, "api/server.ts:157");
    await assertSource("api/server.ts", 157);
    await page.mouse.move(...await wordAt(source, "Total: ", "quote"));
    const card = page.getByRole("status", { name: "Definition" });
    await card.getByText("export function quote(): number").waitFor();
    await card.getByText("Prices <b>one</b> basket.").waitFor();
    await card.getByRole("button", { name: "Callers" }).click();
    await details.getByRole("group", { name: "Callers of api/server.ts#quote" }).waitFor();
    await page.mouse.click(...await wordAt(source, "Total: ", "quote"));
    await assertSource("api/server.ts", 5);
    await page.mouse.click(...await wordAt(source, "withTax(10)", "withTax"));
    await assertSource("core/tax.ts", 5);
    await page.goBack();
    await assertSource("api/server.ts", 6);
    await page.goBack();
    await assertSource("api/server.ts", 160);
  });

  await t.step("the keyboard follows a name too", async () => {
    await source.locator(".source-lines").press("ArrowLeft");
    await page.keyboard.press("Enter");
    await assertSource("api/server.ts", 5);
  });

  await t.step("Focus looks through barrels, both ways", async () => {
    await search(page, "core/cart.ts");
    await page.keyboard.press("Escape");
    await press("Focus");
    await assertBoxes("", ["app/main.ts", "core/cart.ts", "core/tax.ts"]);
    await search(page, "app/main.ts");
    await details.getByRole("heading", { name: "main.ts" }).waitFor();
    await press("Focus");
    await assertBoxes("", ["app/checkout.ts", "app/main.ts", "core/cart.ts"]);
    for (const [to, status] of [["core/cart.ts", /used through a barrel$/], ["app/checkout.ts", /1 import$/]]) {
      await eventually(async () => {
        const corner = await page.getByTestId("map").boundingBox();
        const { middle } = (await readMap(page)).edges.find(({ target }) => target === to);
        await page.mouse.move(corner.x + middle.x, corner.y + middle.y, { steps: 2 });
        match(await page.locator(".map-status").textContent(), status);
      });
    }
  });

  await t.step("text is found from the search box, by part, and lit on the map", async () => {
    await search(page, "/withTax\\(1|round\\(amount\\)/");
    await details.getByText("3 matching lines in 3 files").waitFor();
    await assertTexts(details.locator(".section h3"), ["api/server.ts1", "util/money.ts1", "Tests1"]);
    await assertTexts(details.locator("mark"), ["withTax(1", "round(amount)", "withTax(1"]);
    await assertBoxes("lit", ["api/server.ts", "util/money.ts"]);
    await details.getByRole("button", { name: /return withTax\(10\)/ }).click();
    await assertSource("api/server.ts", 6);
    await page.getByRole("combobox", { name: "Search" }).fill("/(open/");
    await page.getByText("Cannot search for /(open/: unterminated group").waitFor();
    await page.keyboard.press("Escape");
  });

  await t.step("Changes closes a text search, whose list would come back without its colours", async () => {
    const tab = (name) => page.getByRole("navigation", { name: "Views" }).getByRole("button", { name });
    await tab("Changes").click();
    await tab("Map").click();
    await details.getByRole("heading", { name: "Entry points" }).waitFor();
  });

  await t.step("unused code colours the map, is listed, and follows edits", async () => {
    await page.getByLabel("Colour by").selectOption("unused");
    const unused = details.locator(".section", { hasText: "Unused code" }).first();
    await assertTexts(unused.locator(".path .name"), ["button.ts", "tax.ts"]);
    await assertTexts(unused.locator(".site code"), ["isExempt"]);
    await page.locator(".scale", { hasText: "Unused code 0 1" }).waitFor();
    repo.write({ "app/main.ts": `import "./button.ts";\n${SHOP["app/main.ts"]}` });
    await assertTexts(unused.locator(".site code"), ["onClick", "isExempt"]);
    await page.getByLabel("Colour by").selectOption("");
  });

  await t.step("a panel's trace stays current, and is exported", async () => {
    const panel = (block) => ({ subject: "api", title: "Quotes", markdown: "A quote.", blocks: [block] });
    const refusals = [
      [{ from: "GET /api/none" }, /Cannot find the route/],
      [{ from: "util/money.ts#round", to: "GET /api/quote" }, /No call path is known/],
    ];
    for (const [ends, reason] of refusals) {
      match((await claude.attempt("write_panel", panel({ type: "trace", ...ends }))).text, reason);
    }
    await claude.call("write_panel", panel({ type: "trace", from: "GET /api/quote", to: "util/money.ts#round" }));
    await search(page, "Quotes");
    await assertSteps(details, ["GET /api/quote", "reply", "quote", "withTax", "round"]);
    repo.write({ "api/server.ts": FILES["api/server.ts"].replace("+ quote()", "+ withTax(1)") });
    const steps = ["GET /api/quote", "reply", "withTax", "round"];
    await assertSteps(details, steps);

    const [html, markdown] = ["notes.html", "notes.md"].map((name) => join(repo.scratch, name));
    for (const out of [html, markdown]) equal((await run(repo, ["export", "--out", out])).code, 0);
    match(Deno.readTextFileSync(markdown), /sequenceDiagram[^]*: reply\n.*: withTax\n.*: round\n/);
    const exported = await browser.open(pathToFileURL(html).href);
    await search(exported, "Quotes");
    await assertSteps(exported, steps);
    await exported.close();
  });

  await t.step("a name in a diff leads to its declaration", async () => {
    await page.getByRole("button", { name: "Changes" }).click();
    const diff = page.getByRole("region", { name: "api/server.ts" });
    // Findings fill in above the diff, and would move the word between measuring it and clicking it.
    await page.locator(".findings .checked").waitFor();
    await diff.getByText("withTax").scrollIntoViewIfNeeded();
    await page.mouse.click(...await wordAt(diff, "withTax(1)", "withTax"));
    await assertSource("core/tax.ts", 5);
  });
});
