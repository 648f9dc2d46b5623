import { deepEqual, equal } from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../support/cli.ts";
import { makeRepo } from "../support/repos.ts";

const TOOLS = {
  "a.ts": /languages\/javascript\/\w+_reader|node_modules\/(typescript|dependency-cruiser)\//,
  "a.py": /languages\/python\/\w+_reader/,
  "a.go": /languages\/go\/\w+_reader/,
};
const CODE = { "a.ts": "export function f() {}", "a.py": "def f(): ...", "a.go": "package a\nfunc f() {}" };

Deno.test("a repo loads the tools of its own language, and no others", async () => {
  for (const [file, text] of Object.entries(CODE)) {
    using repo = makeRepo({ [file]: text });
    // Deno's coverage has a report for each module that any thread has run.
    const reports = repo.path(".git/coverage");
    const { code, stderr } = await run(repo, ["callers", "f"], { env: { DENO_COVERAGE_DIR: reports } });
    equal(code, 0, stderr);
    const loaded = readdirSync(reports).filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(readFileSync(join(reports, name), "utf8")).url).join("\n");
    deepEqual(Object.keys(TOOLS).filter((one) => TOOLS[one].test(loaded)), [file]);
    equal(loaded.includes("tree-sitter"), file !== "a.ts");
  }
});
