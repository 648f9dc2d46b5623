import type { SourceFile } from "../../workspace.ts";

/** A type's name, what follows it up to its body, and the body if it is empty. An import's `type A` declares nothing. */
const DECLARATION = /\b(?:class|interface|type(?=\s+[\w$]+\s*[=<]))\s+([\w$]+)\b(?=([^{;]{0,500})(\{\s*\})?)/g;
const CONSTRAINT = /<\s*[\w$]+\s+extends\s+([\w$]+)/g;
/** A block that adds to the types of a package or of the platform. */
const AUGMENTATION = /^declare (?:module|global)\b.*\{$(?:\r?\n(?!\}).*)*/gm;
const NAME = /\b(?!(?:extends|implements)\b)[\w$]+/g;

/** A review checks both sides twice, and most files are the same in all four. */
const known = new WeakMap<SourceFile, { declarations: string[][]; constraints: string[]; own: string[] }>();

/**
 * The names of the types that may have more members than the compiler sees while a package is absent: those that build
 * on a type from outside the repo, and constraints, which stand in for a type argument that is unknown.
 */
export function openTypesIn(sources: SourceFile[]): Set<string> {
  const found = sources.map((source) =>
    known.getOrInsertComputed(source, ({ text }) => {
      const declarations = [...text.matchAll(DECLARATION)];
      const outer = text.replace(AUGMENTATION, "");
      return {
        declarations,
        constraints: [...text.matchAll(CONSTRAINT)].map(([, name]) => name),
        own: (outer === text ? declarations : [...outer.matchAll(DECLARATION)]).map(([, name]) => name),
      };
    })
  );
  const declarations = found.flatMap((one) => one.declarations);
  const heirs = new Map<string, string[]>();
  for (const [, name, head] of declarations.filter(([, , head]) => /\bextends\b|&/.test(head))) {
    for (const base of head.match(NAME) ?? []) heirs.getOrInsert(base, []).push(name);
  }
  const outside = new Set(heirs.keys()).difference(new Set(found.flatMap(({ own }) => own)));
  const open = new Set([...outside].flatMap((base) => heirs.get(base) ?? []));
  for (const base of open) for (const heir of heirs.get(base) ?? []) open.add(heir);
  // A message calls an empty interface by its one known base.
  const standIns = declarations.flatMap(([, name, head, empty]) => empty && open.has(name) && head.match(NAME) || []);
  return open.union(new Set([...standIns, ...found.flatMap((one) => one.constraints)]));
}
