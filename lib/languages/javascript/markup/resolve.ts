import { ancestorsOf, nameOf } from "../../../protocol/paths.ts";
import type { Import, Target } from "../../language.ts";
import { isRelative, joinPath } from "../../patterns.ts";
import type { WrittenImport } from "../extract/import.ts";
import { relativeTo } from "../frameworks/aliases.ts";
import type { Importer } from "../frameworks/importer.ts";

const NO_FILE: Target = { type: "missing", reason: "there is no such file, or git ignores it" };
const NONE: Target = { type: "none" };

/** The files that Sass and Less try for a name: with an extension, as a partial, and as a folder's index. */
function spellingsOf(path: string, from: string): string[] {
  const own = /\.(less|styl|css)$/.exec(from)?.[0];
  const extensions = own ? [own, ".css"] : [".scss", ".sass", ".css", ".less", ".styl"];
  const partial = `${path.slice(0, -nameOf(path).length)}_${nameOf(path)}`;
  if (/\.(p?css|s[ac]ss|less|styl|vue|html|[mc]?[jt]s)$/.test(path)) return [path, partial];
  return [path, partial, `${path}/_index`, `${path}/index`].flatMap((stem) => extensions.map((end) => stem + end));
}

/** A style sheet's import is first a path beside it, with or without `./`, and then a specifier like a script's. */
function styleTarget(written: WrittenImport, path: string, importer: Importer): Target {
  const { file, folder, resolver: { files } } = importer;
  const beside = spellingsOf(path, file).map((one) => joinPath(folder, one)).find((one) => files.has(one));
  if (beside) return { type: "file", path: beside };
  // webpack's loaders mark a package or an alias with `~`.
  const specifier = path.replace(/^~(?!\/|~)/, "");
  const targets = [...spellingsOf(specifier, file), specifier]
    .map((one) => importer.resolve({ ...written, specifier: one }).target);
  const whole = targets.at(-1) ?? NONE;
  const found = targets.slice(0, -1).find(({ type }) => type === "file");
  if (found || path.startsWith("/")) return found ?? servedFile(path, importer) ?? NONE;
  // A script of the same name is no style sheet, unless Tailwind loads it.
  if (whole.type === "file") return isRelative(path) || !/\.[jt]sx?$/.test(whole.path) ? whole : NONE;
  const isUnknown = whole.type === "builtin" || (whole.type === "package" && whole.undeclared);
  return isUnknown ? { type: "missing", reason: "it is not beside this file, in a load path or a package" } : whole;
}

/** The root that a page is served from is not stated, so each folder above it is tried. */
function servedFile(path: string, { file, folder, resolver: { files, packages } }: Importer): Target | undefined {
  const home = packages.around(folder)[0]?.folder;
  const above = [folder, ...ancestorsOf(folder)];
  const roots = above.slice(0, home === undefined ? undefined : above.indexOf(home) + 1);
  const places = path.startsWith("/")
    ? roots.flatMap((root) => [".", "public", "static"].map((served) => joinPath(root, served + path)))
    : [joinPath(folder, path)];
  const found = places.map((place) => files.exact(place)).find((one) => one && one !== file);
  return found ? { type: "file", path: found } : undefined;
}

/** Resolves what a page, a style sheet or an Angular component names. */
export function resolveLinkedFile(written: WrittenImport, importer: Importer): Import {
  const path = written.specifier.replace(/(?<=.)[?#].*/s, "");
  if (written.form === "style") return { ...written, target: styleTarget(written, path, importer) };
  const specifier = /^[\w.]/.test(path)
    ? relativeTo(importer.file, joinPath(importer.folder, path))
    : path.replace(/^~(?!\/|~)/, "");
  const target = servedFile(path, importer) ?? importer.resolve({ ...written, specifier }).target;
  // Unless a bundler builds the page, its server may have any file at any address.
  const mustExist = written.form === "resource" ||
    (written.form === "module-script" && importer.isBuiltWithVite);
  return { ...written, target: target.type === "file" ? target : mustExist ? NO_FILE : NONE };
}
