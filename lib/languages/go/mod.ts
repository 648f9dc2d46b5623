import { ancestorsOf, nameOf, parentOf, ROOT } from "../../protocol/paths.ts";
import type { Language } from "../language.ts";
import { foldersWith, type TestRunner } from "../test_runner.ts";
import { isTestFile } from "./syntax/file.ts";

const MANIFESTS = new Set(["go.mod", "go.work"]);

function owns(path: string): boolean {
  return path.endsWith(".go");
}

/** The go command builds nothing in `testdata`, and a module's `vendor` holds copies of other modules. */
function leavesOut(paths: readonly string[]): (path: string) => boolean {
  const goFolders = new Set(paths.filter(owns).map(parentOf));
  const roots = new Set([ROOT, ...paths.filter((path) => MANIFESTS.has(nameOf(path))).map(parentOf)]);
  return (path) =>
    goFolders.size > 0 && /(^|\/)(vendor|testdata)\//.test(path) && ancestorsOf(path).some((folder) => {
      const [name, parent] = [nameOf(folder), parentOf(folder)];
      // Other languages have folders of these names too, which they may import from.
      if (name === "testdata") return owns(path) || MANIFESTS.has(nameOf(path)) || goFolders.has(parent);
      return name === "vendor" && roots.has(parent) &&
        (owns(path) || /(^|\/)vendor\/([^/]+\.[^/]+\/|modules\.txt$)/.test(path));
    });
}

const tests: TestRunner = {
  isRunnable: isTestFile,
  runOf: (file, repo) => ({
    folder: foldersWith(["go.mod"], file, repo)[0] ?? ROOT,
    command: "go test",
    argumentOf: (path) => parentOf(path) === ROOT ? "." : `./${parentOf(path)}`,
  }),
};

export const go: Language = {
  id: "go",
  owns,
  roles: {
    test: /(^|\/)(testing|testutils?)\/.*\.go$/,
    generated: /(^|\/)go(\.work)?\.sum$/,
    // The go command skips a folder whose name starts with `_`.
    example: /(^|\/)_examples?\//,
    config: /(^|\/)go\.(mod|work)$/,
  },
  foldersArePackages: true,
  leavesOut,
  tests,
  imports: async () => (await import("./import_reader.ts")).importReader,
  symbols: async () => (await import("./symbol_reader.ts")).loadSymbolReader(),
  http: async () => (await import("./http/mod.ts")).loadHttpReader(),
};
