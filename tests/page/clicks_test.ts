import { deepEqual, equal, ok } from "node:assert/strict";
import { mapDrawn, readMap } from "../support/browser.ts";
import { playClaude } from "../support/claude.ts";
import { panelFiles, withPage } from "../support/explorer.ts";
import { SHAPES } from "../support/shapes.ts";
import { connectPage } from "../support/socket.ts";
import { eventually } from "../support/wait.ts";

function requestApproval(claude, request_id, input_preview) {
  return claude.client.notification({
    method: "notifications/claude/channel/permission_request",
    params: { request_id, tool_name: "Bash", description: "Run a command", input_preview },
  });
}

async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

const allowOn = (page, text) => page.locator(".approval", { hasText: text }).getByRole("button", { name: "Allow" });

Deno.test("a click acts once, on what the user read", async (t) => {
  await using session = await withPage({ files: SHAPES.monorepo, args: ["--relay-permissions"] });
  const { repo, claude, page } = session;
  const verdicts = () => claude.notifications("notifications/claude/channel/permission");

  await t.step("a double click on a box's + opens it and selects nothing", async () => {
    const { bounds } = (await readMap(page)).boxes.find(({ id }) => id === "packages/p1");
    const corner = await page.getByTestId("map").boundingBox();
    await page.mouse.dblclick(corner.x + bounds.x1 + 8, corner.y + bounds.y1 + 8, { delay: 100 });
    await mapDrawn(page);
    deepEqual((await readMap(page)).frames.map(({ id }) => id), ["packages/p1"]);
    ok(!/selection|root/.test(page.url()), page.url());
  });

  await t.step("a double click on Save or Delete acts once, and each deletion has its Undo", async () => {
    for (const name of ["p1", "p2", "p3"]) {
      await claude.call("write_panel", { subject: `packages/${name}`, title: name, markdown: "A note." });
    }
    await page.getByRole("button", { name: "Notes", exact: true }).click();
    await page.getByRole("button", { name: "Edit panel" }).click();
    await page.getByLabel("Markdown").fill("Edited.");
    await page.getByRole("button", { name: "Save", exact: true }).evaluate((save) => [save.click(), save.click()]);
    await page.getByText("Edited by a person").waitFor();

    const remove = page.getByRole("button", { name: "Delete panel" });
    await page.mouse.move(...await centreOf(remove));
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await page.getByRole("heading", { name: "p2" }).waitFor();
    }
    await remove.click();
    const deletions = page.locator(".toast", { hasText: "Panel deleted" });
    await eventually(async () => equal(await deletions.count(), 2));
    for (const name of ["p1", "p2"]) await deletions.filter({ hasText: name }).getByText("Undo").click();
    await eventually(() => equal(panelFiles(repo).length, 3));
    ok(!repo.read(panelFiles(repo)[0]).includes("concurrent"));
  });

  await t.step("no approval moves while the pointer rests on one", async () => {
    await requestApproval(claude, "aaaaa", "ls");
    await requestApproval(claude, "bbbbb", "git status");
    await requestApproval(claude, "ccccc", "rm -rf build");
    await allowOn(page, "git status").click({ trial: true });
    const resting = await centreOf(allowOn(page, "git status"));
    await allowOn(page, "ls").first().click();
    await page.mouse.move(...resting);
    // Another connection shows when the server has dropped the first card.
    await using other = await connectPage(await claude.link());
    await eventually(async () => equal((await other.latest("approvals")).approvals.length, 2));
    await page.mouse.click(...resting);
    await eventually(() => deepEqual(verdicts().map(({ request_id }) => request_id), ["aaaaa", "bbbbb"]));
    await page.getByRole("button", { name: "Dismiss: I answered" }).last().click();
    await page.mouse.move(700, 800);
    await page.locator(".approvals").waitFor({ state: "detached" });
  });

  await t.step("a long preview leaves its buttons in view, and they go when the server does", async () => {
    await requestApproval(claude, "ddddd", "echo line\n".repeat(60));
    const [, y] = await centreOf(allowOn(page, "echo line"));
    ok(y < (await page.locator(".approvals").boundingBox()).height);
    await claude[Symbol.asyncDispose]();
    await page.getByText("Disconnected.").waitFor();
    equal(await page.getByRole("button", { name: "Allow" }).count(), 0);
  });

  await t.step("each tab keeps the trust of its own link, in either order", async () => {
    for (const order of [["user", "exposed"], ["exposed", "user"]]) {
      await using next = await playClaude(repo, { args: ["--relay-permissions"] });
      const links = { user: await next.link() };
      // Claude is given the link when no browser can be started.
      Deno.removeSync(next.browserProgram);
      links.exposed = /http:\S+/.exec(await next.call("open_explorer"))[0];
      await requestApproval(next, "eeeee", "make");
      const tabs = [];
      for (const trust of [...order, "exposed"]) {
        const tab = await page.context().newPage();
        await tab.goto(links[trust]);
        await tab.locator(".approval").waitFor();
        tabs.push([trust, tab]);
      }
      for (const [trust, tab] of tabs) {
        await tab.reload();
        await tab.locator(".approval").waitFor();
        equal(await allowOn(tab, "make").count(), trust === "user" ? 1 : 0, `${trust} after ${order}`);
        await tab.close();
      }
    }
  });
});
