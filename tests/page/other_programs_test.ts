import { deepEqual, equal } from "node:assert/strict";
import { join } from "node:path";
import puppeteer from "puppeteer-core";
import { search } from "../support/browser.ts";
import { playClaude } from "../support/claude.ts";
import { run } from "../support/cli.ts";
import { withPage } from "../support/explorer.ts";
import { findFirefox } from "../support/find_browser.ts";
import { makeRepo, PROJECT } from "../support/repos.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";

Deno.test("the main job works in Firefox", { ignore: !findFirefox() }, async () => {
  using repo = makeRepo(SHOP);
  await using claude = await playClaude(repo);
  // Playwright drives only its own build of Firefox.
  await using browser = await puppeteer.launch({ browser: "firefox", executablePath: findFirefox(), timeout: 90_000 });
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  await page.setViewport({ width: 1440, height: 900 });
  await page.goto(await claude.link());
  await page.waitForSelector('[role="treeitem"]');
  await page.type('[role="combobox"]', "core/tax.ts\n");
  await page.locator("button::-p-text(Explain this)").click();
  const { subject, question_id } = (await claude.nextEvent()).meta;
  equal(subject, "core/tax.ts");
  await claude.call("write_panel", { ...TAX_PANEL, question_id });
  await page.waitForSelector("::-p-text(Sales tax)");
  await page.type('[aria-label="Comment"]', "Why twenty?");
  await page.locator("button::-p-text(Send)").click();
  await claude.call("reply", {
    question_id: (await claude.nextEvent()).meta.question_id,
    markdown: "A scripted reply.",
  });
  await page.waitForSelector("::-p-text(A scripted reply.)");
  deepEqual(faults, []);
});

Deno.test("what is handed to other programs", async (t) => {
  const odd = 'core/a #1 "é".ts';
  await using session = await withPage({ files: { ...SHOP, [odd]: 'import "./tax.ts";\nexport const a = 1;\n' } });
  const { repo, claude, page } = session;

  await t.step("an editor's link has the file and the line", async () => {
    await search(page, `${odd}:2`);
    const link = page.getByRole("link", { name: "Open in editor" });
    equal(await link.getAttribute("href"), `vscode://file${encodeURI(repo.root)}/core/a%20%231%20%22%C3%A9%22.ts:2`);
    await page.getByRole("combobox", { name: "Editor" }).selectOption("webstorm");
    const { searchParams } = new URL(await link.getAttribute("href"));
    deepEqual([searchParams.get("file"), searchParams.get("line")], [repo.path(odd), "2"]);
  });

  await t.step("Mermaid parses every exported diagram", async () => {
    const arrows = [{ from: 'end; "a" -->', to: "<b>[x]</b>", kind: "other", label: "50% | #1\n%%" }];
    const series = [{ name: 'a "b"', values: [1, -2.5] }];
    const blocks = [
      ...["diagram", "sequence"].map((type) => ({ type, arrows })),
      ...["bar", "line"].map((type) => ({ type, labels: ["a]", "b,"], series })),
      { type: "callers", symbol: "core/tax.ts#withTax" },
    ];
    await claude.call("write_panel", { ...TAX_PANEL, blocks });
    const { stdout } = await run(repo, ["export", "--markdown"]);
    const diagrams = [...stdout.matchAll(/```mermaid\n([^]*?)```/g)].map(([, text]) => text);
    const blank = await page.context().newPage();
    await blank.addScriptTag({ path: join(PROJECT, "node_modules/@mermaid-js/tiny/dist/mermaid.tiny.js") });
    const types = await blank.evaluate(
      (all) => Promise.all(all.map(async (text) => (await globalThis.mermaid.parse(text)).diagramType)),
      diagrams,
    );
    deepEqual(new Set(types), new Set(["flowchart-v2", "sequence", "xychart"]));
  });
});
