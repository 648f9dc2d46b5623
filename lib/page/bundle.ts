import { globSync } from "node:fs";
import { basename } from "node:path";
import { build, stop } from "esbuild";

/** Bundles the page's sources into the few files that a browser loads, by name. */
export async function bundlePage(sources: string): Promise<Record<string, string>> {
  try {
    const { outputFiles } = await build({
      absWorkingDir: sources,
      entryPoints: ["index.html", "icon.svg", "main.tsx", "main.css", ...globSync("**/*_worker.ts", { cwd: sources })],
      entryNames: "[name]",
      outdir: "out",
      write: false,
      bundle: true,
      minify: true,
      target: "es2022",
      jsx: "automatic",
      jsxImportSource: "preact",
      // No tsconfig above the checkout may have a say.
      tsconfigRaw: {},
      loader: { ".html": "copy", ".svg": "copy", ".woff2": "dataurl" },
      logLevel: "silent",
    });
    return Object.fromEntries(outputFiles.map(({ path, text }) => [basename(path), text]));
  } finally {
    await stop();
  }
}
