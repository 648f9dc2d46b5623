import { withinTime } from "../../../async/time_limit.ts";
import { ROOT } from "../../../protocol/paths.ts";
import type { Import } from "../../language.ts";
import { escapeGlob, globMatcher, isRelative, joinPath, splitSpecifier } from "../../patterns.ts";
import { HOLE, type WrittenImport } from "../extract/import.ts";
import { isDeclaration } from "../file_kinds.ts";
import type { Importer } from "./importer.ts";

/** What an import with no extension may load. */
const ENDINGS = "{.js,.jsx,.mjs,.cjs,.ts,.tsx,.json,.vue,.svelte}";

const MATCHING_MS = 2000;

/** The texts that a pattern of the repo matches; nothing if it is invalid, or written so that matching never ends. */
function matching(texts: string[], source: string, flags: string): string[] | undefined {
  try {
    const pattern = new RegExp(source, flags);
    return withinTime(MATCHING_MS, () => texts.filter((text) => text.search(pattern) >= 0));
  } catch {
    return undefined;
  }
}

function importsOf(written: WrittenImport, files: string[], reason = "no file fits it"): Import[] {
  const loadable = files.filter((file) => !isDeclaration(file));
  return loadable.length > 0
    ? loadable.map((path) => ({ ...written, target: { type: "file", path } }))
    : [{ ...written, target: { type: "missing", reason } }];
}

/** An import whose path has a variable in it. A bundler takes every file that fits. */
export function resolveComputed(written: WrittenImport, importer: Importer): Import[] {
  const imports = fitting(written, importer);
  // An address may as well be that of a file which the program is about to write.
  return written.specifier.endsWith("?url") ? imports.filter(({ target }) => target.type === "file") : imports;
}

function fitting(written: WrittenImport, importer: Importer): Import[] {
  const { files, packages } = importer.resolver;
  const pattern = written.specifier.replace(/\?.*/s, "");
  const start = pattern.slice(0, pattern.lastIndexOf("/", pattern.indexOf(HOLE)) + 1);
  const rest = pattern.slice(start.length);
  const [folder] = importer.foldersOf(start);
  const { packageName: name } = splitSpecifier(start);
  if (!folder && !isRelative(start) && packages.declares(name)) {
    return [{ ...written, target: { type: "package", name } }];
  }
  // `./${name}` could be anything, so it tells nothing.
  if (!folder || (/^[./]*$/.test(start) && new RegExp(`^${HOLE}(\\.\\w+)?$`).test(rest))) {
    return importsOf(written, [], "its path is made as the program runs");
  }
  const glob = escapeGlob(rest).replaceAll(HOLE, "*").replace(/\*+/g, "*");
  const stems = importer.isBuiltWithVite || !glob.startsWith("*") ? [glob] : [`**/${glob}`];
  const globs = stems.flatMap((stem) =>
    /\.\w+$|\.\*$/.test(stem) ? [stem, stem.replace(/\.js$/, ".{ts,tsx}")] : [stem + ENDINGS, `${stem}/index${ENDINGS}`]
  );
  const below = files.below(folder);
  const code = below.filter(globMatcher(folder, globs));
  return importsOf(written, code.length > 0 ? code : below.filter(globMatcher(folder, stems)));
}

/** webpack's `require.context(folder, isDeep, pattern)`. */
export function resolveContext(written: WrittenImport, importer: Importer): Import[] {
  const [specifier, isDeep, source, flags] = written.specifier.split("\0");
  const [folder] = importer.foldersOf(specifier);
  const requests = (folder ? importer.resolver.files.below(folder) : [])
    .map((path) => folder === ROOT ? path : path.slice(folder.length + 1))
    .filter((path) => isDeep !== "false" || !path.includes("/")).map((path) => `./${path}`);
  const files = matching(requests, decodeURIComponent(source), flags)?.map((request) => joinPath(folder, request));
  return importsOf({ ...written, specifier }, files ?? [], files ? undefined : "its pattern cannot be worked out");
}

/** `import.meta.glob`. A pattern starts from the importing file, from an alias, or else from the file's package. */
export function resolveGlob({ specifier, form, kind, line }: WrittenImport, importer: Importer): Import[] {
  const { files, packages } = importer.resolver;
  const globs = specifier.split("\0").map((pattern) => {
    const [, not, start, rest] = /^(!?)((?:[^/*{[]+\/)*)(.*)$/s.exec(pattern) ?? [];
    const [aliased] = start && !isRelative(start) ? importer.foldersOf(start) : [];
    const base = isRelative(start) ? importer.folder : packages.around(importer.folder)[0]?.folder ?? ROOT;
    return `${not}${escapeGlob(aliased ?? base)}/${aliased ? rest : start + rest}`;
  });
  return files.paths.filter(globMatcher(ROOT, globs))
    .map((path) => ({
      specifier,
      form,
      kind: isDeclaration(path) ? "type" : kind,
      line,
      target: { type: "file", path },
    }));
}
