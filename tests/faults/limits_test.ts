import { equal, match, ok, rejects } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { MAIN, run } from "../support/cli.ts";
import { withSocket } from "../support/explorer.ts";
import { makeRepo } from "../support/repos.ts";

/**
 * Options under which a process gets 200 MB of heap and 30 seconds of CPU time, and is ended if it takes more. No system
 * can cap a whole Deno process in that way, so disposing of them checks its peak memory.
 */
function caps(megabytes) {
  const file = Deno.makeTempFileSync();
  const deno = [Deno.execPath(), ...MAIN.toSpliced(1, 0, "--preload", join(import.meta.dirname, "record_peak.ts"))];
  return {
    options: {
      // Without the shell in between, Linux would count the test runner's memory as part of the peak.
      command: ["sh", "-c", 'ulimit -t 30; "$@"; exit', "sh", ...deno],
      env: { DENO_V8_FLAGS: "--max-old-space-size=200", CODEBASE_EXPLORER_SECRET: SECRET, PEAK_FILE: file },
    },
    [Symbol.dispose]() {
      const peaks = Deno.readTextFileSync(file).trim().split("\n").map(Number);
      Deno.removeSync(file);
      ok(peaks.every((peak) => peak > 0 && peak < megabytes), `the peaks were ${peaks.join(", ")} MB`);
    },
  };
}

const SECRET = "a secret";

const many = (length, item) => Array.from({ length }, (_, at) => item(at));

Deno.test("input far past each limit is refused by name, and the server lives", async () => {
  using capped = caps(700);
  const huge = "x".repeat(20_000_000);
  const guides = many(21, (at) => [`docs/guide${at + 10}.md`, `# Guide\n\n    ${huge.slice(0, 499_000)}`]);
  await using session = await withSocket({
    ...capped.options,
    prepare: (repo) =>
      repo.write({ "huge.ts": huge, ".explorer/panels/huge.json": huge, ...Object.fromEntries(guides) }),
  });
  const { repo, claude, page } = session;
  const question_id = await page.ask("core", "Hello");
  const refusal = async (tool, input) => (await claude.attempt(tool, input)).text;
  const panelRefusal = (fields) => refusal("write_panel", { subject: ".", title: "T", markdown: "", ...fields });

  await rejects(page.ask("core", huge.slice(0, 1_000_000)), /longer than 100000 characters/);
  page.socket.send(huge);
  match((await page.latest("error")).message, /at most 2000000 characters/);
  await rejects(page.request("source", { path: "huge.ts" }), /5 MB/);
  match(await refusal("reply", { question_id, markdown: huge }), /<=200000 characters/);
  match(await refusal("find_callers", { symbol: "round", depth: 1000 }), /<=10/);

  match(await refusal("search", { query: "/(x+)+y/" }), /the pattern is too slow/);
  match(await claude.call("search", { query: "withTax" }), /core\/tax\.ts/);

  const text = (markdown) => ({ type: "text", markdown });
  match(await panelRefusal({ markdown: huge }), /<=200000 characters/);
  match(await panelRefusal({ blocks: many(5000, () => text("")) }), /<=50 items/);
  match(await panelRefusal({ steps: many(5000, () => ({ title: "T", at: ".", markdown: "" })) }), /<=50 items/);
  match(await panelRefusal({ blocks: many(25, () => text(huge.slice(0, 200_000))) }), /larger than 4000000 bytes/);
  match(
    await panelRefusal({ markdown: many(6000, (at) => `[\`a\`](core/${at}.ts)`).join(" ") }),
    /6000 citations.*2000/,
  );
  match(await claude.call("read_notes"), /huge\.json": it is larger than 4000000 bytes/);

  const { docs, caveats } = await page.request("docsOn", { paths: ["."] });
  equal(docs.filter(({ path }) => path.startsWith("docs/")).length, 21);
  match(caveats.join(), /10 MB in all are found by their paths alone: docs\/guide30\.md\.$/);
  equal((await page.request("docsOn", { paths: ["core"] })).caveats.length, 0);

  match((await run(repo, ["send"], { ...capped.options, input: huge })).stderr, /longer than 1000000 bytes/);
  const headers = { authorization: `Bearer ${SECRET}` };
  const post = async (body) => await (await fetch(`${page.origin}/outside`, { method: "POST", headers, body })).text();
  match(await post(huge.slice(0, 1_000_001)), /longer than 1000000 bytes/);
  match((await Promise.all(many(11, () => post("It failed")))).join(), /10 events a minute/);

  equal((await page.request("callers", { symbol: "round" })).sites.length, 2);
});

Deno.test("a repo past the limit of files is refused before any is looked at", async () => {
  using capped = caps(300);
  using repo = makeRepo();
  const blob = execFileSync("git", ["hash-object", "-w", "--stdin"], { cwd: repo.root, input: "", encoding: "utf8" });
  const input = many(200_001, (at) => `100644 ${blob.trim()}\t${100_000 + at}.ts\n`).join("");
  execFileSync("git", ["update-index", "--index-info"], { cwd: repo.root, input });
  match((await run(repo, ["graph"], capped.options)).stderr, /more than 200,000 files. Open one of its folders/);
});

Deno.test("a change and a walk past their limits stop there, and say so", async () => {
  using capped = caps(600);
  const chain = many(3100, (at) => `def step${at}(): step${at + 1}()\n`).join("");
  const modules = (length, name, text) => Object.fromEntries(many(length, (at) => [`${name}${at}.py`, text(at)]));
  using repo = makeRepo({
    "chain.py": chain,
    "core.py": many(101, (at) => `def f${at}(): ...\n`).join(""),
    ...modules(2100, "user", (at) => `from core import f0\nf0(${at})\n`),
  });
  repo.commit();
  repo.write({
    "core.py": many(101, (at) => `def f${at}(x): ...\n`).join(""),
    ...modules(1001, "user", (at) => `import user${at ^ 1}\n`),
  });
  const caveatsOf = async (...args) => {
    const { stdout, stderr } = await run(repo, [...args, "--json"], capped.options);
    return stdout ? JSON.parse(stdout).caveats.join("\n") : stderr;
  };
  const said = await caveatsOf("changes");
  for (const limit of [/first 1,000 changed files/, /2,000 files nearest/, /first 50 new cycles/, /first 100 of/]) {
    match(said, limit);
  }
  match(await caveatsOf("impact", "chain.py#step3099"), /for 3,000 steps/);
});

Deno.test("a list of documents that is cut short says so", async () => {
  const guides = many(230, (at) => [`docs/guide${at}.md`, "# Guide\n"]);
  await using session = await withSocket({ prepare: (repo) => repo.write(Object.fromEntries(guides)) });
  const { docs, caveats } = await session.page.request("docsOn", { paths: ["."] });
  equal(docs.length, 200);
  match(caveats.join(), /^Only the closest 200 of 23\d documents are listed\.$/);
});
