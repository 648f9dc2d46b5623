import { deepEqual, equal } from "node:assert/strict";
import { virtualPath } from "../../lib/languages/javascript/compiler/names.ts";
import { installFolders } from "../../lib/languages/javascript/compiler/names.ts";
import { openRepo } from "../../lib/repo/mod.ts";
import { arrows, blank, complaints, graphOf, importing } from "./support.ts";

Deno.test("an import in another letter case is linked, and reported", async () => {
  const graph = await graphOf({
    "tsconfig.json": { compilerOptions: { paths: { "@/*": ["./src/*"] } } },
    "src/main.ts": importing("./button", "@/forms", "./Same", "./gone"),
    ...blank("src/Button.tsx", "src/Forms/index.ts", "src/Same.ts"),
  });
  deepEqual(arrows(graph.edges), ["Button.tsx", "Forms/index.ts", "Same.ts"].map((to) => `src/main.ts -> src/${to}`));
  deepEqual(complaints(graph), [
    'src/main.ts:1 "./button" differs from "src/Button.tsx" in letter case, so it fails on Linux',
    'src/main.ts:2 "@/forms" differs from "src/Forms/index.ts" in letter case, so it fails on Linux',
    'src/main.ts:4 Cannot resolve "./gone": there is no such file, or git ignores it',
  ]);
});

Deno.test("a repo may be a drive's root or on a network share", () => {
  const folders = (root) => installFolders(root, ["app"]).map((folder) => folder.replace(/node_modules$/, ""));
  deepEqual(folders("C:\\"), ["C:/", "C:/app/"]);
  deepEqual(folders("\\\\host\\share\\repo"), ["//host/share/repo/", "//host/share/", "//host/share/repo/app/"]);
  deepEqual(folders("/"), ["/", "/app/"]);
  deepEqual(folders("/home/repo"), ["/home/repo/", "/home/", "/", "/home/repo/app/"]);
  equal(virtualPath("C:\\", "a.ts", {}), "C:/a.ts");
  equal(virtualPath("\\\\host\\share\\", "a.ts", {}), "//host/share/a.ts");
  const { root, name } = openRepo("/");
  equal(name, root);
});
