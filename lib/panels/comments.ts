/** Each pattern matches strings too, so that a comment's mark inside one starts no comment. */
const STRINGS = String.raw`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const OPENING = String.raw`(?<![^\s({])/\*`;
/** A `/*` that never closes is in some text. It takes the rest of the file, so that no later one searches that again. */
const SLASHES = new RegExp(
  String.raw`((?<![:\\])//.*|${OPENING}[^]*?\*/)|${OPENING}[^]*|${STRINGS}|\x60[^\x60\n]*\x60`,
  "g",
);
const DOCSTRING = String.raw`(?<=(?:^|:\n)[ \t]*)"""[^]*?"""`;
const HASHES = new RegExp(String.raw`(#.*|${DOCSTRING})|"""[^]*?"""|${STRINGS}`, "g");

const SYNTAX: [files: RegExp, pattern: RegExp][] = [
  [/\.([cm]?[jt]sx?|vue|svelte|astro|go|rs|java|kt|swift|cs|c|h|cpp|proto|prisma)$/, SLASHES],
  [/\.(pyi?|rb|sh|ya?ml|toml)$/, HASHES],
];

/** The lines with their comments left out. A file of another kind stays as it is. */
export function withoutComments(path: string, lines: string[]): string[] {
  const pattern = SYNTAX.find(([files]) => files.test(path))?.[1];
  if (!pattern) return lines;
  const keepLineBreaks = (match: string, comment?: string): string => comment?.replace(/.+/g, " ") ?? match;
  return lines.join("\n").replace(pattern, keepLineBreaks).split("\n");
}
