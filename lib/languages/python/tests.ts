import { nameOf, ROOT } from "../../protocol/paths.ts";
import { foldersWith, type TestRunner } from "../test_runner.ts";

const PYTEST_CONFIGS = [
  "pytest.toml",
  ".pytest.toml",
  "pytest.ini",
  ".pytest.ini",
  "pyproject.toml",
  "tox.ini",
  "setup.cfg",
];

export const tests: TestRunner = {
  isRunnable: (file) => /^(test_.*|.*_test|tests)\.py$/.test(nameOf(file)),
  isLoadedForFolder: (file) => nameOf(file) === "conftest.py",
  runOf(file, repo) {
    const [site] = /^(from|import) django\.test\b/m.test(repo.text(file)) ? foldersWith(["manage.py"], file, repo) : [];
    if (!site) return { folder: foldersWith(PYTEST_CONFIGS, file, repo)[0] ?? ROOT, command: "pytest" };
    const argumentOf = (path: string): string => path.replace(/\.py$/, "").replaceAll("/", ".");
    return { folder: site, command: "python manage.py test", argumentOf };
  },
};
