import { pathIn, ROOT } from "../../protocol/paths.ts";
import { objectOf, stringsOf } from "../json.ts";
import { foldersWith, type TestedRepo, type TestRun, type TestRunner } from "../test_runner.ts";

const NAMED_AS_TEST = /[._-](test|spec|cy)\.\w+$/;
const DECLARES_TEST = /^[^\S\n]*(Deno\.test|QUnit\.(test|module)|describe|it|test|suite)(\.\w+)*\s*\(/m;

/** Each runner by the package that shows it to be in use. */
const RUNNERS: Record<string, string> = {
  "@playwright/test": "npx playwright test",
  "node:test": "node --test",
  "bun:test": "bun test",
  "vitest": "npx vitest run",
  "jest": "npx jest",
  "@jest/globals": "npx jest",
  "mocha": "npx mocha",
  "ava": "npx ava",
};

function runOf(file: string, repo: TestedRepo): TestRun | undefined {
  const folders = foldersWith(["package.json"], file, repo);
  const [nearest = ROOT] = folders;
  if (repo.text(file).includes("Deno.test")) return { folder: ROOT, command: "deno test" };
  if (/\.cy\.\w+$/.test(file)) return { folder: nearest, command: "npx cypress run --spec", separator: "," };
  const imported = repo.specifiersOf(file).find((name) => Object.hasOwn(RUNNERS, name));
  const manifests = folders.map((folder) => ({ folder, json: repo.json(pathIn(folder, "package.json")) }));
  for (const { folder, json } of manifests) {
    const listed = { ...objectOf(json.dependencies), ...objectOf(json.devDependencies) };
    const [script = ""] = stringsOf(objectOf(json.scripts).test);
    // Playwright's tests always import it, and it often stands beside another runner.
    const usual = imported ? [imported] : Object.keys(RUNNERS).filter((name) => name !== "@playwright/test");
    const name = usual.find((name) => script.split(/\s/).includes(name)) ?? usual.find((name) => name in listed);
    if (name) return { folder, command: RUNNERS[name] };
  }
  if (imported) return { folder: nearest, command: RUNNERS[imported] };
  const scripted = manifests.find(({ json }) => objectOf(json.scripts).test);
  return scripted && { folder: scripted.folder, command: "npm test --" };
}

export const tests: TestRunner = {
  isRunnable: (file, repo) =>
    /\.[mc]?[jt]sx?$/.test(file) && (NAMED_AS_TEST.test(file) || DECLARES_TEST.test(repo.text(file))),
  runOf,
};
