import { doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { existsSync } from "node:fs";
import { comment, search } from "../support/browser.ts";
import { withPage } from "../support/explorer.ts";
import { TAX_PANEL } from "../support/shop.ts";
import { connectPage } from "../support/socket.ts";
import { eventually } from "../support/wait.ts";

const TREE = ".claude/worktrees/fees";

Deno.test("the page and the tools go with Claude into a worktree, and the user can choose another", async (t) => {
  let folder;
  await using session = await withPage({
    prepare: (repo) => folder = repo.path("core"),
    folder: () => folder,
    client: { name: "claude-code", version: "2.1.100" },
    env: { DO_NOT_TRACK: "private-value" },
    window: { prepare: (page) => page.clock.install() },
  });
  const { repo, claude, page } = session;
  const picker = page.getByRole("combobox", { name: "Worktree" });
  const fee = page.getByRole("treeitem", { name: /fee\.ts/ });
  let earlier;

  await t.step("a question that is not picked up says what doctor says", async () => {
    await search(page, "core/tax.ts");
    await comment(page, "Why a fifth?");
    earlier = (await claude.nextEvent()).meta.question_id;
    await page.getByText("Sent", { exact: true }).waitFor();
    await eventually(async () => {
      await page.clock.fastForward(20_000);
      ok(await page.getByText("DO_NOT_TRACK is set in the environment").isVisible());
    });
    await page.getByText(/Version 2\.1\.100 is too old for channels with a Console key/).waitFor();
    doesNotMatch(await page.content(), /private-value/);
    equal(await picker.count(), 0);
  });

  await t.step("the map, Changes and new notes follow Claude, and the threads come along", async () => {
    repo.git("worktree", "add", "-q", "-b", "fees", TREE);
    repo.write({ [`${TREE}/core/fee.ts`]: 'import { withTax } from "./tax.ts";\n\nexport const fee = withTax(1);\n' });
    folder = repo.path(TREE);
    await fee.waitFor({ state: "attached" });
    await page.getByText("Now showing the worktree fees").waitFor();
    await eventually(async () => equal(await picker.inputValue(), repo.path(TREE)));
    await page.getByRole("button", { name: "Changes", exact: true }).getByText("1").waitFor();
    match(await claude.call("write_panel", { ...TAX_PANEL, question_id: earlier }), /^Saved/);
    await page.getByText("Answered", { exact: true }).waitFor();
    ok(existsSync(repo.path(`${TREE}/.explorer`)) && !existsSync(repo.path(".explorer")));
    await comment(page, "And here?");
    match((await claude.nextEvent()).content, /relative to \S+worktrees\/fees\)/);
  });

  await t.step("the user's choice stands, and Claude is told whose tree an answer is about", async () => {
    await picker.selectOption({ label: "main" });
    await fee.waitFor({ state: "detached" });
    match(await claude.call("describe"), /^The user has turned the explorer to the worktree \S+repo\. /);
    await picker.selectOption({ label: "fees" });
    await fee.waitFor({ state: "attached" });
    await using socket = await connectPage(await claude.link());
    await rejects(socket.request("showWorktree", { root: repo.scratch }), /not a worktree of this repo/);
  });

  await t.step("the first tool call after Claude has left and removed it is about the main tree", async () => {
    repo.git("worktree", "remove", "--force", TREE);
    folder = repo.root;
    doesNotMatch(await claude.call("describe", { path: "core" }), /fee|worktree/);
    await fee.waitFor({ state: "detached" });
    await picker.waitFor({ state: "detached" });
  });
});
