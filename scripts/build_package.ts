import { cpSync, existsSync, globSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build, type Plugin } from "esbuild";
import lock from "../package-lock.json" with { type: "json" };
import { WASM_FILES } from "../lib/languages/tree_sitter.ts";
import { bundlePage } from "../lib/page/bundle.ts";
import { restoreDenoCommand, undoGlobalLink } from "./repair_links.ts";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const DIST = join(ROOT, "dist");

/**
 * These find their own files at run time, so they are copied with what they depend on. As dependencies they would
 * be hoisted into the user's project: the compiler's `tsc` command would replace theirs, dependency-cruiser would load their
 * TypeScript, and Yarn 1 would refuse its `engines`. The compiler's binaries are optional dependencies.
 */
const COPIED = ["tsnative", "typescript", "dependency-cruiser"];

/** What never runs. Of TypeScript 6 only the parser is used, so it needs no command, language server or translations. */
const LEFT_OUT = /\.(map|md|d\.[mc]?ts)$|^node_modules\/typescript\/(bin|lib\/(?!typescript\.js$))/;

const workersAsJavaScript: Plugin = {
  name: "workers-as-javascript",
  setup({ onLoad }): void {
    onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await Deno.readTextFile(path)).replace(/new URL\("[^"]*\/(\w+_worker)\.ts"/g, 'new URL("./$1.js"'),
      loader: "ts",
    }));
  },
};

/** Every library but the copied ones goes into the bundle. */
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
    // Only a checkout bundles the page.
    external: [...COPIED, "esbuild"],
    banner: {
      js: 'import { createRequire as requireFrom } from "node:module"; const require = requireFrom(import.meta.url);',
    },
    // Flow's parser reads this as it starts, and an ES module has none.
    define: { __dirname: "import.meta.dirname" },
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: true } },
    plugins: [workersAsJavaScript],
    logLevel: "warning",
  });
}

function copyLibraries(): void {
  const entries = new Map(Object.entries(lock.packages));
  const folders = new Set(COPIED.map((name) => `node_modules/${name}`));
  for (const folder of folders) {
    const real = realpathSync(join(ROOT, folder));
    const filter = (path: string): boolean => !LEFT_OUT.test(folder + path.slice(real.length).replaceAll(sep, "/"));
    cpSync(real, join(DIST, folder), { recursive: true, filter });
    const entry = entries.get(folder);
    for (const name of Object.keys(entry && "dependencies" in entry ? entry.dependencies : {})) {
      const nested = `${folder}/node_modules/${name}`;
      const found = [nested, `node_modules/${name}`].find((place) => entries.has(place));
      if (found) folders.add(found);
    }
  }
}

/** Each keeps its place in its package, so that the bundle finds it as a checkout does. */
function copyParsers(): void {
  for (const file of Object.values(WASM_FILES).flatMap((wasm) => [wasm, join(dirname(wasm), "package.json")])) {
    cpSync(join(ROOT, "node_modules", file), join(DIST, "node_modules", file));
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
  copyParsers();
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
