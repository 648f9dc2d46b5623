import { deepEqual, equal, match, ok } from "node:assert/strict";
import { mergeChange } from "../../lib/protocol/drafts.ts";
import { clickBox, mapDrawn, search } from "../support/browser.ts";
import { playClaude } from "../support/claude.ts";
import { run } from "../support/cli.ts";
import { panelFiles, withPage } from "../support/explorer.ts";
import { TAX_PANEL } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

const commentOn = (page) => page.getByRole("textbox", { name: "Comment" });
const assertDraft = (page, text) => eventually(async () => equal(await commentOn(page).inputValue(), text));
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** Plays another program that takes a port and agrees to everything. Gives what the page told it that holds a text. */
async function heardByStranger(port, text) {
  const heard = [];
  const seen = { posts: 0, closes: 0 };
  await using _server = Deno.serve({ hostname: "127.0.0.1", port, onListen() {} }, async (request) => {
    if (!request.headers.has("upgrade")) {
      heard.push(await request.text());
      if (request.method === "POST") seen.posts++;
      return new Response(null, { status: 204 });
    }
    const { socket, response } = Deno.upgradeWebSocket(request, { protocol: "explorer" });
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", repo: { name: "" }, handoverSecret: "a guess" }));
    socket.onmessage = ({ data }) => heard.push(data);
    socket.onclose = () => seen.closes++;
    return response;
  });
  await eventually(() => ok(seen.posts > 1 && seen.closes > 0, "the page must hang up, and keep offering its text"));
  return heard.filter((message) => message.includes(text));
}

Deno.test("two changes to one comment both stay", () => {
  const cases = [
    ["Why", "Why this?", "Why", "Why this?"],
    ["", "mine", "theirs", "theirs\nmine"],
    ["Why", "Why $& mine", "Why theirs", "Why $& mine theirs"],
    ["Sent.", "", "Sent. And more", " And more"],
    ["Sent.", "Sent. And more", "", "Sent. And more"],
    ["", "twice", "twice", "twice"],
  ];
  for (const [base, value, stored, merged] of cases) {
    equal(mergeChange({ key: "draft:.", base, value }, stored), merged);
  }
});

Deno.test("typed text is never lost", async (t) => {
  const env = { CODEBASE_EXPLORER_SECRET: "a long shared secret" };
  await using session = await withPage({ env });
  const { repo, claude, browser, page } = session;

  await t.step("two tabs on one subject share its draft", async () => {
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await mapDrawn(tab);
    await commentOn(page).fill("From one tab.");
    await assertDraft(tab, "From one tab.");
    await commentOn(tab).press("End");
    await commentOn(tab).pressSequentially(" And another.");
    await assertDraft(page, "From one tab. And another.");
    await tab.close();
  });

  await t.step("an outside event is only offered while a comment is half written", async () => {
    await page.getByRole("button", { name: "Changes" }).click();
    await assertDraft(page, "From one tab. And another.");
    equal((await run(repo, ["send"], { env, input: "Build failed" })).code, 0);
    await page.getByText("An outside event arrived").waitFor();
    await page.getByText("Nothing has changed").waitFor();
    await press(page, "Map");
  });

  await t.step("an edit outlives its panel, and saving brings the panel back", async () => {
    await claude.call("write_panel", TAX_PANEL);
    await clickBox(page, "core/tax.ts");
    await press(page, "Edit panel");
    await page.getByLabel("Markdown").fill("Finance owns");
    repo.remove(panelFiles(repo)[0]);
    await page.getByText("This panel was deleted while you were editing").waitFor();
    await page.keyboard.type(" the rate.");
    await press(page, "Save");
    await page.getByText("Edited by a person").waitFor();
    deepEqual(JSON.parse(repo.read(panelFiles(repo)[0])).markdown, ["Finance owns the rate."]);
  });

  await t.step("a tour's steps have fields, and a fault is said beside its field", async () => {
    const steps = ["One", "Two"].map((title) => ({ title, at: "app/main.ts", markdown: "Text." }));
    const blocks = [{ type: "text", markdown: "A block." }];
    await claude.call("write_panel", { subject: "app/main.ts", title: "A tour", markdown: "Intro.", steps, blocks });
    await search(page, "app/main.ts");
    await page.getByRole("heading", { name: "A tour" }).waitFor();
    await press(page, "Edit panel");
    const [title, figures] = [page.getByLabel("Title"), page.getByLabel("Blocks, as JSON")];
    const json = await figures.inputValue();
    await title.fill("");
    await figures.fill(json.replace("blocks", "blokcs"));
    await press(page, "Save");
    await page.locator(".field", { has: title }).getByText("This cannot be empty.").waitFor();
    match(await page.locator(".field", { has: figures }).getByRole("alert").textContent(), /blokcs/);
    await title.fill("A tour");
    await figures.fill(json);
    const second = page.getByRole("group", { name: "Step 2" });
    await second.getByLabel("Heading").fill("First now");
    await second.getByRole("button", { name: "Move up" }).click();
    await press(page, "Save");
    await page.getByText("Panel saved: A tour").waitFor();
    const saved = JSON.parse(repo.read(panelFiles(repo).find((file) => file.includes("tour"))));
    deepEqual([saved.steps.map(({ title }) => title), saved.blocks.length], [["First now", "One"], 1]);
  });

  await t.step("what is typed while the explorer is down reaches the next one", async () => {
    await search(page, "util/money.ts");
    await page.getByRole("heading", { name: "money.ts" }).waitFor();
    await commentOn(page).fill("Before.");
    await claude[Symbol.asyncDispose]();
    await page.getByText("Disconnected.").waitFor();
    await page.keyboard.type(" After.");
    deepEqual(await heardByStranger(Number(new URL(page.url()).port), "After"), []);
    await using next = await playClaude(repo);
    const reopened = await browser.open(await next.link());
    await search(reopened, "util/money.ts");
    await assertDraft(reopened, "Before. After.");

    const { origin } = new URL(page.url());
    const attempts = [["/drafts", { method: "POST", headers: { origin }, body: "[]".repeat(30) }], ["/"], ["/token"]];
    const statuses = [];
    for (const [path, options] of attempts) {
      const response = await fetch(`${origin}${path}`, options);
      await response.body?.cancel();
      statuses.push(response.status);
    }
    deepEqual(statuses, [401, 404, 404], "the old port takes sealed drafts and nothing else");
  });
});
