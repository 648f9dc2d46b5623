import { existsSync, globSync, statSync } from "node:fs";
import { join } from "node:path";

import { PRODUCT_ROOT, writeAtomically } from "../repo/mod.ts";

/** The text of index.html, main.js, main.css and the workers, by name. */
export type PageFiles = Map<string, string>;

/** The checkout's page, bundled again whenever one of its sources has changed. */
async function bundledPage(): Promise<Record<string, string>> {
  const inputs = globSync(["package.json", "static/**/*.*", "lib/{async,map,page,protocol,text}/*.ts"], {
    cwd: PRODUCT_ROOT,
  });
  const stamp = inputs.sort().map((path) => `${path} ${statSync(join(PRODUCT_ROOT, path)).mtimeMs}`).join();
  const cache = join(PRODUCT_ROOT, "node_modules", ".cache", "codebase-explorer-page.json");
  const cached = await Deno.readTextFile(cache).then(JSON.parse).catch(() => undefined);
  if (cached?.stamp === stamp) return cached.files;
  const { bundlePage } = await import("./bundle.ts");
  const files = await bundlePage(join(PRODUCT_ROOT, "static"));
  await writeAtomically(cache, JSON.stringify({ stamp, files })).catch(() => {/* The next start bundles again. */});
  return files;
}

/** The page, as the package ships it in page.json, or else from the checkout's sources. */
export async function pageFiles(): Promise<PageFiles> {
  const shipped = join(PRODUCT_ROOT, "page.json");
  return new Map(
    Object.entries(existsSync(shipped) ? JSON.parse(await Deno.readTextFile(shipped)) : await bundledPage()),
  );
}
