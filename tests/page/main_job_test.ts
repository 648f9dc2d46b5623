import { deepEqual, equal, match, ok } from "node:assert/strict";
import { boxAt, clickBox, comment, mapDrawn, readMap, search } from "../support/browser.ts";
import { playClaude } from "../support/claude.ts";
import { panelFiles, withPage } from "../support/explorer.ts";
import { TAX_PANEL } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

Deno.test("click, event, panel, comment, reply, reload and restart", async (t) => {
  await using session = await withPage();
  const { repo, claude, browser, page } = session;
  const details = page.getByRole("complementary", { name: "Details" });
  const draft = page.getByRole("textbox", { name: "Comment" });
  let question_id;

  await t.step("selecting shows imports and importers and costs no turn", async () => {
    await clickBox(page, "core/tax.ts");
    await details.getByText("util/money.ts").waitFor();
    await details.getByText("core/cart.ts").first().waitFor();
    deepEqual(claude.events(), []);
  });

  await t.step("Explain this is one event with context, and shows its state", async () => {
    await page.getByRole("button", { name: "Explain this" }).click();
    const { content, meta } = await claude.nextEvent();
    question_id = meta.question_id;
    equal(meta.subject, "core/tax.ts");
    match(content, /^Explain this\n[^]*Imports: util\/money\.ts\nImported by: core\/cart\.ts, core\/index\.ts/);
    await details.getByText("Sent", { exact: true }).waitFor();
    await claude.call("acknowledge", { question_id });
    await details.getByText("Picked up").waitFor();
    await page.getByRole("button", { name: "Claude, by channel" }).waitFor();
    await page.getByRole("treeitem", { name: /tax\.ts.*1 thread/ }).waitFor({ state: "attached" });
  });

  await t.step("the panel appears live, and zoom, selection and draft stay", async () => {
    await page.mouse.move(...await boxAt(page, "core/tax.ts"));
    await eventually(async () => {
      await page.mouse.wheel(0, -100);
      ok((await readMap(page)).zoom > 1);
    });
    await draft.fill("Why twenty");
    const { zoom, pan } = await readMap(page);
    await claude.call("write_panel", { ...TAX_PANEL, question_id });
    await details.getByRole("heading", { name: "Sales tax" }).waitFor();
    await details.locator("pre .hljs-keyword").getByText("const").waitFor();
    await details.getByText("Answered").waitFor();
    const after = await readMap(page);
    deepEqual([after.zoom, after.pan], [zoom, pan]);
    ok(after.boxes.find(({ id }) => id === "core/tax.ts").classes.includes("selected"));
    equal(await draft.inputValue(), "Why twenty");
    await page.getByRole("treeitem", { name: /Adds tax to a sum.*1 panel/ }).waitFor({ state: "attached" });
  });

  await t.step("a follow-up carries the thread and the panel, and its reply is checked", async () => {
    await comment(page, "Why twenty percent?");
    const { content, meta } = await claude.nextEvent();
    match(
      content,
      /^Why twenty percent\?\n[^]*Existing panel: "Sales tax"[^]*Earlier in this thread:\nUser:\n> Explain this/,
    );
    const markdown = "It is **fixed** in [`RATE`](core/tax.ts#L3), not in [`VAT`](core/tax.ts#L3).";
    match(await claude.call("reply", { question_id: meta.question_id, markdown }), /not holding[^]*`VAT`/);
    await details.getByRole("link", { name: "RATE", exact: true }).waitFor();
    await details.getByRole("link", { name: /VAT.*does not hold/ }).waitFor();
    equal(await draft.inputValue(), "");
  });

  await t.step("a panel edited on disk appears live", async () => {
    const [file] = panelFiles(repo);
    repo.write({ [file]: repo.read(file).replace("Sales tax", "Value added tax") });
    await details.getByRole("heading", { name: "Value added tax" }).waitFor();
    await details.getByText("Edited by a person").waitFor();
  });

  await t.step("a reload and a new tab keep everything", async () => {
    await draft.fill("Unsent thought");
    await page.reload();
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    for (const each of [page, tab]) {
      await each.getByText("Why twenty percent?").waitFor();
      await eventually(async () =>
        equal(await each.getByRole("textbox", { name: "Comment" }).inputValue(), "Unsent thought")
      );
    }
  });

  await t.step("after a restart the panel, thread, view and draft are there", async () => {
    await claude[Symbol.asyncDispose]();
    await page.getByText("Disconnected.").waitFor();
    await using next = await playClaude(repo);
    const reopened = await browser.open(await next.link());
    await reopened.getByRole("heading", { name: "Value added tax" }).waitFor();
    await reopened.getByText("Why twenty percent?").waitFor();
    equal(await reopened.getByRole("textbox", { name: "Comment" }).inputValue(), "Unsent thought");
    deepEqual([claude.errors, next.events()], [[], []]);
  });
});

Deno.test("a question that is not picked up gets advice, and the next session offers it", async () => {
  await using session = await withPage({ window: { prepare: (page) => page.clock.install() } });
  const { repo, claude, browser, page } = session;
  await search(page, "util/money.ts");
  await comment(page, "Is rounding safe?");
  const first = await claude.nextEvent();
  await page.getByText("Sent", { exact: true }).waitFor();
  await eventually(async () => {
    await page.clock.fastForward(16_000);
    ok(await page.getByText("No sign that Claude has picked this up").isVisible());
  });
  match(await page.locator(".thread .command").textContent(), /start|claude/);
  await page.getByRole("button", { name: "Resend" }).click();
  equal((await claude.nextEvent()).meta.question_id, first.meta.question_id);
  await claude[Symbol.asyncDispose]();

  await using next = await playClaude(repo);
  const reopened = await browser.open(await next.link());
  await reopened.getByText("1 question from an earlier session is unanswered").waitFor();
  deepEqual(next.events(), []);
  await reopened.getByRole("button", { name: "Ask Claude now" }).click();
  equal((await next.nextEvent()).meta.question_id, first.meta.question_id);
});

Deno.test("a tab that loses its connection catches up, with its draft", async () => {
  let cut;
  const prepare = (page) =>
    page.addInitScript(() => {
      const Real = WebSocket;
      globalThis.WebSocket = class extends Real {
        constructor(...args) {
          super(...args);
          globalThis.socket = this;
        }
      };
    });
  await using session = await withPage({ window: { prepare } });
  const { claude, page } = session;
  await clickBox(page, "core/tax.ts");
  await page.route("**/token", (route) => cut ? route.abort() : route.continue());
  cut = true;
  await page.evaluate(() => globalThis.socket.close());
  await page.getByText("Disconnected.").waitFor();
  await comment(page, "Typed while away");
  await page.getByText("The explorer is not connected").waitFor();
  await claude.call("write_panel", TAX_PANEL);
  cut = false;
  await page.getByRole("heading", { name: "Sales tax" }).waitFor();
  await mapDrawn(page);
  await page.getByRole("button", { name: "Send", exact: true }).click();
  match((await claude.nextEvent()).content, /^Typed while away/);
});

Deno.test("a folder with no code says so, until it has some", async () => {
  await using session = await withPage({ files: { "notes.txt": "hello" }, window: { drawn: false } });
  await session.page.getByText("There is no code in this folder").waitFor();
  await comment(session.page, "What goes here?");
  equal((await session.claude.nextEvent()).meta.subject, ".");
  await session.page.getByRole("button", { name: "Thread on Whole repo" }).waitFor();
  session.repo.write({ "tool.rb": "print(1)\n" });
  await session.page.getByRole("treeitem", { name: /tool\.rb.*no import data/ }).waitFor({ state: "attached" });
});
