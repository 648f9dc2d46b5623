import { parentOf, ROOT } from "../../protocol/paths.ts";
import { foldersWith, type TestRunner } from "../test_runner.ts";
import { isTestFile } from "./syntax/file.ts";

export const tests: TestRunner = {
  isRunnable: isTestFile,
  runOf: (file, repo) => ({
    folder: foldersWith(["go.mod"], file, repo)[0] ?? ROOT,
    command: "go test",
    argumentOf: (path) => parentOf(path) === ROOT ? "." : `./${parentOf(path)}`,
  }),
};
