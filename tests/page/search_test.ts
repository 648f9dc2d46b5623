import { deepEqual, equal, ok } from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { search } from "../support/browser.ts";
import { run } from "../support/cli.ts";
import { withPage } from "../support/explorer.ts";
import { SHOP } from "../support/shop.ts";
import { eventually } from "../support/wait.ts";

const ROUTES = Object.fromEntries(Array.from({ length: 20 }, (_, at) => [
  `api/part${at}/route.ts`,
  `import { round } from "../../util/money.ts";\n${"\n".repeat(200)}export function POST() {\n  return round(1);\n}\n`,
]));

Deno.test("search and the way back", async (t) => {
  await using session = await withPage({ files: { ...SHOP, ...ROUTES } });
  const { repo, claude, browser, page } = session;
  const box = page.getByRole("combobox", { name: "Search" });
  const details = page.getByRole("complementary", { name: "Details" });
  const source = page.getByRole("region", { name: "Source view" });
  const assertSubject = (text) =>
    eventually(async () => equal(await details.locator(".full-path").textContent(), text));

  await t.step("a place is found as editors, stack traces and citations spell it", async () => {
    const places = [
      ["api/part17/route.ts#POST", "api/part17/route.ts#POST"],
      ["part18#POST", "api/part18/route.ts#POST"],
      ["api/part1/route.ts:100", "api/part1/route.ts#L100"],
      ["core/tax.ts#L5-L7", "core/tax.ts#L5-L7"],
      [repo.path("core/cart.ts"), "core/cart.ts"],
      ["file:///ci/build/util/money.ts:2:10", "util/money.ts#L2"],
    ];
    for (const [typed, subject] of places) {
      await search(page, typed);
      await assertSubject(subject);
    }
    await eventually(async () => deepEqual(await source.locator(".cited .number").allTextContents(), ["2"]));
  });

  await t.step("the source view follows a found file, and closes for a folder", async () => {
    await search(page, "app/main.ts");
    await source.getByText("main.ts", { exact: true }).waitFor();
    await search(page, "core");
    await source.waitFor({ state: "detached" });
  });

  await t.step("symbols of one name are all listed with their folders, and Escape clears the text", async () => {
    const explain = page.getByRole("button", { name: "Explain this" });
    await explain.press("/");
    await page.keyboard.type("POST");
    const rows = page.getByRole("listbox").getByRole("option", { name: /route\.ts/ });
    await eventually(async () => equal(new Set(await rows.allTextContents()).size, 20));
    await page.keyboard.press("Escape");
    equal(await box.inputValue(), "");
    ok(await explain.evaluate((button) => button === document.activeElement));
  });

  await t.step("a tour that is chosen starts", async () => {
    const steps = [{ title: "At the till", at: "app/main.ts#L5", markdown: "Here." }];
    await claude.call("write_panel", { subject: ".", title: "Buying tea", markdown: "A tour.", steps });
    await box.fill("Buying tea");
    await page.getByRole("option", { name: /Buying tea/ }).click();
    await details.getByRole("heading", { name: "At the till" }).waitFor();
  });

  await t.step("Back finds the caller tree as it was, and a second click on a site scrolls to it", async () => {
    await search(page, "withTax");
    await details.getByRole("button", { name: "Callers of Cart.total" }).click();
    await details.getByRole("button", { name: "checkout", exact: true }).click();
    await assertSubject("app/checkout.ts#checkout");
    await page.goBack();
    await details.getByRole("button", { name: /formatMoney\(cart\.total/ }).waitFor();

    await search(page, "util/money.ts#round");
    await details.getByRole("button", { name: /route\.ts/ }).first().click();
    const site = details.getByRole("button", { name: /return round\(1\)/ });
    await site.click();
    await source.locator(".cited").getByText("203").waitFor();
    await source.locator(".source-lines").evaluate((lines) => lines.scrollTo(0, 0));
    await source.locator(".cited").waitFor({ state: "detached" });
    await site.click();
    await source.locator(".cited").waitFor();
  });

  await t.step("Back finds the details scrolled as they were", async () => {
    await page.keyboard.press("Escape");
    const body = details.locator(".inspector-body");
    await details.getByRole("button", { name: /^Show \d+ more/ }).click();
    await body.locator(".section").last().scrollIntoViewIfNeeded();
    const top = await body.evaluate((body) =>
      new Promise((resolve) => requestAnimationFrame(() => resolve(body.scrollTop)))
    );
    ok(top > 0);
    await search(page, "core/cart.ts");
    await page.goBack();
    await eventually(async () => equal(await body.evaluate(({ scrollTop }) => scrollTop), top));
  });

  await t.step("focus stays near a control that Enter removes", async () => {
    const controls = [
      ["util/money.ts", /^Show \d+ more/, ".section .row"],
      ["core/cart.ts", /tax\.ts$/, ".inspector"],
      ["core/cart.ts", /^Cart\.add/, ".inspector"],
      ["core/cart.ts", /^Why tax/, ".inspector"],
      ["core/cart.ts", "Clear the selection", ".inspector *"],
      ["core/cart.ts:2", "Close the source view", "main"],
      ["core", "Go inside", ".inspector *"],
    ];
    async function assertFocusAfter(name, selector) {
      await page.getByRole("button", { name }).first().press("Enter");
      await eventually(async () =>
        ok(await page.evaluate((css) => document.activeElement.matches(css), selector), name)
      );
    }
    for (const [typed, name, selector] of controls) {
      await search(page, typed);
      await assertSubject(typed.replace(":", "#L"));
      await assertFocusAfter(name, selector);
    }
    await details.getByRole("button", { name: "Focus" }).click();
    await assertFocusAfter("Leave focus", ".breadcrumb");
  });

  await t.step("in an export, Source on a symbol shows its cited lines", async () => {
    const markdown = "See [`withTax`](core/tax.ts#L5-L7).";
    await claude.call("write_panel", { subject: "core/tax.ts#withTax", title: "Gross price", markdown });
    const out = join(repo.scratch, "notes.html");
    equal((await run(repo, ["export", "--out", out])).code, 0);
    const exported = await browser.open(pathToFileURL(out).href);
    await search(exported, "Gross price");
    await exported.getByRole("button", { name: "Source", exact: true }).click();
    await exported.getByRole("region", { name: "Source view" }).getByText("RATE").waitFor();
  });
});
