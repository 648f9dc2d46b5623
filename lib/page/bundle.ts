import { globSync } from "node:fs";
import { basename, join } from "node:path";
import { build, stop } from "esbuild";

/** Bundles the page's sources into the few files that a browser loads, by name. */
export async function bundlePage(sources: string): Promise<Record<string, string>> {
  try {
    const { outputFiles } = await build({
      absWorkingDir: sources,
      entryPoints: ["index.html", "main.tsx", "main.css", ...globSync("**/*_worker.ts", { cwd: sources })],
      entryNames: "[name]",
      outdir: "out",
      write: false,
      bundle: true,
      minify: true,
      target: "es2022",
      // Otherwise zod tries `eval` as it loads, which the page's security policy reports.
      banner: { js: "globalThis.__zod_globalConfig = { jitless: true };" },
      jsx: "automatic",
      jsxImportSource: "preact",
      // No tsconfig above the checkout may have a say.
      tsconfigRaw: {},
      loader: { ".html": "copy", ".svg": "dataurl", ".woff2": "dataurl" },
      logLevel: "silent",
    });
    const files = Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
    // Nothing is cached, so a browser would fetch an icon file again at every step of its history.
    const icon = encodeURIComponent(await Deno.readTextFile(join(sources, "icon.svg")));
    return { ...files, "index.html": files["index.html"].replace("icon.svg", `data:image/svg+xml,${icon}`) };
  } finally {
    await stop();
  }
}
