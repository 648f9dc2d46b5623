import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Explorer } from "../../lib/explorer.ts";
import { panelJsonSchema } from "../../lib/protocol/panel.ts";
import { playClaude } from "../support/claude.ts";
import { run } from "../support/cli.ts";
import { panelFiles } from "../support/explorer.ts";
import { makeRepo, PROJECT } from "../support/repos.ts";
import { SHOP, TAX_PANEL } from "../support/shop.ts";
import { openPanels } from "./support.ts";

Deno.test("a panel is one versioned file with stable keys and text as lines", async () => {
  using notes = openPanels();
  await notes.write({ ...TAX_PANEL, markdown: "Draft" });
  await notes.write(TAX_PANEL);
  const [file, ...others] = panelFiles(notes.repo);
  const stored = JSON.parse(notes.repo.read(file));
  deepEqual(others, []);
  deepEqual(Object.keys(stored), [
    "version",
    "subject",
    "title",
    "summary",
    "markdown",
    "written",
    "subjectHash",
    "sketches",
    "anchors",
  ]);
  deepEqual([stored.version, stored.markdown], [1, TAX_PANEL.markdown.split("\n")]);
});

Deno.test("a file with comments and trailing commas reads as a clean one, and a rewrite keeps the comments", async () => {
  using notes = openPanels();
  await notes.write(TAX_PANEL);
  const [file] = panelFiles(notes.repo);
  const [clean] = (await notes.checked()).panels;
  notes.repo.write({
    [file]: notes.repo.read(file).replace('"title"', '// Ask finance.\n"title"').replace(/\n}\n$/, ",\n}"),
  });
  deepEqual((await notes.checked()).panels.map((panel) => ({ ...panel, revision: clean.revision })), [clean]);
  await notes.write({ ...TAX_PANEL, markdown: "Again." });
  deepEqual(JSON.parse(notes.repo.read(file)).comments, ["// Ask finance."]);
});

Deno.test("the published JSON Schema is the one that files are read with", () => {
  deepEqual(JSON.parse(Deno.readTextFileSync(join(PROJECT, "docs/panel.schema.json"))), panelJsonSchema());
});

Deno.test("a panel and a thread of format version 1 open whole", async () => {
  using notes = openPanels();
  const fixtures = join(PROJECT, "tests/fixtures/format_1");
  cpSync(join(fixtures, "panel.json"), notes.repo.path(".explorer/panels/panel.json"));
  cpSync(join(fixtures, "thread.json"), join(notes.repo.stateDir, "threads/0a1b2c3d4e.json"));
  const { panels: [panel], problems } = await notes.checked();
  deepEqual([problems, panel.freshness, panel.editedByPerson, panel.kept.length, panel.steps.length], [
    [],
    "fresh",
    false,
    1,
    1,
  ]);
  deepEqual(panel.blocks.map(({ type }) => type), ["text", "excerpt", "diagram", "sequence", "callers", "bar", "line"]);
  deepEqual(notes.explorer.conversation.store.readAll(), {
    threads: [JSON.parse(Deno.readTextFileSync(join(fixtures, "thread.json")))],
    problems: [],
  });
});

Deno.test("a bad file is a named problem, is left untouched, and takes nothing else down", async () => {
  using notes = openPanels();
  const { repo } = notes;
  const { id } = await notes.write(TAX_PANEL);
  const conflicted = `<<<<<<< HEAD\n${repo.read(`.explorer/panels/${id}.json`)}=======\n>>>>>>> other\n`;
  const bad = {
    [id]: [conflicted, /merge conflict markers/],
    newer: ['{"version": 2, "body": {}}', /format version 2; upgrade/],
    auth: ['{"version": 1, "subject": ".", "markdown": []}', /^Cannot read panel "auth\.json": "title" is missing$/],
    cut: ['{"version": 1, "sub', /not valid JSON/],
    huge: [" ".repeat(4_000_001), /larger than 4000000 bytes/],
  };
  for (const [name, [text]] of Object.entries(bad)) repo.write({ [`.explorer/panels/${name}.json`]: text });
  symlinkSync(repo.path("package.json"), repo.path(".explorer/panels/link.json"));
  execFileSync("mkfifo", [repo.path(".explorer/panels/pipe.json")]);
  await notes.write(TAX_PANEL);
  await rejects(notes.explorer.panelEditor.remove("newer"), /format version 2/);

  const { panels, problems } = await notes.checked();
  deepEqual(panels.map(({ title }) => title), ["Sales tax"]);
  equal(problems.filter((problem) => problem.includes("not a regular file")).length, 2);
  for (const [name, [text, message]] of Object.entries(bad)) {
    match(problems.find((problem) => problem.includes(`"${name}.json"`)), message);
    equal(repo.read(`.explorer/panels/${name}.json`), text);
  }
  equal((await run(repo, ["check"])).code, 1);
});

Deno.test("a panel that cannot be checked is named, and hides no other", async () => {
  using notes = openPanels();
  await notes.write(TAX_PANEL);
  // Only a panel that was typed by hand needs this folder.
  symlinkSync("citations", join(notes.repo.stateDir, "citations"));
  const typed = { subject: "core", title: "Typed", markdown: "[It](core/tax.ts#L3)" };
  notes.repo.write({ ".explorer/panels/by-hand.json": JSON.stringify(typed) });
  const { panels, problems } = await notes.checked();
  deepEqual(panels.map(({ title }) => title), ["Sales tax"]);
  match(problems.join(), /^Cannot check panel "by-hand\.json": /);
});

Deno.test("a panel that Claude was not shown with an outside event is kept when Claude replaces it", async () => {
  using notes = openPanels();
  const { conversation, dispatcher } = notes.explorer;
  using other = new Explorer(notes.repo);
  const replaceAfter = async (origin) => {
    await other.panelWriter.write(".", { title: "Overview", markdown: `Written before the ${origin} event.` });
    await dispatcher.eventFor(await conversation.add({ subject: { kind: "path", path: "." }, origin, text: "Why?" }));
    return (await notes.write({ subject: ".", title: "Overview", markdown: `After the ${origin} event.` })).kept;
  };
  equal(await replaceAfter("outside"), "concurrent");
  equal(await replaceAfter("user"), undefined);
});

Deno.test("a symlinked .explorer or panels folder is never written through", async () => {
  for (const link of [".explorer", ".explorer/panels"]) {
    using notes = openPanels();
    const elsewhere = join(notes.repo.scratch, "elsewhere");
    mkdirSync(elsewhere);
    if (link !== ".explorer") mkdirSync(notes.repo.path(".explorer"));
    symlinkSync(elsewhere, notes.repo.path(link));
    await rejects(notes.write(TAX_PANEL), /symbolic link/);
    match((await notes.checked()).problems[0], /symbolic link/);
    deepEqual(readdirSync(elsewhere), []);
  }
});

Deno.test("two processes that write one panel lose neither version", async () => {
  using repo = makeRepo(SHOP);
  await using first = await playClaude(repo);
  await using second = await playClaude(repo);
  const results = await Promise.all(
    [first, second].map((claude, at) => claude.call("write_panel", { ...TAX_PANEL, markdown: `Version ${at}` })),
  );
  equal(results.filter((text) => text.includes("Another session")).length, 1);
  const [file, ...others] = panelFiles(repo);
  ok(others.length === 0 && repo.read(file).includes("Version 0") && repo.read(file).includes("Version 1"));
  match(
    await first.call("read_notes", { search: "version" }),
    /1 with that text[^]*"Sales tax" on core\/tax\.ts \(fresh\)/,
  );
  match(await first.call("read_notes", { subject: "core/tax.ts" }), /Version \d/);
});

Deno.test("an edit of a panel that Claude rewrote meanwhile keeps both, and undo will not overwrite", async () => {
  using notes = openPanels();
  const { panelEditor } = notes.explorer;
  const { id } = await notes.write(TAX_PANEL);
  const [{ revision }] = (await notes.checked()).panels;
  await notes.write({ ...TAX_PANEL, markdown: "Claude's second" });
  const token = await panelEditor.edit(id, revision, { title: "Mine", markdown: "The person's" });
  const [{ markdown, kept }] = (await notes.checked()).panels;
  deepEqual([markdown, kept.map(({ markdown }) => markdown)], ["The person's", ["Claude's second"]]);
  await notes.write(TAX_PANEL);
  await rejects(panelEditor.undo(token), /changed again/);
});

Deno.test("the Markdown export has Mermaid diagrams and links to where the code is now", async () => {
  using notes = openPanels();
  const { repo } = notes;
  cpSync(join(PROJECT, "tests/fixtures/format_1/panel.json"), repo.path(".explorer/panels/panel.json"));
  await notes.write({
    subject: "util",
    title: "Money",
    markdown: "# Rules\n\n1. One\n   - *inner* `a|b`\n2. Two\n\n> Quoted\n\n| x | y |\n|---|---|\n| `a\\|b` | 2 |",
  });
  repo.write({ "core/tax.ts": `\n${SHOP["core/tax.ts"]}` });
  equal((await run(repo, ["export", "--markdown", "--out", repo.path("docs/notes.md")])).code, 0);
  const text = repo.read("docs/notes.md");
  const link = join(repo.scratch, "null.md");
  symlinkSync("/dev/null", link);
  match((await run(repo, ["export", "--out", link])).stderr, /it is a folder, a link or a device/);
  for (
    const part of [
      "[`withTax`](../core/tax.ts#L6-L8)",
      '```mermaid\nflowchart TD\n  n0["core"]\n  n1["util"]\n  n0 --> n1\n```',
      "sequenceDiagram\n  participant n0 as Shopper\n  participant n1 as core/tax.ts#35;withTax\n  n0-->>n1: pays",
      "xychart-beta",
      "```ts\nconst RATE = 0.2;\n```",
      "### Rules\n\n1. One\n\n   - *inner* `a|b`\n2. Two\n\n> Quoted\n\n| x | y |\n| --- | --- |\n| `a\\|b` | 2 |",
    ]
  ) ok(text.includes(part), `${part}\n\nis not in\n\n${text}`);
});
