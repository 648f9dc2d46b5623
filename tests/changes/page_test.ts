import { deepEqual, equal, match, ok } from "node:assert/strict";
import { comment } from "../support/browser.ts";
import { withPage } from "../support/explorer.ts";
import { eventually } from "../support/wait.ts";

const FILLER = Array.from({ length: 30 }, (_, at) => `// Line ${at + 1} of a long comment.\n`).join("");
const SERVER = (...routes) =>
  `import express from "express";\nimport { total } from "../core/cart";\nconst app = express();\n${
    routes.join("\n")
  }\n`;

const BEFORE = {
  "package.json": JSON.stringify({
    name: "shop",
    main: "core/cart.ts",
    scripts: { start: "tsx server/app.ts", ui: "tsx ui/page.ts" },
    dependencies: { express: "5" },
    devDependencies: { vitest: "3" },
  }),
  ".dependency-cruiser.json": JSON.stringify({
    forbidden: [{ name: "util-stays-pure", severity: "error", from: { path: "^util" }, to: { path: "^core" } }],
  }),
  "package-lock.json": "{}\n",
  "util/money.ts": "export function round(amount: number) {\n  return amount;\n}\nexport function floor() {}\n",
  "util/old_name.ts": FILLER,
  "util/log.js": "export function log(text) {}\n",
  "util/log.test.js": 'import { log } from "./log.js";\nlog("text");\n',
  "core/cart.ts":
    `import { floor, round } from "../util/money";\nexport function total() {\n  floor();\n  return round(1);\n}\n${FILLER}export function clear() {}\n`,
  "core/cart.test.ts": 'import { total } from "./cart";\ntest("total", total);\n',
  "server/app.ts": SERVER('app.get("/api/total", () => total());', 'app.get("/api/legacy", () => 1);'),
  "ui/page.ts":
    'import { round } from "../util/money";\nimport "../util/old_name";\nfunction draw() {\n  round(2);\n}\ndraw();\nfetch("/api/legacy");\n',
};

const EDIT = {
  "package-lock.json": '{"lockfileVersion": 3}\n',
  "util/log.js": "export function log(level, text) {}\n",
  "db/migrations/001_orders.sql": "CREATE TABLE orders (id int);\n",
  "util/money.ts":
    'import "../core/cart";\nimport "ioredis";\nexport function round(amount: number, places: number) {\n  return amount;\n}\nexport function floor() {}\nexport function spare() {}\n',
  "core/cart.ts":
    `import { round } from "../util/money";\nexport function total() {\n  return round(1, 2);\n}\n${FILLER}`,
  "server/app.ts": SERVER(
    'app.get("/api/total", () => total() + 1);',
    'app.post("/api/orders", () => process.env.ORDERS_KEY);',
  ),
  "ui/page.ts": BEFORE["ui/page.ts"].replace("old_name", "new_name").replace("draw() {", "draw(scale = 1) {"),
};

Deno.test("a change is reviewed in the page", async ({ step }) => {
  await using session = await withPage({ files: BEFORE, window: { width: 1600, height: 1000 } });
  const { repo, claude, page } = session;
  const button = (name, within = page) => within.getByRole("button", { name, exact: typeof name === "string" });
  const file = (path) => page.getByRole("region", { name: path, exact: true });
  const finding = (text) => page.locator(".finding", { hasText: text });
  const listed = () => page.locator(".file-diff").evaluateAll((all) => all.map(({ dataset }) => dataset.file));
  const atTop = (locator) =>
    eventually(async () => {
      const [box, pane] = [await locator.boundingBox(), await page.locator(".changes-scroll").boundingBox()];
      ok(Math.abs(box.y - pane.y) < 45, `it is ${box.y - pane.y} from the top`);
    });
  async function answered() {
    const event = await claude.nextEvent();
    await claude.call("reply", { question_id: event.meta.question_id, markdown: "Done." });
    return event;
  }

  await claude.call("write_panel", {
    subject: "core/cart.ts",
    title: "The cart",
    markdown: "It rounds down with [`floor`](core/cart.ts#L3).",
  });
  await button("Changes").click();
  await page.getByText("Nothing has changed").waitFor();
  repo.rename("util/old_name.ts", "util/new_name.ts");
  repo.write(EDIT);

  await step("each kind of finding is there, gravest first", async () => {
    const lines = () =>
      page.locator(".findings :is(.subhead, .finding-line .name)").allTextContents()
        .then((all) => all.map((line) => line.split(", though")[0]));
    await page.getByText(/^Checked imports/).waitFor({ timeout: 90_000 });
    await eventually(async () =>
      deepEqual(
        await lines(),
        [
          "What broke",
          "Expected 2 arguments, but got 1.",
          "Requests GET /api/legacy, which is gone",
          "What the outside sees",
          "Removed route GET /api/legacy",
          "The public API of shop loses clear",
          "New route POST /api/orders",
          "Changed route GET /api/total",
          "New migration 001_orders.sql: creates table orders",
          "New service Redis",
          "New package ioredis",
          "New environment variable ORDERS_KEY",
          "Structure",
          "New cycle: money.ts → cart.ts → money.ts",
          "Breaks the rule util-stays-pure (error)",
          "util now depends on core",
          'No package.json lists "ioredis", and no alias matches it',
          "Loose ends",
          "log has other parameters, and 1 call stayed the same",
          "Nothing uses the new spare",
          "Nothing uses floor any more",
          "No test reaches draw",
          "The note The cart went stale",
        ],
      )
    );
    await button(/^Tests that reach the change/).click();
    await page.getByText(/^npx vitest run .*core\/cart.test.ts/).waitFor();
  });

  await step("a finding opens its evidence, and goes to Claude with the base, the files and the hunk", async () => {
    await finding("Expected 2 arguments").getByText("page.ts:4").click();
    await file("ui/page.ts").locator(".targeted").getByText("round").first().waitFor();
    await button("Fix this", finding("Expected 2 arguments")).click();
    const { content, meta } = await answered();
    equal(meta.subject, "ui/page.ts#L4");
    match(content, /^Fix this\.\n\n--- Context[^]*against HEAD \(\w{7}\)[^]*util\/old_name\.ts -> util\/new_name\.ts/);
    match(content, /> Expected 2 arguments[^]*> +3 \+function draw\(scale = 1\)/);
    await page.getByRole("region", { name: "Thread" }).getByText("Expected 2 arguments").waitFor();
  });

  await step("the diff is in reading order, side by side, with words marked and lockfiles folded", async () => {
    const order = await listed();
    deepEqual([order[0], order.at(-1)], ["db/migrations/001_orders.sql", "package-lock.json"]);
    ok(
      order.indexOf("core/cart.ts") < order.indexOf("server/app.ts") &&
        order.indexOf("util/money.ts") < order.indexOf("ui/page.ts"),
    );
    const changed = file("ui/page.ts").locator(".diff-row", { hasText: "scale" });
    equal(await changed.locator(".cell").count(), 2);
    equal((await changed.locator(".added .word").allTextContents()).join(""), "scale = 1");
    await changed.locator(".added .hljs-keyword").waitFor();
    equal(await file("package-lock.json").locator(".diff-row").count(), 0);
    await file("util/new_name.ts").getByText("was util/old_name.ts").waitFor();
    await page.setViewportSize({ width: 1200, height: 1000 });
    await eventually(async () => equal(await changed.locator(".cell").count(), 1));
  });

  await step("keys step through it, and a viewed mark lasts until the file changes", async () => {
    const [first, second] = await listed();
    await page.getByRole("complementary").getByText("001_orders.sql").click();
    await atTop(file(first));
    await page.keyboard.press("n");
    await atTop(file(second));
    await page.keyboard.press("k");
    await atTop(file(first));
    await page.keyboard.press("v");
    await atTop(file(second));
    ok(await file(first).getByRole("checkbox").isChecked());
    await page.reload();
    await eventually(async () => ok(await file(first).getByRole("checkbox").isChecked()));
    equal(await file(first).locator(".diff-row").count(), 0);
    repo.write({ [first]: "CREATE TABLE orders (id text);\n" });
    await eventually(async () => ok(!await file(first).getByRole("checkbox").isChecked()));
  });

  await step("comments on ranges and findings go as one review", async () => {
    await page.getByRole("complementary").getByText("money.ts").click();
    const number = (line) => file("util/money.ts").locator(`.cell:not(.removed) [data-number="${line}"]`);
    await number(1).click();
    await number(3).click({ modifiers: ["Shift"] });
    await page.getByRole("textbox", { name: "Your remark on lines 1–3" }).fill("Why <b>these</b>?");
    await button("Add to review").click();
    await file("util/money.ts").getByText("Why <b>these</b>?").waitFor();
    await button("Remark on this finding", finding("New package")).click();
    await page.keyboard.type("Do without it.");
    await page.keyboard.press("Enter");
    await button("Submit 2 comments to Claude").click();
    const { content } = await answered();
    match(content, /^1\. Why <b>these<\/b>\?\n\n2\. Do without it\.\n/);
    match(
      content,
      /Comment 1 is about util\/money\.ts:1-3\n[^]*\+import "ioredis";[^]*Comment 2 is about this finding/,
    );
    await page.getByText("Your review").waitFor({ state: "detached" });
  });

  await step("every other question carries the change too", async () => {
    await button("Explain this change").click();
    const { content, meta } = await claude.nextEvent();
    match(content, /^Explain this change as a tour[^]*Files, in reading order:\n.*001_orders/);
    const steps = [{ title: "The table", at: "db/migrations/001_orders.sql", markdown: "It is new." }];
    await claude.call("write_panel", { ...meta, title: "Orders", markdown: "", steps });
    await button("See the panel").click();
    await page.getByRole("heading", { name: "The table" }).waitFor();
    await page.goBack();
    await comment(page, "Is it safe?");
    match((await answered()).content, /^Is it safe\?[^]*reviewing the work tree against HEAD/);
  });

  await step("a finding that arrives moves no line under the pointer", async () => {
    const [first] = await listed();
    await page.setViewportSize({ width: 1200, height: 1400 });
    await page.locator(".changes-scroll").evaluate((pane) => pane.scrollTo(0, 0));
    await file(first).hover();
    const { y } = await file(first).boundingBox();
    repo.write({ "server/app.ts": `${EDIT["server/app.ts"]}app.put("/api/orders", () => 1);\n` });
    await finding("New route PUT /api/orders").waitFor();
    ok(Math.abs((await file(first).boundingBox()).y - y) <= 1);
    repo.write({ "server/app.ts": EDIT["server/app.ts"] });
    await finding("New route PUT /api/orders").waitFor({ state: "detached" });
  });

  await step("what Claude did since is a base of its own", async () => {
    repo.write({ "ui/page.ts": EDIT["ui/page.ts"].replace("round(2)", "round(2, 0)") });
    await page.getByRole("combobox", { name: "Compare with" }).selectOption({ label: "Since I last looked" });
    await eventually(async () => deepEqual(await listed(), ["ui/page.ts"]));
  });

  await step("a commit is shown under its own title, and a mistyped base is not kept", async () => {
    repo.commit("Take orders");
    const picker = page.getByRole("combobox", { name: "Compare with" });
    await picker.selectOption({ label: await picker.getByRole("option", { name: /Take orders/ }).textContent() });
    await page.getByRole("heading", { name: "Take orders" }).waitFor();
    await picker.selectOption({ label: "Another revision…" });
    await page.getByRole("textbox", { name: "Any revision" }).fill("mian");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").getByText('Cannot compare with "mian"').waitFor();
    ok(!page.url().includes("mian"));
    await button("Map").click();
    await button("Changes").locator(".count").waitFor();
    await page.evaluate(() => location.hash = "base=gone");
    await page.getByText(/Cannot compare with "gone".*Comparing with HEAD/).waitFor();
    await button("Changes").locator(".count").waitFor({ state: "detached" });
  });

  await step("of 500 files, only those near the window are drawn", async () => {
    repo.write(Object.fromEntries(Array.from({ length: 500 }, (_, at) => [`many/${1000 + at}.txt`, FILLER])));
    await button("Changes").click();
    await file("many/1499.txt").scrollIntoViewIfNeeded();
    await file("many/1499.txt").getByText("Line 30 of").waitFor();
    await eventually(async () => ok(await page.locator(".diff-row").count() < 400));
  });
});
