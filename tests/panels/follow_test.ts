import { deepEqual, doesNotMatch, equal, match, ok, rejects } from "node:assert/strict";
import { cpSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { Explorer } from "../../lib/explorer.ts";
import { formatSubject } from "../../lib/protocol/subject.ts";
import { query, run } from "../support/cli.ts";
import { panelFiles } from "../support/explorer.ts";
import { PROJECT } from "../support/repos.ts";
import { SHOP } from "../support/shop.ts";
import { openPanels } from "./support.ts";

const RUN = "export function run() {}\n";
const HANDLER = "export function handle(id: string) {\n  return load(id);\n}\n";
const HANDLERS = { "users/handler.ts": HANDLER, "orders/handler.ts": `${HANDLER}audit();\n` };
const ON_USERS = { subject: "users/handler.ts", title: "Users", markdown: "Loads [a user](users/handler.ts#L1-L3)." };
const DB = { "app/db.ts": 'connect();\nconst key = "made-up";\nconnect();\n' };

const note = (subject, markdown = "A note.", blocks = undefined) => ({ subject, title: "T", markdown, blocks });
const verdicts = async (notes) =>
  (await notes.checked()).panels.map(({ subject, freshness }) => `${formatSubject(subject)} ${freshness}`);
const allText = ({ repo }) => panelFiles(repo).map(repo.read).join("");

function committed(files) {
  const notes = openPanels(files);
  notes.repo.commit("Start");
  return notes;
}

Deno.test("a panel stores no line that it does not cite, and cites no file of secrets", async () => {
  using notes = openPanels({ ...DB, ".env_prod": "KEY=TOKEN\n", ".yarnrc.yml": "npmAuthToken: TOKEN\n" });
  await notes.write(note("app/db.ts#L1-L3", "[it](app/db.ts#L3)"));
  doesNotMatch(allText(notes), /made-up/);
  for (const file of [".env_prod", ".yarnrc.yml"]) {
    await rejects(notes.write(note(".", `[this](${file}#L1)`)), /may hold secrets/);
  }
  notes.repo.write({ "app/db.ts": `start();\n\n${DB["app/db.ts"]}` });
  const [{ subject, citations }] = (await notes.checked()).panels;
  deepEqual([formatSubject(subject), Object.values(citations)[0].start], ["app/db.ts#L3-L5", 5]);
});

Deno.test("what release 0.1.0 wrote opens whole, and check names and removes its uncited lines", async () => {
  using notes = committed({ ...SHOP, ...DB });
  const { repo } = notes;
  const released = join(PROJECT, "tests/fixtures/release_0_1_0");
  const stored = (folder) =>
    readdirSync(join(released, folder)).sort().map((name) =>
      JSON.parse(Deno.readTextFileSync(join(released, folder, name)))
    );
  cpSync(join(released, "panels"), repo.path(".explorer/panels"), { recursive: true });
  cpSync(join(released, "threads"), join(repo.stateDir, "threads"), { recursive: true });
  const { panels, problems } = await notes.checked();
  deepEqual(problems, []);
  deepEqual(
    panels.map((
      panel,
    ) => [
      formatSubject(panel.subject),
      panel.freshness,
      panel.editedByPerson,
      panel.markdown,
      panel.blocks?.length,
      panel.steps?.length,
      panel.kept.length,
    ]),
    stored("panels").map((
      file,
    ) => [
      file.subject,
      "fresh",
      false,
      file.markdown.join("\n"),
      file.blocks?.length,
      file.steps?.length,
      file.kept?.length ?? 0,
    ]),
  );
  const { threads } = notes.explorer.conversation.store.readAll();
  deepEqual(threads.toSorted((a, b) => a.id < b.id ? -1 : 1), stored("threads"));

  const named = await run(repo, ["check"]);
  equal(named.code, 0);
  match(
    named.stdout,
    /^\.explorer\/panels\/app-db-ts-\w+\.json stores source that it does not cite.*\n8 panels checked/,
  );
  deepEqual((await query(repo, "check", "--fix")).uncited, []);
  doesNotMatch(allText(notes), /made-up/);
  repo.write({ "app/db.ts": `\n\n${DB["app/db.ts"]}` });
  const [db] = (await notes.checked()).panels;
  deepEqual([db.editedByPerson, Object.values(db.citations).map(({ start }) => start)], [false, [3, 5]]);
});

for (const history of ["committed", "never committed"]) {
  Deno.test(`a note on a file that is ${history} moves to its new name, and never to a look-alike`, async () => {
    using notes = history === "committed" ? committed(HANDLERS) : openPanels(HANDLERS);
    await notes.write(ON_USERS);
    notes.repo.rename("users/handler.ts", "users/route.ts");
    deepEqual(await verdicts(notes), ["users/route.ts fresh"]);
    notes.repo.remove("users");
    deepEqual(await verdicts(notes), ["users/handler.ts stale"]);
    await notes.write(note("orders/handler.ts"));
    deepEqual(await verdicts(notes), ["orders/handler.ts fresh", "users/handler.ts stale"]);
  });
}

Deno.test("a note follows committed renames, in a shallow clone too, and not to a copy that came later", async () => {
  using notes = committed(HANDLERS);
  const { repo } = notes;
  const inShallowClone = async (name) => {
    const root = join(repo.scratch, name);
    repo.git("clone", "-q", "--depth=1", `file://${repo.root}`, root);
    using explorer = new Explorer({ ...repo, root });
    return [...(await explorer.panels.current()).panels.values()].map(({ subject }) => subject.path);
  };
  await notes.write(ON_USERS);
  repo.rename("users/handler.ts", "users/route.ts");
  repo.commit();
  deepEqual(await inShallowClone("renamed"), ["users/route.ts"]);
  repo.rename("users/route.ts", "api/people.ts");
  repo.commit();
  deepEqual(await verdicts(notes), ["api/people.ts fresh"]);
  repo.remove("api");
  repo.commit();
  deepEqual(await inShallowClone("deleted"), ["users/handler.ts"]);
  repo.write({ "products/handler.ts": HANDLER });
  deepEqual(await verdicts(notes), ["users/handler.ts stale"]);
});

Deno.test("a renamed folder keeps its one note, whichever name it is written to", async () => {
  using notes = committed(SHOP);
  await notes.write(note("core", "See [`RATE`](core/tax.ts#L3)."));
  notes.repo.git("mv", "core", "domain");
  deepEqual(await verdicts(notes), ["domain fresh"]);
  await rejects(notes.write(note("core", "See [`RATE`](core/tax.ts#L3).")), /did you mean domain\/tax\.ts/);
  await notes.write(note("core", "Second."));
  notes.repo.commit();
  await notes.write(note("domain", "Third."));
  deepEqual((await notes.checked()).panels.map(({ markdown, kept }) => [markdown, kept]), [["Third.", []]]);

  notes.repo.rename("domain", "model");
  using later = new Explorer(notes.repo);
  equal((await later.panelWriter.write("model", note("model", "Unread."))).kept, "moved");
});

Deno.test("a note is stale once its function, its import or the barrel behind its call is gone", async () => {
  using notes = openPanels({
    "use.ts": 'import { run } from "./outer";\nrun();\n',
    "outer.ts": 'export * from "./middle";\n',
    "middle.ts": 'export * from "./lib";\n',
    "lib.ts": RUN,
    "a.ts": RUN,
  });
  await notes.write(note("a.ts#run"));
  await notes.write(
    note("use.ts", "", [{ type: "diagram", arrows: [{ from: "use.ts", to: "lib.ts#run", kind: "calls" }] }]),
  );
  await notes.write(note("middle.ts -> lib.ts"));
  await notes.write(note("use.ts -> lib.ts", "Not a direct import."));
  await notes.write(note("a.ts, lib.ts"));
  await notes.write(note("{a.ts,lib.ts}"));
  const stale = async () => (await verdicts(notes)).filter((each) => each.endsWith("stale")).sort();
  deepEqual(await stale(), []);
  notes.repo.write({ "middle.ts": "export {};\n", "a.ts": "// run was removed\n" });
  deepEqual(await stale(), ["a.ts#run stale", "middle.ts -> lib.ts stale", "use.ts stale"]);
  notes.repo.remove("a.ts");
  equal((await stale()).length, 3, "a group lasts while a member does");
});

Deno.test("a text can be confirmed for edited lines, and not for deleted lines or a name that is gone", async () => {
  const lines = ["export const a = 1;", "export const limit = 10;", "export const other = 10;", RUN];
  using notes = openPanels({ "a.ts": lines.join("\n") });
  const { id } = await notes.write(note(".", "[The limit](a.ts#L2) of [`run`](a.ts#L4)."));
  const after = async (text) => {
    notes.repo.write({ "a.ts": text });
    return (await notes.checked()).panels[0];
  };
  for (
    const [text, fault] of [[lines.toSpliced(1, 1).join("\n"), /code is gone/], [
      lines.join("\n").replace("run", "go"),
      /`run` is not in/,
    ]]
  ) {
    const { confirmable, faults } = await after(text);
    match(faults.join(), fault);
    equal(confirmable, false);
    await rejects(notes.explorer.panelEditor.confirm(id), /names code that is gone/);
  }
  ok((await after(`// New.\n${lines.with(1, "export let most = Infinity;").join("\n")}`)).confirmable);
  await notes.explorer.panelEditor.confirm(id);
  const [{ freshness, citations }] = (await notes.checked()).panels;
  deepEqual([freshness, Object.values(citations)[0].lines], ["fresh", ["export let most = Infinity;"]]);
});

Deno.test("in Python, cited lines may be indented together, and are changed when one leaves its block", async () => {
  using notes = openPanels({ "a.py": "if ready:\n  load()\n  save()\n" });
  await notes.write(note(".", "[Only when ready](a.py#L1-L3)"));
  const stateAfter = async (text) => {
    notes.repo.write({ "a.py": text });
    return Object.values((await notes.checked()).panels[0].citations)[0];
  };
  equal((await stateAfter("def run():\n    if ready:\n        load()\n        save()\n")).status, "moved");
  deepEqual((await stateAfter("if ready:\n  load()\nsave()\n")).diff.slice(2), ["-  save()", "+save()"]);
});

Deno.test("check names a panel in Latin-1 and two on one subject, and a .md export is Markdown with every part", async () => {
  using notes = openPanels({ "a/a.ts": 'import "../b/b.ts";', "b/b.ts": RUN, "alone/c.ts": RUN });
  const { repo } = notes;
  const text = JSON.stringify({ version: 1, subject: "a", title: "Café", markdown: "A note." });
  repo.write({
    ".explorer/panels/latin.json": Uint8Array.from(text, (character) => character.charCodeAt(0)),
    ".explorer/panels/first.json": text,
    ".explorer/panels/second.json": text,
  });
  const { code, stdout } = await run(repo, ["check"]);
  equal(code, 1);
  match(stdout, /"latin\.json": it is not UTF-8[^]*Duplicate panels on a: .*first\.json, .*second\.json/);
  await run(repo, ["export", "--out", repo.path("notes.md")]);
  match(repo.read("notes.md"), /^# repo: architecture notes[^]*n\d\["alone[^]*## Café/);
});
