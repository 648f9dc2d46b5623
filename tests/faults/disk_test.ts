import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { MAIN } from "../support/cli.ts";
import { playClaude } from "../support/claude.ts";
import { makeRepo } from "../support/repos.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";
import { connectPage } from "../support/socket.ts";
import { eventually } from "../support/wait.ts";

/** Real mounts and limits, in a namespace that ends with the process. Only Linux has those. */
const ignore = spawnSync("unshare", ["-rm", "mount", "-t", "tmpfs", "none", "/tmp"]).status !== 0;

function inNamespace(script) {
  return { command: ["unshare", "-rm", "sh", "-c", `${script} && exec "$@"`, "sh", Deno.execPath(), ...MAIN] };
}

Deno.test(
  "on a full disk, writes are refused with the cause, nothing is lost, and they work again later",
  { ignore },
  async () => {
    using repo = makeRepo(SHOP);
    const disks = [repo.path(".explorer"), repo.env.XDG_STATE_HOME];
    for (const disk of disks) mkdirSync(disk);
    await using claude = await playClaude(
      repo,
      inNamespace(disks.map((disk) => `mount -t tmpfs -o size=64k none ${disk}`).join(" && ")),
    );
    await using page = await connectPage(await claude.link());
    const question_id = await page.ask("core", "Before");
    await eventually(() => equal(page.question(question_id).state, "sent"));
    await claude.call("write_panel", TAX_PANEL);

    const inside = (path) => `/proc/${claude.pid}/root${path}`;
    for (const disk of disks) spawnSync("dd", ["if=/dev/zero", `of=${inside(disk)}/filler`, "bs=1k", "count=100"]);
    match(
      (await claude.attempt("write_panel", { ...TAX_PANEL, markdown: "Lost?" })).text,
      /Cannot save panel.*No space left/,
    );
    await rejects(page.ask("core", "During"), /Cannot store the thread.*No space left/);
    match(await claude.call("read_notes", { subject: "core/tax.ts" }), /Adds tax to a sum, in/);
    match(await claude.call("pending_questions"), /^1 unanswered[^]*Before/);
    equal(readdirSync(inside(repo.path(".explorer/panels"))).length, 1, "no half-written file stays");

    for (const disk of disks) spawnSync("rm", [`${inside(disk)}/filler`]);
    await claude.call("write_panel", { ...TAX_PANEL, markdown: "Saved.", question_id });
    deepEqual(claude.events().map(({ content }) => content.split("\n")[0]), ["Before"]);
  },
);

Deno.test(
  "in a read-only repo, the map and the conversation work, and a panel is refused with the cause",
  { ignore },
  async () => {
    using repo = makeRepo(SHOP);
    await using claude = await playClaude(repo, inNamespace(`mount --bind -o ro ${repo.root} ${repo.root}`));
    await using page = await connectPage(await claude.link());
    ok((await page.latest("graph")).graph.edges.length > 0);
    const question_id = await page.ask("core", "Explain this");
    match((await claude.attempt("write_panel", { ...TAX_PANEL, question_id })).text, /Cannot save panel.*Read-only/);
    await claude.call("reply", { question_id, markdown: "Prices." });
    await eventually(() => equal(page.question(question_id).state, "answered"));
  },
);

Deno.test(
  "at the system's real limit of watches, edits to code and panels still reach the page",
  { ignore },
  async () => {
    using repo = makeRepo(SHOP);
    await using claude = await playClaude(repo, inNamespace("echo 1 > /proc/sys/user/max_inotify_watches"));
    await using page = await connectPage(await claude.link());
    await page.latest("graph");
    repo.write({
      "core/new.ts": 'import "./tax.ts";\n',
      ".explorer/panels/mine.json": JSON.stringify({ subject: ".", title: "Mine", markdown: "" }),
    });
    match(JSON.stringify(await page.latest("graphPatch")), /core\/new\.ts/);
    await eventually(() => deepEqual(page.state("panels").map(({ title }) => title), ["Mine"]));
  },
);
