import { deepEqual, equal, match, ok } from "node:assert/strict";
import axe from "axe-core";
import { boxAt, clickBox, comment, mapDrawn, readMap, search } from "../support/browser.ts";
import { withPage } from "../support/explorer.ts";
import { SHAPES } from "../support/shapes.ts";
import { TAX_PANEL } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

async function assertReadable(page) {
  await mapDrawn(page);
  const { boxes, edges, width, height } = await readMap(page);
  ok(boxes.length >= 5 && boxes.length <= 30, `${boxes.length} boxes`);
  for (const [at, { id, bounds: a, fontSize }] of boxes.entries()) {
    ok(fontSize >= 12, `${id} has ${fontSize} px text`);
    ok(a.x1 >= 0 && a.y1 >= 0 && a.x2 <= width && a.y2 <= height, `${id} is out of view`);
    for (const { id: other, bounds: b } of boxes.slice(at + 1)) {
      ok(a.x2 <= b.x1 || b.x2 <= a.x1 || a.y2 <= b.y1 || b.y2 <= a.y1, `${id} overlaps ${other}`);
    }
  }
  const heightOf = (id) => boxes.find((box) => box.id === id).y;
  for (
    const { id, source, target } of edges.filter(({ classes }) =>
      !classes.includes("cycle") && !classes.includes("lit")
    )
  ) {
    ok(heightOf(source) <= heightOf(target), `${id} points up`);
  }
  return boxes;
}

const edgeOf = async (page, source, target) =>
  (await readMap(page)).edges.find((edge) => edge.source === source && edge.target === target);

/** Checks the first screen and a level below it, and comes back. */
async function assertLevelsReadable(page) {
  const first = await assertReadable(page);
  const [hidden, all] = (await page.getByText(/^\d+ of \d+ edges hidden/).textContent()).match(/\d+/g);
  equal((await readMap(page)).edges.length, all - hidden);
  await page.mouse.dblclick(
    ...await boxAt(page, first.find(({ kind, id }) => kind === "group" || id === "packages/p1").id),
  );
  await page.locator(".breadcrumb button").nth(1).waitFor();
  ok((await assertReadable(page)).some(({ classes }) => classes.includes("outside")), "no neighbours stay as context");
  await page.locator(".breadcrumb button").first().click();
  await page.reload();
  const again = await assertReadable(page);
  deepEqual(again.map(({ id, x, y }) => [id, x, y]), first.map(({ id, x, y }) => [id, x, y]));
}

Deno.test("a flat folder of 300 files is readable at 1440 by 900", async () => {
  await using session = await withPage({ files: SHAPES.flat });
  await assertLevelsReadable(session.page);
});

Deno.test("a new link is marked in a folder of tests, which shows without its toggle", async () => {
  await using session = await withPage({ files: { "main.ts": "", "tests/a_test.ts": "", "tests/support.ts": "" } });
  const { repo, page } = session;
  await page.goto(`${page.url().split("#")[0]}#root=tests`);
  repo.write({ "tests/a_test.ts": 'import "./support.ts";\n' });
  await eventually(async () =>
    ok((await edgeOf(page, "tests/a_test.ts", "tests/support.ts")).classes.includes("added"))
  );
});

Deno.test("a focus is centred once the users behind a barrel have arrived, and its path wraps between names", async () => {
  const file = "library/geometry/transforms/rotation.ts";
  const use = 'import { rotateAround } from "./index.ts";\nrotateAround();\n';
  const users = Array.from({ length: 7 }, (_, at) => [`user${at}.ts`, use]);
  const files = {
    [file]: "export function rotateAround() {}\n",
    "index.ts": `export * from "./${file}";\n`,
    ...Object.fromEntries(users),
  };
  await using session = await withPage({ files });
  const { page } = session;
  await page.goto(`${page.url().split("#")[0]}#focus=${file}`);
  await eventually(async () => {
    const { boxes, height } = await readMap(page);
    const ys = boxes.map(({ y }) => y);
    equal(boxes.length, users.length + 1);
    ok(Math.abs(Math.min(...ys) + Math.max(...ys) - height) < 10, "the boxes are off centre");
  });
  await search(page, `${file}#rotateAround`);
  const name = page.locator(".full-path").getByText("#rotateAround");
  equal(await name.evaluate((element) => new Set([...element.getClientRects()].map(({ y }) => y)).size), 1);

  await page.setViewportSize({ width: 760, height: 800 });
  const crumbs = page.getByRole("navigation", { name: "Breadcrumb" });
  await eventually(async () => ok((await crumbs.boundingBox()).width > 700, "the toggles crowd the breadcrumb"));
});

Deno.test("the name of a folder that is opened in place is painted above the edges", async () => {
  await using session = await withPage({ files: SHAPES.monorepo });
  const { page } = session;
  await page.goto(`${page.url().split("#")[0]}#open=["packages/p1"]`);
  const isPainted = ({ _cyreg: { cy } }) => {
    const { x1, y1 } = cy.nodes(":parent").renderedBoundingBox({ includeLabels: false });
    return document.querySelector(".map-overlay").getContext("2d").getImageData(x1 + 20, y1, 1, 1).data[3] > 0;
  };
  await eventually(async () => ok(await page.getByTestId("map").evaluate(isPainted)));
});

Deno.test("getting around a large map", async (t) => {
  await using session = await withPage({ files: SHAPES.monorepo });
  const { page, claude, repo } = session;

  await t.step("its levels are readable at 1440 by 900", () => assertLevelsReadable(page));

  await t.step("hovering shows a box's hidden edges", async () => {
    const [source, target] = ["packages/p8", "packages/p4"];
    equal(await edgeOf(page, source, target), undefined);
    await page.mouse.move(...await boxAt(page, source));
    await eventually(async () => ok(await edgeOf(page, source, target)));
    await page.mouse.move(0, 0);
  });

  await t.step("a live update that adds an import moves no box", async () => {
    const places = async () => (await readMap(page)).boxes.map(({ id, x, y }) => [id, x, y]);
    const [before, { weight }] = [await places(), await edgeOf(page, "packages/p1", "packages/p0")];
    repo.write({ "packages/p1/src/extra.ts": 'import "../../p0/src/m1.ts";\n' });
    await eventually(async () => equal((await edgeOf(page, "packages/p1", "packages/p0")).weight, weight + 1));
    deepEqual(await places(), before);
  });

  await t.step("a link is marked as new only if all its imports are", async () => {
    repo.write({ "packages/p0/src/extra.ts": 'import "../../p7/src/m1.ts";\n' });
    await eventually(async () => ok((await edgeOf(page, "packages/p0", "packages/p7")).classes.includes("added")));
    ok(!(await edgeOf(page, "packages/p1", "packages/p0")).classes.includes("added"));
    Deno.removeSync(repo.path("packages/p0/src/extra.ts"));
    await eventually(async () => equal(await edgeOf(page, "packages/p0", "packages/p7"), undefined));
  });

  await t.step("Cytoscape draws through no bitmap, which would blur the text", async () => {
    const bitmaps = await page.getByTestId("map").evaluate(async ({ _cyreg: { cy } }) => {
      const { prototype } = CanvasRenderingContext2D;
      const { drawImage } = prototype;
      let drawn = 0;
      prototype.drawImage = () => drawn++;
      await cy.resize().promiseOn("render");
      prototype.drawImage = drawImage;
      return drawn;
    });
    equal(bitmaps, 0);
  });

  await t.step("an edge lists its imports and takes a comment", async () => {
    const { middle } = await edgeOf(page, "packages/p1", "packages/p0");
    const corner = await page.getByTestId("map").boundingBox();
    await page.mouse.click(corner.x + middle.x, corner.y + middle.y);
    await page.getByRole("button", { name: /Imports behind this edge/ }).waitFor();
    await page.locator(".site").getByText("f0").first().waitFor();
    await comment(page, "Why?");
    const { meta, content } = await claude.nextEvent();
    equal(meta.subject, "packages/p1 -> packages/p0");
    match(content, /packages\/p1\/src\/extra\.ts -> packages\/p0\/src\/m1\.ts/);
  });

  await t.step("several boxes take a comment", async () => {
    await clickBox(page, "packages/p2");
    await page.keyboard.down("Shift");
    await clickBox(page, "packages/p3");
    await page.keyboard.up("Shift");
    await comment(page, "Compare");
    equal((await claude.nextEvent()).meta.subject, "packages/p2, packages/p3");
  });

  await t.step("the keyboard opens a folder in place and goes inside, and Back undoes each", async () => {
    await page.getByRole("tree").focus();
    const cursor = async () => (await readMap(page)).boxes.find(({ classes }) => classes.includes("cursor"))?.id;
    await eventually(async () => {
      if (await cursor() !== "packages/p1") await page.keyboard.press("ArrowDown");
      equal(await cursor(), "packages/p1");
    });
    await page.keyboard.press("ArrowRight");

    await eventually(async () => deepEqual((await readMap(page)).frames.map(({ id }) => id), ["packages/p1"]));
    await page.keyboard.press("ArrowLeft");
    await boxAt(page, "packages/p1");
    await page.keyboard.press("Shift+Enter");
    await page.locator(".breadcrumb [aria-current]").getByText("p1").waitFor();
    await page.goBack();
    await page.locator(".breadcrumb [aria-current]").getByText("repo").waitFor();
    await page.goForward();
    await page.locator(".breadcrumb [aria-current]").getByText("p1").waitFor();
  });

  await t.step("focus shows one module with its neighbours, and its URL restores that", async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("p2/src/m3.ts");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: "Focus", exact: true }).click();
    await page.getByText("Focus: m3.ts").waitFor();
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await mapDrawn(tab);
    const { edges } = await readMap(tab);
    ok(edges.length > 1 && edges.every(({ source, target }) => [source, target].includes("packages/p2/src/m3.ts")));
  });

  await t.step("the view saves as a PNG", async () => {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: "Save as PNG" }).click(),
    ]);
    const bytes = Deno.readFileSync(await download.path());
    equal(new TextDecoder().decode(bytes.subarray(1, 4)), "PNG");
    ok(bytes.length > 10_000);
  });
});

Deno.test("toggles, source, symbols and accessibility", async (t) => {
  await using session = await withPage();
  const { page, claude } = session;
  const details = page.getByRole("complementary", { name: "Details" });

  await t.step("tests and type-only imports start hidden", async () => {
    ok(!(await readMap(page)).boxes.some(({ id }) => id === "core/tax.test.ts"));
    equal(await edgeOf(page, "app/checkout.ts", "core/cart.ts"), undefined);
    await details.getByRole("button", { name: /Entry points/ }).waitFor();
    const toggles = page.getByRole("group", { name: "Also show" }).getByRole("button");
    deepEqual(await toggles.allTextContents(), ["Tests", "Other", "Types"], "only what the repo has");
    await page.getByRole("button", { name: "Types" }).click();
    await eventually(async () => ok(await edgeOf(page, "app/checkout.ts", "core/cart.ts")));
    await search(page, "tax.test");
    await boxAt(page, "core/tax.test.ts");
  });

  await t.step("a symbol found by search has a call diagram that expands and opens the source", async () => {
    await search(page, "withTax");
    const diagram = page.getByRole("group", { name: "Callers of core/tax.ts#withTax" });
    await diagram.getByText("2 calls from 2 files").waitFor();
    equal(await diagram.getByText("tax.test.ts").count(), 0);
    await diagram.getByRole("button", { name: "Callers of Cart.total" }).click();
    await diagram.getByRole("button", { name: /formatMoney\(cart\.total/ }).click();
    await page.locator(".source-lines .cited .hljs-keyword").getByText("return").waitFor();
    match(
      await page.getByRole("link", { name: "Open in editor" }).getAttribute("href"),
      /^vscode:\/\/file\/.*\/app\/checkout\.ts:5$/,
    );
    deepEqual(claude.events(), []);
  });

  await t.step("a range of lines takes a comment, and Claude's find_callers draws in its thread", async () => {
    await page.locator(".source-lines .number").getByText("4").click();
    await page.locator(".source-lines .number").getByText("6").click({ modifiers: ["Shift"] });
    await comment(page, "show callers of checkout");
    const { meta: { subject, question_id } } = await claude.nextEvent();
    equal(subject, "app/checkout.ts#L4-L6");
    match(await claude.call("find_callers", { symbol: "checkout", question_id }), /app\/main\.ts/);
    await page.getByRole("region", { name: "Thread" }).getByText("1 call from 1 file").waitFor();
    await details.getByText("Picked up").waitFor();
    await claude.call("reply", { question_id, markdown: "Only `main`." });
  });

  await t.step("a file lists the threads on its lines", async () => {
    await search(page, "app/checkout.ts");
    await page.locator(".section", { hasText: "Threads inside" }).getByText("checkout.ts#L4-L6").click();
    await details.getByText("Only main.").waitFor();
  });

  await t.step("panes resize", async () => {
    const { width } = await details.boundingBox();
    await page.getByRole("separator", { name: "Resize the details" }).press("ArrowLeft");
    await eventually(async () => ok((await details.boundingBox()).width > width + 20));
  });

  await t.step("axe finds nothing serious in any view or theme", async () => {
    const arrows = [{ from: "core/cart.ts", to: "core/tax.ts", kind: "imports" }];
    const chart = { labels: ["a", "b"], series: [{ name: "n", values: [1, 2] }] };
    await claude.call("write_panel", {
      ...TAX_PANEL,
      blocks: [{ type: "diagram", arrows }, { type: "sequence", arrows }, { type: "bar", ...chart }, {
        type: "line",
        ...chart,
      }],
    });
    await page.evaluate(axe.source);
    const views = [
      () => page.getByRole("combobox", { name: "Search" }).fill("ta"),
      () => page.getByRole("button", { name: "Notes", exact: true }).click(),
      () => page.getByRole("button", { name: "Changes" }).click(),
      () => page.getByRole("button", { name: "Map", exact: true }).click(),
      () => search(page, "core/tax.ts"),
    ];
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      for (const show of views) {
        await show();
        await eventually(async () => equal(await page.locator(".loading").count(), 0));
        const { violations } = await page.evaluate(() => globalThis.axe.run());
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        deepEqual(
          serious.flatMap(({ id, nodes }) =>
            nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`)
          ),
          [],
        );
      }
    }
  });
});

Deno.test("the page says when it has drawn its first boxes, since the first scan waits for that", async () => {
  const sent = [];
  const prepare = (page) =>
    page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).method)));
  await using _ = await withPage({ window: { prepare } });
  await eventually(() => equal(sent.filter((method) => method === "drawn").length, 1));
});
