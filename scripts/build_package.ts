import { cpSync, existsSync, globSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";
import lock from "../package-lock.json" with { type: "json" };
import { WASM_FILES } from "../lib/languages/tree_sitter.ts";
import { onlyTheParser } from "../lib/languages/javascript/extract/bundle.ts";
import { bundlePage } from "../lib/page/bundle.ts";
import { restoreDenoCommand, undoGlobalLink } from "./repair_links.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DIST = join(ROOT, "dist");

/**
 * What is found at run time, and so is copied and keeps its place in its package. As dependencies these would be hoisted
 * into the user's project, where the compiler's `tsc` command would replace theirs. Its binaries are optional
 * dependencies.
 */
const COPIED = [
  "tsnative",
  ...["package.json", "src/main/index.mjs", "configs"].map((path) => `dependency-cruiser/${path}`),
  ...Object.values(WASM_FILES).flatMap((wasm) => [wasm, join(dirname(wasm), "package.json")]),
];

const NEVER_RUN = /\.(map|md|d\.[mc]?ts)$/;

const workersAsJavaScript: Plugin = {
  name: "workers-as-javascript",
  setup({ onLoad }): void {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await Deno.readTextFile(path)).replace(/new URL\("[^"]*\/(\w+_worker)\.ts"/g, 'new URL("./$1.js"'),
      loader: "ts",
    }));
  },
};

/** Every library but the compiler goes into the bundle. */
async function bundleServer(): Promise<void> {
  const entries = ["main.ts", ...globSync("lib/**/*_worker.ts", { cwd: ROOT })];
  await build({
    absWorkingDir: ROOT,
    entryPoints: entries.map((path) => ({ in: path, out: basename(path, ".ts") })),
    // As deep in dist/ as a source is in the checkout, so that "../.." is still the product's root.
    outdir: join(DIST, "lib", "bundle"),
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    mainFields: ["module", "main"],
    // Only a checkout runs esbuild.
    external: ["tsnative", "esbuild"],
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    // Flow's parser reads this as it starts, and an ES module has none.
    define: { __dirname: "import.meta.dirname" },
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: true } },
    plugins: [workersAsJavaScript, onlyTheParser],
    logLevel: "warning",
  });
}

function copyLibraries(): void {
  for (const path of COPIED) {
    const real = realpathSync(join(ROOT, "node_modules", path));
    cpSync(real, join(DIST, "node_modules", path), { recursive: true, filter: (file) => !NEVER_RUN.test(file) });
  }
}

function licences(): string {
  const folders = Object.keys(lock.packages).filter((folder) => folder !== "" && existsSync(join(ROOT, folder)));
  const texts = folders.flatMap((folder) =>
    globSync("{LICEN[CS]E,licen[cs]e}*", { cwd: join(ROOT, folder) })
      .map((name) => `# ${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(ROOT, folder, name), "utf8")}`)
  );
  return ["The licences of the libraries that this package was built with, or from.", ...texts].join("\n\n");
}

/** Writes dist/, which is what the npm package runs: Deno refuses TypeScript inside node_modules. */
if (import.meta.main) {
  rmSync(DIST, { recursive: true, force: true });
  await bundleServer();
  copyLibraries();
  const files = {
    "page.json": JSON.stringify(await bundlePage(join(ROOT, "static"))),
    // Naming a config keeps Deno from looking for the explored project's. Without lazy imports, Deno reads every file
    // that an `import()` names at each start.
    "deno.json": JSON.stringify({ nodeModulesDir: "manual", lock: false, unstable: ["lazy-dynamic-imports"] }),
    "LICENSES.txt": licences(),
  };
  for (const [name, text] of Object.entries(files)) await Deno.writeTextFile(join(DIST, name), text);
  undoGlobalLink(ROOT);
  restoreDenoCommand(ROOT);
}
