import { objectOf, stringsOf } from "../languages/json.ts";
import { ancestorsOf, parentOf, ROOT } from "../protocol/paths.ts";
import { parseJsonc } from "../text/jsonc.ts";
import type { Comparison } from "./comparison.ts";

/** A command with more files than this is no longer one that a person reads before running it. */
const MOST_FILES = 10;

const NAMED_AS_TEST = /[._-](test|spec|cy)\.[mc]?[jt]sx?$|_test\.(go|py)$|(^|\/)(test_[^/]*|tests)\.py$/;
const DECLARES_TEST = /^\s*(Deno\.test|QUnit\.(test|module)|describe|it|test|suite)(\.\w+)*\s*\(/m;

/** Whether a runner can be given the file, which a helper or a fixture cannot. */
export function isRunnable(file: string, comparison: Comparison): boolean {
  return NAMED_AS_TEST.test(file) || (/\.[mc]?[jt]sx?$/.test(file) && DECLARES_TEST.test(comparison.textNow(file)));
}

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

interface Runner {
  folder: string;
  command: string;
}

function scriptRunner(file: string, comparison: Comparison): Runner | undefined {
  const { files } = comparison.now;
  const at = (folder: string, name: string): string => folder === ROOT ? name : `${folder}/${name}`;
  const folders = ancestorsOf(file).filter((folder) => files.has(at(folder, "package.json")));
  const [nearest = ROOT] = folders;
  if (comparison.textNow(file).includes("Deno.test")) return { folder: ROOT, command: "deno test" };
  if (/\.cy\.\w+$/.test(file)) return { folder: nearest, command: "npx cypress run --spec" };
  const imported = files.get(file)?.imports.map(({ specifier }) => specifier).find((name) =>
    Object.hasOwn(RUNNERS, name)
  );
  const manifests = folders.map((folder) => ({
    folder,
    json: objectOf(parseJsonc(comparison.textNow(at(folder, "package.json"))).value),
  }));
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

function runnerOf(file: string, comparison: Comparison): Runner | undefined {
  const holder = (...names: string[]): string | undefined =>
    ancestorsOf(file).find((folder) =>
      names.some((name) => comparison.now.files.has(folder === ROOT ? name : `${folder}/${name}`))
    );
  if (file.endsWith(".go")) return { folder: holder("go.mod") ?? ROOT, command: "go test" };
  if (!file.endsWith(".py")) return scriptRunner(file, comparison);
  const django = /^(from|import) django\.test\b/m.test(comparison.textNow(file)) ? holder("manage.py") : undefined;
  if (django) return { folder: django, command: "python manage.py test" };
  return { folder: holder("pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini") ?? ROOT, command: "pytest" };
}

/** A path as one word of a POSIX shell, which no program takes for an option. */
function shellWord(path: string): string {
  const word = path.startsWith("-") ? `./${path}` : path;
  return /^[\w@+=,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

function commandOf({ folder, command }: Runner, files: string[]): string {
  const paths = files.map((file) => folder === ROOT ? file : file.slice(folder.length + 1)).map((path) => {
    if (command === "go test") return parentOf(path) === ROOT ? "." : `./${parentOf(path)}`;
    return command.startsWith("python manage.py") ? path.replace(/\.py$/, "").replaceAll("/", ".") : path;
  });
  const run = `${command} ${[...new Set(paths)].map(shellWord).join(command.endsWith("--spec") ? "," : " ")}`;
  return folder === ROOT ? run : `(cd ${shellWord(folder)} && ${run})`;
}

/** Commands that run the first of some tests, one for each runner and folder. */
export function testCommands(tests: string[], comparison: Comparison): string[] {
  const runs = tests.slice(0, MOST_FILES).flatMap((file) => {
    const runner = runnerOf(file, comparison);
    return runner && !/\p{Cc}/u.test(file) ? [{ file, runner }] : [];
  });
  return [...Map.groupBy(runs, ({ runner }) => JSON.stringify(runner)).values()]
    .map((group) => commandOf(group[0].runner, group.map(({ file }) => file)));
}
