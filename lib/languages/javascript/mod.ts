import type { Language } from "../language.ts";

/** JavaScript and TypeScript, and the scripts of Vue, Svelte and Astro files. */
export const javascript: Language = {
  id: "javascript",
  owns: (path) => /\.([mc]?[jt]sx?|vue|svelte|astro)$/.test(path),
  imports: async () => (await import("./import_reader.ts")).importReader,
  symbols: async () => new (await import("./symbol_reader.ts")).CompilerReader(),
  http: async () => (await import("./http/mod.ts")).readHttp,
};
