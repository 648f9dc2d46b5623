import { build, type Plugin, stop } from "esbuild";

/** TypeScript's one file names each of its parts. The compiler lies between these, and the language service after. */
const [LIST_OF_EXPORTS, COMPILER, AFTER_COMPILER] = ["typescript/typescript", "compiler/corePublic", "jsTyping/"].map((
  part,
) => `\n// src/${part}`);

/** The language service gives identifiers this. */
const IDENTIFIER_TEXT =
  'Object.defineProperty(objectAllocator.getIdentifierConstructor().prototype, "text", { get() { return idText(this); } });';

async function compilerAsModule(path: string): Promise<string> {
  const text = await Deno.readTextFile(path);
  const between = (start: string, end: string): string => text.slice(text.indexOf(start), text.indexOf(end));
  const compiler = between(COMPILER, AFTER_COMPILER).replace(/^(function|var) /gm, "export $&");
  // Without `require`, it does not set up a file system.
  return [between('"use strict"', LIST_OF_EXPORTS), "var require;", compiler, IDENTIFIER_TEXT].join("\n");
}

/**
 * Leaves a bundle only the tenth of TypeScript that parses. The whole is 9 MB of CommonJS, which Deno compiles anew in
 * every worker, and that takes longer than to parse a small repo.
 */
export const onlyTheParser: Plugin = {
  name: "only-the-parser",
  setup({ onLoad }): void {
    onLoad({ filter: /[\\/]typescript\.js$/ }, async ({ path }) => ({ contents: await compilerAsModule(path) }));
    // dependency-cruiser looks for a TypeScript while it runs. This is what its extractor uses of it.
    onLoad({ filter: /typescript-facade\.mjs$/ }, () => ({
      contents:
        'import { forEachChild, SyntaxKind } from "typescript"; export default { forEachChild, SyntaxKind, isReparsed: () => false };',
      resolveDir: import.meta.dirname,
    }));
  },
};

export async function bundleParser(): Promise<string> {
  const { outputFiles: [{ text }] } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: ["parser.ts"],
    write: false,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    tsconfigRaw: {},
    plugins: [onlyTheParser],
    logLevel: "silent",
    logOverride: { "import-is-undefined": "error" },
  }).finally(stop);
  return text;
}
