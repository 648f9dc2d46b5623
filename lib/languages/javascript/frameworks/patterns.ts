import { ROOT } from "../../../protocol/paths.ts";
import type { Import, Target } from "../../language.ts";
import { escapeGlob, globMatcher, isRelative } from "../../patterns.ts";
import { HOLE, type WrittenImport } from "../extract/import.ts";
import { isDeclaration } from "../resolve/file_set.ts";
import { splitSpecifier } from "../resolve/packages.ts";
import { relativeTo } from "./aliases.ts";
import { patternOf } from "./config.ts";
import type { Importer } from "./importer.ts";

/** What an import with no extension may load. */
const ENDINGS = "{.js,.jsx,.mjs,.cjs,.ts,.tsx,.json,.vue,.svelte}";

function importsOf(written: WrittenImport, targets: Target[]): Import[] {
  return targets.map((target) => ({ ...written, target }));
}

function filesOr(files: string[], reason: string): Target[] {
  const loadable = files.filter((file) => !isDeclaration(file));
  return loadable.length > 0 ? loadable.map((path) => ({ type: "file", path })) : [{ type: "missing", reason }];
}

/** An import whose path has a variable in it. A bundler takes every file that fits. */
export function resolveComputed(written: WrittenImport, importer: Importer): Import[] {
  const { resolver: { files, packages }, apps } = importer;
  const pattern = written.specifier.replace(/\?.*/s, "");
  const start = pattern.slice(0, pattern.lastIndexOf("/", pattern.indexOf(HOLE)) + 1);
  const rest = pattern.slice(start.length);
  const [folder] = importer.foldersOf(start);
  const { packageName: name } = splitSpecifier(start);
  if (!folder && !isRelative(start) && packages.declares(name)) return importsOf(written, [{ type: "package", name }]);
  // `./${name}` could be anything, so it tells nothing.
  if (!folder || (/^[./]*$/.test(start) && new RegExp(`^${HOLE}(\\.\\w+)?$`).test(rest))) {
    return importsOf(written, [{ type: "missing", reason: "its path is made as the program runs" }]);
  }
  const isOneLevel = apps.some(({ use }) => use.framework.importsOneLevel);
  const glob = escapeGlob(rest).replaceAll(HOLE, "*").replace(/\*+/g, "*");
  const stems = isOneLevel || !glob.startsWith("*") ? [glob] : [`**/${glob}`];
  const globs = stems.flatMap((stem) =>
    /\.\w+$|\.\*$/.test(stem) ? [stem, stem.replace(/\.js$/, ".{ts,tsx}")] : [stem + ENDINGS, `${stem}/index${ENDINGS}`]
  );
  const below = files.below(folder);
  const code = below.filter(globMatcher(folder, globs));
  return importsOf(
    written,
    filesOr(code.length > 0 ? code : below.filter(globMatcher(folder, stems)), "no file fits it"),
  );
}

/** webpack's `require.context(folder, isDeep, pattern)`. */
export function resolveContext(written: WrittenImport, importer: Importer): Import[] {
  const [specifier, isDeep, source, flags] = written.specifier.split("\0");
  const [[folder], pattern] = [importer.foldersOf(specifier), patternOf(decodeURIComponent(source), flags)];
  const named = { ...written, specifier };
  if (!(pattern instanceof RegExp)) {
    return importsOf(named, [{ type: "missing", reason: "its pattern cannot be worked out" }]);
  }
  const files = (folder ? importer.resolver.files.below(folder) : []).filter((path) => {
    const request = folder === ROOT ? path : path.slice(folder.length + 1);
    return (isDeep !== "false" || !request.includes("/")) && pattern.test(`./${request}`);
  });
  return importsOf(named, filesOr(files, "no file fits it"));
}

/** `import.meta.glob`, whose patterns may start with an alias. */
export function resolveGlob(written: WrittenImport, importer: Importer): Import[] {
  const patterns = written.specifier.split("\0").map((pattern) => {
    const [, not, start, rest] = /^(!?)((?:[^/*{[]+\/)*)(.*)$/s.exec(pattern) ?? [];
    const [folder] = start && !isRelative(start) ? importer.foldersOf(start) : [];
    return folder ? `${not}${escapeGlob(relativeTo(importer.file, folder))}/${rest}` : pattern;
  });
  return importer.plainly({ ...written, specifier: patterns.join("\0") }).map((one) => ({
    ...one,
    specifier: written.specifier,
  }));
}
