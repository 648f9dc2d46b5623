import { createHash } from "node:crypto";
import type { PageFiles } from "../page/mod.ts";
import { EXPORT_ELEMENT, type ExportData } from "../protocol/export.ts";
import type { Notes } from "./snapshot.ts";

function allowed(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/** The live page's own files and a snapshot, as one file that may load nothing. */
export function exportHtml(notes: Notes, files: PageFiles): string {
  const file = (name: string): string => files.get(name) ?? "";
  const workers = Object.fromEntries([...files].filter(([name]) => name.endsWith("_worker.js")));
  // Inside a script element only `<` can start markup. esbuild has already escaped `</script` in the code.
  const snapshot = JSON.stringify({ ...notes, workers } satisfies ExportData).replaceAll("<", "\\u003c");
  const [script, style] = [file("main.js"), file("main.css")];
  const policy = `default-src 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}; worker-src blob:; ` +
    "img-src data:; font-src data:; base-uri 'none'; form-action 'none'";
  return file("index.html")
    .replace("<title>", () => `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<title>`)
    .replace(/<link rel="stylesheet" href="main.css"([^>]*)>/, (_, rest) => `<style${rest}>${style}</style>`)
    .replace(
      '<script src="main.js"></script>',
      () => `<script type="application/json" id="${EXPORT_ELEMENT}">${snapshot}</script>\n<script>${script}</script>`,
    );
}
