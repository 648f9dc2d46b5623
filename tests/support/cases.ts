import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { makeRepo, PROJECT } from "./repos.ts";

const CASES = join(PROJECT, "tests", "cases");

/** Under their real names, git and npm would act on these. */
const RENAMED = { _gitignore: ".gitignore", _node_modules: "node_modules" };

/** Each case of tests/cases: its name, what its expected.json says, and `open` to make it a real repo. */
export function loadCases() {
  return readdirSync(CASES, { withFileTypes: true }).filter((entry) => entry.isDirectory()).map(({ name }) => ({
    name,
    ...JSON.parse(readFileSync(join(CASES, name, "expected.json"), "utf8")),
    open: (options?) => makeRepo(filesOf(join(CASES, name, "repo")), options),
  }));
}

function filesOf(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(entries.map(({ parentPath, name }) => {
    const parts = relative(folder, join(parentPath, name)).split(sep);
    return [parts.map((part) => RENAMED[part] ?? part).join("/"), readFileSync(join(parentPath, name))];
  }));
}
