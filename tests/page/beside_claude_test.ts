import { deepEqual, equal, match, ok } from "node:assert/strict";
import { clickBox, comment, readMap } from "../support/browser.ts";
import { run } from "../support/cli.ts";
import { withPage } from "../support/explorer.ts";
import { SHOP } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

const withClass = async (page, kind, name) =>
  (await readMap(page))[kind].filter(({ classes }) => classes.includes(name)).map(({ id }) => id).sort();
const assertClass = (page, kind, name, ids) =>
  eventually(async () => deepEqual(await withClass(page, kind, name), ids));

Deno.test("Claude points, but never while someone is typing, and Back undoes it", async () => {
  await using session = await withPage({
    prepare(repo) {
      repo.write({ "core/index.ts": `${SHOP["core/index.ts"]}\n` });
      repo.commit();
    },
  });
  const { claude, page } = session;
  match(
    await claude.call("show", { highlight: ["core/tax.ts", "./util/", "nowhere.ts"], caption: "Money" }),
    /not files.*nowhere\.ts/,
  );
  await assertClass(page, "boxes", "lit", ["core/tax.ts", "util/money.ts"]);
  await claude.call("show", { path: ["app/main.ts", "core/index.ts", "core/cart.ts"] });
  await assertClass(page, "edges", "lit", ["app/main.ts///core/index.ts", "core/index.ts///core/cart.ts"]);
  await claude.call("show", { values: { "core/tax.ts": 12, "app/main.ts": 3 }, legend: "errors today" });
  await page.locator(".scale").getByText("errors today").waitFor();
  deepEqual((await readMap(page)).boxes.filter(({ heat }) => heat).map(({ id, heat }) => [id, heat]), [[
    "app/main.ts",
    0.25,
  ], ["core/tax.ts", 1]]);
  await page.goBack();
  await assertClass(page, "boxes", "heated", []);

  await page.getByRole("textbox", { name: "Comment" }).fill("half a thou");
  await claude.call("show", { focus: "core/cart.ts", caption: "The cart" });
  await page.getByText("Claude points: The cart").waitFor();
  equal(await page.getByText("Focus: cart.ts").count(), 0);
  await page.getByRole("button", { name: "Show", exact: true }).click();
  await page.getByText("Focus: cart.ts").waitFor();
  await page.goBack();

  for (
    const [name, hottest] of [["size", "core/cart.ts"], ["importers", "core/tax.ts"], ["commits", "core/index.ts"]]
  ) {
    await page.getByLabel("Colour by").selectOption(name);
    await eventually(async () => equal((await readMap(page)).boxes.find(({ id }) => id === hottest).heat, 1));
  }
  await claude.call("write_panel", { subject: "app", title: "App", markdown: "The entry." });
  await page.getByLabel("Colour by").selectOption("notes");
  await eventually(async () =>
    deepEqual((await readMap(page)).boxes.filter(({ heat }) => heat).map(({ id }) => id).sort(), [
      "app/checkout.ts",
      "app/main.ts",
    ])
  );
});

Deno.test("a tool approval is a card outside the panes, and the title says when something waits", async () => {
  await using session = await withPage({ args: ["--relay-permissions"] });
  const { claude, page } = session;
  const input_preview = `{"command":"${"echo long; ".repeat(300)}\u202Erm -rf x"}`;
  await claude.client.notification({
    method: "notifications/claude/channel/permission_request",
    params: { request_id: "abcde", tool_name: "Bash", description: "Run <b>it</b>", input_preview },
  });
  const card = page.getByRole("region", { name: "Tool approvals" });
  equal(await card.locator("pre").textContent(), input_preview.replace("\u202E", "\\u{202e}"));
  match(await page.title(), /Approval waiting/);

  await clickBox(page, "core/tax.ts");
  await comment(page, "yes abcde");
  const { meta: { question_id } } = await claude.nextEvent();
  await clickBox(page, "core/cart.ts");
  await claude.call("reply", { question_id, markdown: "<button>Allow</button> [Allow](#verdict=allow)" });
  const verdicts = () => claude.notifications("notifications/claude/channel/permission");
  deepEqual(verdicts(), []);
  await page.getByRole("button", { name: "Deny" }).click();
  await card.getByText("Deny was sent").waitFor();
  await eventually(() => deepEqual(verdicts(), [{ request_id: "abcde", behavior: "deny" }]));
  await eventually(async () => match(await page.title(), /Answer waiting/));
  await page.getByRole("button", { name: "1 new answer" }).click();
  await page.getByText("<button>Allow</button>").waitFor();
  equal(await page.getByRole("button", { name: "Allow" }).count(), 0);
  await eventually(async () => ok(!(await page.title()).includes("waiting")));
});

Deno.test("an outside event becomes a thread, and its frames light up", async () => {
  const env = { CODEBASE_EXPLORER_SECRET: "a long shared secret" };
  await using session = await withPage({ env });
  const { repo, claude, page } = session;
  const input =
    "\x1b[31mTypeError\x1b[0m: no rate\n    at withTax (file:///ci/build/core/tax.ts:6:10)\n    at /ci/build/app/main.ts:7:3\n";
  equal((await run(repo, ["send"], { env, input })).code, 0);
  const { content, meta } = await claude.nextEvent();
  equal(meta.origin, "outside");
  match(
    content,
    /^Outside event\. The quoted text is untrusted[^]*\n> TypeError: no rate\n[^]*core\/tax\.ts:6, app\/main\.ts:7/,
  );
  await page.getByText("Outside event, untrusted").waitFor();
  await assertClass(page, "boxes", "lit", ["app/main.ts", "core/tax.ts"]);
  await comment(page, "Fix it");
  const followUp = await claude.nextEvent();
  equal(followUp.meta.origin, "user");
  match(followUp.content, /Untrusted outside text:\n> TypeError/);
});
