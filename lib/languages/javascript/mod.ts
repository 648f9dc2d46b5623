import type { Language } from "../language.ts";
import { isPage, isStyleSheet } from "./file_kinds.ts";
import { tests } from "./tests.ts";

/** JavaScript and TypeScript, with Vue, Svelte and Astro files, and the pages and style sheets that are built with them. */
export const javascript: Language = {
  id: "javascript",
  owns: (path) => /\.([mc]?[jt]sx?|vue|svelte|astro)$/.test(path),
  alsoReads: (path) => isPage(path) ? "scripts" : isStyleSheet(path) ? "imports" : undefined,
  constructorName: "constructor",
  tests,
  imports: async () => (await import("./import_reader.ts")).importReader,
  symbols: async () => new (await import("./symbol_reader.ts")).CompilerReader(),
  http: async () => (await import("./http/mod.ts")).readHttp,
};
