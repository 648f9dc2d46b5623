import type { Import } from "../language.ts";
import type { SourceFile } from "../workspace.ts";

const IMPORT = /\bimport\b([^"'`;()]{1,5000}?)\bfrom\s*["'][^"'\n]*/g;
const FROM = /\bfrom(?:\s|\/\*[^*]*\*\/)*["']([^"'\n]*)/g;
const EXPORTED = /\bexport\s*(?:(?:type\s*)?\{[^{}]*\}(?!\s*from\b)|(?:default|=)[\s(]*[\w$]+)/g;
const WORD = /[\p{ID_Continue}$]+/gu;
const KEYWORDS = new Set(["type", "as", "default"]);

const known = new WeakMap<SourceFile, Set<string>>();

/** The specifiers from which a text only takes names, none of which it exports again. */
function plainSpecifiersOf({ text }: SourceFile): Set<string> {
  if (/\bexports\s*[.=[]/.test(text)) return new Set();
  const exported = new Set(text.match(EXPORTED)?.join().match(WORD)).difference(KEYWORDS);
  const plainAt = new Set(
    text.matchAll(IMPORT)
      .filter(([, clause]) => !clause.includes("*") && !clause.match(WORD)?.some((word) => exported.has(word)))
      .map(({ index, 0: { length } }) => index + length),
  );
  const bySpecifier = Map.groupBy(text.matchAll(FROM), ([, specifier]) => specifier);
  const plain = [...bySpecifier].filter(([, all]) =>
    all.every(({ index, 0: { length } }) => plainAt.has(index + length))
  );
  return new Set(plain.map(([specifier]) => specifier));
}

/** Whether the text alone shows that an import neither takes its module as one object nor passes any of it on. */
export function isPlainImport({ form, specifier, implicit }: Import, source: SourceFile): boolean {
  if (implicit) return implicit.name === implicit.as;
  return form === "import" && known.getOrInsertComputed(source, plainSpecifiersOf).has(specifier);
}
