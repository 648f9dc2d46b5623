import type { Language } from "../language.ts";
import { isPage, isStyleSheet } from "./file_kinds.ts";
import { tests } from "./tests.ts";

/** JavaScript and TypeScript, with Vue, Svelte and Astro files, and the pages and style sheets that are built with them. */
export const javascript: Language = {
  id: "javascript",
  owns: (path) => /\.([mc]?[jt]sx?|vue|svelte|astro)$/.test(path),
  roles: {
    test: /(^|\/)(setup-?[tT]ests?|test-?[uU]tils|(vitest|jest)\.setup)\.\w+$/,
    generated: /(^|\/)(\.yarn\/|((package-lock|npm-shrinkwrap)\.json|pnpm-lock\.yaml|next-env\.d\.ts|\.pnp\.[\w.]+)$)/,
    config:
      /(^|\/)((package|deno|jsr|lerna|turbo|nx|biome|vercel|[tj]sconfig[\w.-]*)\.jsonc?|(pnpm-workspace|vitest\.workspace|[gG](ulp|runt)file)\.\w+)$/,
  },
  untyped: /\.[mc]?jsx?$/,
  alsoReads: (path) => isPage(path) ? "scripts" : isStyleSheet(path) ? "imports" : undefined,
  constructorName: "constructor",
  tests,
  imports: async () => (await import("./import_reader.ts")).importReader,
  symbols: async () => new (await import("./symbol_reader.ts")).CompilerReader(),
  http: async () => (await import("./http/mod.ts")).httpReader,
};
