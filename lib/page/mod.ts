import { createHash } from "node:crypto";
import { existsSync, globSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeAtomically } from "../repo/atomic_write.ts";
import { homeDir } from "../repo/repo.ts";

/** The text of index.html, main.js, main.css and the workers, by name. */
export type PageFiles = Map<string, string>;

const PRODUCT_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Where a bundle of the sources as they are now is kept. */
function cachePath(): string {
  const inputs = globSync(["package.json", "static/**/*.*", "lib/{map,model,page,protocol}/*.ts"], {
    cwd: PRODUCT_ROOT,
  });
  const stamps = inputs.sort().map((path) => `${path} ${statSync(join(PRODUCT_ROOT, path)).mtimeMs}`);
  return join(homeDir("cache"), `page-${createHash("sha256").update(stamps.join()).digest("hex").slice(0, 16)}.json`);
}

/** The page, as the package ships it in page.json, or else bundled from the checkout at first use. */
export async function pageFiles(): Promise<PageFiles> {
  const shipped = join(PRODUCT_ROOT, "page.json");
  const path = existsSync(shipped) ? shipped : cachePath();
  const files: Record<string, string> = await Deno.readTextFile(path).then(JSON.parse).catch(async () => {
    const { bundlePage } = await import("./bundle.ts");
    const bundled = await bundlePage(join(PRODUCT_ROOT, "static"));
    await writeAtomically(path, JSON.stringify(bundled)).catch(() => {/* The next start bundles again. */});
    return bundled;
  });
  return new Map(Object.entries(files));
}
