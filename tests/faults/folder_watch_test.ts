import { ok } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { watchFolder } from "../../lib/repo/watch/mod.ts";
import { withSocket } from "../support/explorer.ts";
import { makeRepo } from "../support/repos.ts";
import { eventually } from "../support/wait.ts";

Deno.test("a file is seen however its folders' creation falls against the setting of the watch", async () => {
  using repo = makeRepo({}, { git: false });
  for (let round = 0; round < 150; round++) {
    const top = repo.path(String(round));
    Deno.mkdirSync(top);
    let seen = false;
    using _ = watchFolder(
      { platform: repo.platform, top, folder: `${top}/a/b` },
      () => seen ||= existsSync(`${top}/a/b/file`),
    );
    await new Deno.Command("sh", { args: ["-c", "mkdir a; mkdir a/b; sleep 0.005; : > a/b/file"], cwd: top }).output();
    await eventually(() => ok(seen, `round ${round}`));
  }
});

Deno.test("a named pipe neither hangs the explorer nor keeps edits from the page", async () => {
  await using session = await withSocket();
  const { repo, claude, page } = session;
  async function pushed(path) {
    repo.write({ [path]: "" });
    await eventually(() => ok(JSON.stringify(page.messages).includes(path), path));
  }
  await page.latest("graph");
  await pushed("before.ts");
  execFileSync("mkfifo", [repo.path("pipe")]);
  repo.write({ "new/folder.ts": "" });
  ok(await claude.call("describe", { path: "new/folder.ts" }));
  await pushed("during.ts");
  await pushed("new/after.ts");
});
