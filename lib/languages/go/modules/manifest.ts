import { splitLines } from "../../../text/lines.ts";

/** What a go.mod or a go.work says about where packages are. */
export interface Manifest {
  module?: string;
  requires: string[];
  /** From a module's path to a folder, or to another module's path. */
  replaces: Map<string, string>;
  uses: string[];
  faults: { line: number; message: string }[];
}

const TOKEN = /\/\/.*|"(?:[^"\\]|\\.)*"|`[^`]*`|=>|[()]|(?:(?!\/\/|=>)[^\s()])+/g;

function wordsOf(line: string): string[] {
  return (line.match(TOKEN) ?? []).filter((token) => !token.startsWith("//"))
    .map((token) => /^(["`]).*\1$/.test(token) ? token.slice(1, -1).replaceAll("\\\\", "\\") : token);
}

/** Returns false if the directive lacks a part. Those that say nothing about packages are the go command's to judge. */
function apply(manifest: Manifest, [verb, path, ...rest]: string[]): boolean {
  if (!["module", "require", "replace", "use"].includes(verb)) return true;
  if (!path) return false;
  if (verb === "module") manifest.module = path;
  if (verb === "require") manifest.requires.push(path);
  if (verb === "use") manifest.uses.push(path);
  if (verb !== "replace") return true;
  const target = rest.includes("=>") ? rest[rest.indexOf("=>") + 1] : undefined;
  if (target) manifest.replaces.set(path, target);
  return target !== undefined;
}

/** Reads a go.mod or a go.work. A line that is wrong is a fault, and the others hold. */
export function readManifest(text: string): Manifest {
  const manifest: Manifest = { requires: [], replaces: new Map(), uses: [], faults: [] };
  let block: { verb: string; line: number } | undefined;
  for (const [at, content] of splitLines(text).entries()) {
    const [words, line] = [wordsOf(content), at + 1];
    if (words.length === 0) continue;
    if (words[0] === ")") block = undefined;
    else if (words[1] === "(") block = words[2] === ")" ? undefined : { verb: words[0], line };
    else if (!apply(manifest, block ? [block.verb, ...words] : words)) {
      manifest.faults.push({ line, message: `a "${block?.verb ?? words[0]}" line is incomplete` });
    }
  }
  if (block) manifest.faults.push({ line: block.line, message: 'a "(" is never closed' });
  return manifest;
}
