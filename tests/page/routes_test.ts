import { deepEqual, equal, ok } from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { comment, readMap, search } from "../support/browser.ts";
import { run } from "../support/cli.ts";
import { withPage } from "../support/explorer.ts";
import { STORE_APP } from "../support/store_app.ts";
import { eventually } from "../support/wait.ts";

const SHOW = "GET /api/items/{id}";

function partsOf(page) {
  const details = page.getByRole("complementary", { name: "Details" });
  const pane = page.getByRole("region", { name: "Routes" });
  return {
    details,
    pane,
    tab: page.getByRole("navigation", { name: "Views" }).getByRole("button", { name: "Routes" }),
    assertListed: (names) =>
      eventually(async () => deepEqual(await pane.locator(".route-name").allTextContents(), names)),
    assertSubject: (name) => details.getByRole("heading", { name, exact: true, level: 2 }).waitFor(),
  };
}

Deno.test("routes in the page", async (t) => {
  await using session = await withPage({ files: STORE_APP });
  const { repo, claude, browser, page } = session;
  const { details, pane, tab, assertListed, assertSubject } = partsOf(page);
  const source = page.getByRole("region", { name: "Source view" });
  const all = ["DELETE /api/orders", "DELETE /api/items/{id}", SHOW, "POST /api/orders"];

  await t.step("the view lists the unmatched requests, the caveats and the routes", async () => {
    await tab.click();
    await assertListed(all);
    await pane.getByRole("button", { name: `${SHOW} showItem 1 client` }).waitFor();
    await pane.getByRole("button", { name: "What could not be seen" }).click();
    await pane.getByText("web/beacon.ts:2").waitFor();
    await pane.getByRole("button", { name: "DELETE /api/orders" }).click();
    await eventually(async () => deepEqual(await source.locator(".cited .number").allTextContents(), ["10"]));
    await page.keyboard.press("Escape");
  });

  await t.step("the filter takes words of the route, its handler or a client's file", async () => {
    const filter = pane.getByRole("searchbox");
    await filter.fill("items delete");
    await assertListed(["DELETE /api/items/{id}"]);
    await filter.fill("showitem");
    await assertListed([SHOW]);
    await filter.fill("nowhere");
    await pane.getByText("Nothing matches").waitFor();
    await filter.fill("");
  });

  await t.step("a route shows its clients, and takes a question and a panel", async () => {
    await pane.getByRole("button", { name: SHOW }).click();
    await assertSubject(SHOW);
    await details.getByRole("button", { name: "loadItem", exact: true }).waitFor();
    await comment(page, "Is it cached?");
    const { meta } = await claude.nextEvent();
    equal(meta.subject, SHOW);
    const arrows = [{ from: "web/client.ts#order", to: "POST /api/orders", kind: "calls" }];
    const content = { title: "Showing an item", markdown: "Never cached.", blocks: [{ type: "diagram", arrows }] };
    await claude.call("write_panel", { subject: SHOW, question_id: meta.question_id, ...content });
    await details.getByText("Never cached.").waitFor();
    await details.getByRole("group", { name: "Diagram" }).getByRole("button", { name: "POST /api/orders" }).click();
    await assertSubject("POST /api/orders");
  });

  await t.step("search finds it, also as Express spells it", async () => {
    await search(page, "get /api/items/:id");
    await assertSubject(SHOW);
    await details.getByText("Is it cached?").waitFor();
  });

  await t.step("a trace that is opened from the list goes to the map, and is in view", async () => {
    await search(page, "web/beacon.ts");
    await details.getByRole("button", { name: "Focus", exact: true }).click();
    await eventually(async () => equal((await readMap(page)).boxes.length, 1));
    await tab.click();
    await pane.getByRole("button", { name: SHOW }).click();
    await details.getByRole("button", { name: "Trace", exact: true }).click();
    await eventually(async () => ok((await readMap(page)).boxes.length > 1));
    await page.getByTestId("map").waitFor();
    await eventually(async () => {
      const { boxes, width } = await readMap(page);
      const [left, right] = [Math.min(...boxes.map(({ x }) => x)), Math.max(...boxes.map(({ x }) => x))];
      ok(boxes.every(({ bounds }) => bounds.x1 >= 0 && bounds.y1 >= 0));
      ok(Math.abs(left + right - width) < width / 4, "the boxes are off centre");
    });
    await page.getByRole("button", { name: "Changes" }).click();
    await page.getByRole("region", { name: "Review" }).waitFor();
    await page.goBack();
    await tab.click();
  });

  await t.step("a call diagram names handlers by their routes, and goes on to their clients", async () => {
    await search(page, "server/store.ts#findItem");
    await details.getByRole("button", { name: "Callers of POST /api/orders" }).click();
    await details.getByRole("button", { name: "order", exact: true }).waitFor();
    await page.getByTestId("map").waitFor();
  });

  await t.step("an export has the view, the clients and the panel", async () => {
    const out = join(repo.scratch, "export.html");
    equal((await run(repo, ["export", "--out", out])).code, 0);
    const exported = partsOf(await browser.open(pathToFileURL(out).href));
    await exported.tab.click();
    await exported.assertListed(all);
    await exported.pane.getByRole("button", { name: SHOW }).click();
    await exported.details.getByText("Never cached.").waitFor();
    await exported.details.getByTitle("web/client.ts:2").waitFor();
  });

  await t.step("the view follows a save, and a route that is gone says so", async () => {
    await tab.click();
    await pane.getByRole("button", { name: SHOW }).click();
    repo.write({ "server/prefix.ts": 'export const PREFIX = "/api/products";\n' });
    await pane.getByRole("button", { name: "GET /api/products/{id}" }).waitFor();
    await details.getByText("No route has this name").waitFor();
    await details.getByText("Is it cached?").waitFor();
  });

  await t.step("search brings the list to a route, past its filter and its first rows", async () => {
    const routes = Array.from({ length: 320 }, (_, at) => `app.get("/many/${100 + at}", () => {});\n`);
    repo.write({ "server/many.ts": `import express from "express";\nconst app = express();\n${routes.join("")}` });
    await pane.getByRole("searchbox").fill("/many/100");
    await assertListed(["GET /many/100"]);
    await search(page, "GET /many/419");
    await eventually(async () => {
      const row = pane.locator("[aria-current]", { hasText: "GET /many/419" });
      ok((await row.boundingBox()).y < page.viewportSize().height);
    });
  });
});
