import { deepEqual, doesNotMatch, equal, match } from "node:assert/strict";
import { search } from "../support/browser.ts";
import { withPage } from "../support/explorer.ts";
import { SHAPES } from "../support/shapes.ts";
import { eventually } from "../support/wait.ts";

const FILES = {
  ...SHAPES.monorepo,
  "apps/web/package.json": '{ "name": "web", "dependencies": { "express": "5" } }',
  "apps/web/db.ts": 'import "../../packages/p1/src/m0.ts";\n',
  "apps/web/routes.ts": `import express from "express";

const app = express();
app.get("/health", function health() {});
app.post("/login", function login() {});
app.post("/orders", function addOrder() {});
`,
  "README.md":
    '<h1 align="center"><img src="logo.png"> Shop</h1>\n\nSells tea. See [the first package](packages/p1/README.md).\n',
  "packages/p1/README.md": "# Prices\n\nWorks out what a basket costs, with every discount taken off.\n",
  "docs/adr/0001-money.md":
    "---\ntitle: Money is cents\n---\nIt binds `packages/p1`.\n\n## Rounding\n\nBankers do it.\n",
  "CHANGELOG.md": "# Changes\n\nRounding in `packages/p1`.\n",
};

Deno.test("a newcomer reads the repo's docs, chooses notes from a plan, and keeps them fresh", async (t) => {
  await using session = await withPage({ files: FILES });
  const { repo, claude, page } = session;
  const button = (name) => page.getByRole("button", { name, exact: true });
  const source = page.getByRole("region", { name: "Source view" });
  const plan = page.getByRole("list", { name: "Notes to write" });
  async function writeNext(fields) {
    const { content, meta: { subject, question_id } } = await claude.nextEvent();
    await claude.call("write_panel", { subject, question_id, title: `On ${subject}`, markdown: "A note.", ...fields });
    return { subject, content };
  }

  await t.step("docs stand beside their part, read as text, and are found by search", async () => {
    await page.getByTitle("README.md", { exact: true }).first().click();
    await source.getByRole("heading", { name: "Shop" }).waitFor();
    doesNotMatch(await source.textContent(), /<p|<img/);
    await source.getByRole("link", { name: "the first package" }).click();
    await source.getByRole("heading", { name: "Prices" }).waitFor();
    await search(page, "packages/p1");
    const titles = page.locator(".doc-row > .name");
    await eventually(async () => deepEqual(await titles.allTextContents(), ["Prices", "Shop", "Money is cents"]));
    await search(page, "rounding");
    await source.getByRole("heading", { name: "Rounding" }).waitFor();
    await button("Close the source view").click();
  });

  await t.step("only the ticked notes are asked for, and each request names the notes before it", async () => {
    await button("Notes").click();
    await eventually(async () =>
      deepEqual((await plan.locator("b").allTextContents()).slice(0, 4), [
        "Overview",
        "POST /orders",
        "apps/web",
        "packages/p0",
      ])
    );
    for (const box of (await plan.getByRole("checkbox").all()).slice(2)) await box.uncheck();
    for (const name of ["apps/web", "packages/p1"]) await plan.getByRole("checkbox", { name }).check();
    await button("Write 4 notes").click();
    equal((await writeNext({ markdown: "[`app`](apps/web/routes.ts#L3)" })).subject, ".");
    const tour = await writeNext({ steps: [{ title: "Add", at: "apps/web/routes.ts#L6", markdown: "Here." }] });
    match(
      tour.content,
      /^Write a tour of what happens on POST \/orders[^]*"On \." on \. \(fresh\) in \.explorer\/panels\/overview/,
    );
    await page.getByText("2 of 4 notes written").waitFor();
  });

  await t.step("a stopped job withdraws its question, and resumes", async () => {
    const { meta: { question_id } } = await claude.nextEvent();
    await button("Stop").click();
    await eventually(async () => match(await claude.call("pending_questions"), /^0 unanswered/));
    match(await claude.call("acknowledge", { question_id }), /withdrew/);
    const { messages } = await claude.client.getPrompt({ name: "write_architecture_notes" });
    match(messages[0].content.text, /\n1\. apps\/web \(.*3 routes/);
    await button("Write 2 notes").click();
    const markdown = "Serves the shop, as [the overview](.explorer/panels/overview.json) says.";
    deepEqual([(await writeNext({ markdown })).subject, (await writeNext()).subject], ["apps/web", "packages/p1"]);
    await button("Write 0 notes").waitFor();
    await page.getByRole("button", { name: /^On apps\/web Fresh/ }).click();
    await page.getByRole("link", { name: "the overview" }).click();
    await page.getByRole("heading", { name: "On .", exact: true }).waitFor();
  });

  await t.step("describe leads with the nearest note, and names the docs", async () => {
    match(
      await claude.call("describe", { path: "apps/web/routes.ts" }),
      /^The team's note.*"On apps\/web".*\n> Serves the shop/,
    );
    match(
      await claude.call("describe", { path: "packages/p1" }),
      /own docs on it:\s+packages\/p1\/README.md: "Prices"/,
    );
  });

  await t.step("one action refreshes every stale note", async () => {
    const edited = FILES["apps/web/routes.ts"].replace("express()", "express({})").replace(
      "addOrder()",
      "addOrder(req)",
    );
    repo.write({ "apps/web/routes.ts": edited });
    doesNotMatch(await claude.call("describe"), /team's note/);
    await button("Refresh 2 stale notes").click();
    for (const pattern of [/^Refresh this panel[^]*?in (\S+json)/, /^Refresh the tour[^]*?Tour .* in (\S+json)/]) {
      const { content, meta: { question_id } } = await claude.nextEvent();
      await claude.call("mend_panel", { panel: pattern.exec(content)[1], question_id });
    }
    await button("Write architecture notes").waitFor();
    doesNotMatch(await claude.call("read_notes"), /stale/);
  });
});
