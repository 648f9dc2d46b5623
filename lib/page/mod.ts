import { join } from "node:path";
import { builtFile, IS_CHECKOUT, PRODUCT_ROOT } from "../repo/mod.ts";

/** The text of index.html, main.js, main.css and the workers, by name. */
export type PageFiles = Map<string, string>;

const SOURCES = ["static", "lib/async", "lib/map", "lib/page", "lib/protocol", "lib/text"];

async function build(): Promise<string> {
  const { bundlePage } = await import("./bundle.ts");
  return JSON.stringify(await bundlePage(join(PRODUCT_ROOT, "static")));
}

/** The page, as the package ships it or as a checkout bundles it. */
export async function pageFiles(): Promise<PageFiles> {
  const path = IS_CHECKOUT ? await builtFile("page.json", SOURCES, build) : join(PRODUCT_ROOT, "page.json");
  return new Map(Object.entries(JSON.parse(path ? await Deno.readTextFile(path) : await build())));
}
