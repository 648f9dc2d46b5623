import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import fc from "fast-check";
import { Explorer } from "../../lib/explorer.ts";
import { playClaude } from "../support/claude.ts";
import { withSocket } from "../support/explorer.ts";
import { makeRepo, PROJECT } from "../support/repos.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";
import { connectPage } from "../support/socket.ts";
import { eventually } from "../support/wait.ts";

/** A stopped process has left the disk as a killed one would, and needs no new start. So only every tenth stop is a kill. */
Deno.test("at 200 random stops and after kill -9, every confirmed question and panel is whole", async () => {
  using repo = makeRepo(SHOP);
  using explorer = new Explorer(repo);
  const confirmed = [];
  function assertWhole() {
    const panels = explorer.panels.store.readAll();
    const { threads, problems } = explorer.conversation.store.readAll();
    deepEqual([...panels.values().flatMap(({ problem }) => problem ? [problem] : []), ...problems], []);
    const texts = new Map(threads.flatMap(({ questions }) => questions.map(({ id, text }) => [id, text])));
    for (const { question, text } of confirmed.filter(({ question }) => question)) equal(texts.get(question), text);
    for (const { panel, text } of confirmed.filter(({ panel }) => panel)) {
      const { markdown } = panels.get(panel).value.file;
      // A later write of the same panel may have landed without being confirmed.
      ok(markdown >= text && markdown.length === text.length);
    }
  }

  const delays = fc.array(fc.integer({ min: 0, max: 12 }), { minLength: 10, maxLength: 10 });
  const rounds = fc.sample(delays, { seed: 20270102, numRuns: 20 }).entries();
  const { root, name, inGit, platform, stateDir, cacheDir } = repo;
  const args = ["run", "-A", "--config", join(PROJECT, "deno.json"), join(import.meta.dirname, "writer.ts")];
  // Two at a time, so that some also die while the other waits for their lock.
  await Promise.all([0, 1].map(async () => {
    for (const [round, delays] of rounds) {
      const child = spawn(Deno.execPath(), [
        ...args,
        JSON.stringify({ root, name, inGit, platform, stateDir, cacheDir }),
        String(round),
      ], { stdio: ["ignore", "pipe", "inherit"] });
      const lines = createInterface(child.stdout).on("line", (line) => confirmed.push(JSON.parse(line)));
      const closed = once(child, "close");
      try {
        await Promise.race([once(lines, "line"), closed]);
        for (const delay of delays) {
          Deno.kill(child.pid, "SIGCONT");
          await setTimeout(delay);
          Deno.kill(child.pid, "SIGSTOP");
          assertWhole();
        }
      } finally {
        child.kill("SIGKILL");
      }
      deepEqual(await closed, [null, "SIGKILL"]);
    }
  }));

  await explorer.panelWriter.write(TAX_PANEL.subject, TAX_PANEL);
  deepEqual(readdirSync(repo.path(".explorer/panels")).filter((name) => !name.endsWith(".json")), []);
  deepEqual((await explorer.panels.current()).problems, []);
  assertWhole();
  ok(confirmed.some(({ question }) => question) && confirmed.filter(({ panel }) => panel).length >= 20);
});

Deno.test("two processes and several tabs see one conversation, and a question is claimed once", async () => {
  await using session = await withSocket();
  const { repo, claude, page } = session;
  await using tab = await connectPage(await claude.link());
  await using other = await playClaude(repo);
  await using otherPage = await connectPage(await other.link());
  const ids = await Promise.all(Array.from({ length: 10 }, (_, at) => page.ask("core", `Question ${at}`)));
  await eventually(() => deepEqual(claude.events().map(({ meta }) => meta.question_id), ids));
  for (const question_id of ids) {
    const claims = await Promise.all([claude, other, claude].map((each) => each.call("acknowledge", { question_id })));
    equal(claims.filter((text) => text.startsWith("Picked up")).length, 1, claims.join("\n"));
    equal(claims.filter((text) => text.startsWith("Already taken")).length, 2);
  }
  await other.call("write_panel", { ...TAX_PANEL, question_id: ids[0] });
  for (const each of [page, tab, otherPage]) {
    await eventually(() => deepEqual([each.question(ids[0]).state, each.state("panels").length], ["answered", 1]));
  }
  deepEqual(other.events(), []);

  Deno.kill(claude.pid, "SIGKILL");
  await claude.closed;
  match(await other.call("pending_questions"), /^9 unanswered/);
});

Deno.test("when the repo is deleted, the page is told and nothing brings it back", async () => {
  await using session = await withSocket();
  const { repo, claude, page } = session;
  await claude.call("write_panel", TAX_PANEL);
  repo.remove(".");
  ok((await claude.attempt("write_panel", TAX_PANEL)).isError);
  await page.latest("graphFailure");
  await page.ask(".", "Where did it go?");
  match((await claude.nextEvent()).content, /^Where did it go\?/);
  ok(!existsSync(repo.root));
  await rejects(page.request("source", { path: "core/tax.ts" }), /Cannot/);
});
