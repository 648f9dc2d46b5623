import { nameOf } from "../../../protocol/paths.ts";
import type { Import } from "../../language.ts";
import { isRelative, joinPath } from "../../patterns.ts";
import type { WrittenImport } from "../extract/import.ts";
import { isDeclaration } from "../file_kinds.ts";
import type { Importer } from "./importer.ts";

const EXTENSIONS = ["tsx", "ts", "jsx", "js"];
const DENSITIES = ["@1x", "@1.5x", "@2x", "@3x", "@4x"];

/** An import once for each platform's file, and an image once for each screen density. */
export function forEachPlatform(written: WrittenImport, found: Import, platforms: string[], from: Importer): Import[] {
  const { specifier, target } = found;
  const isFound = target.type === "file";
  if (!isFound && !isRelative(specifier)) return [found];
  const path = isFound ? target.path : joinPath(from.folder, specifier);
  const exists = (file: string): boolean => from.resolver.files.has(file);
  const ends = platforms.map((platform) => `.${platform}`);
  const suffix = new RegExp(String.raw`\.(${platforms.join("|")})$`);
  const [, stem = path, image] = /^(.*?)(?:(?:\.d)?\.[jt]sx?|(\.(?:png|jpe?g|gif|webp)))$/.exec(path) ?? [];
  // A script's specifier may name one platform, or one file with its extension.
  if (!image && (suffix.test(specifier) || (isFound && nameOf(specifier) === nameOf(path)))) return [found];
  const scriptsAt = (base: string): string[] =>
    ["", ...ends].flatMap((end) => EXTENSIONS.map((one) => `${base}${end}.${one}`).find(exists) ?? []);
  const variants = image
    ? [...DENSITIES, ...ends].map((end) => stem + end + image).filter(exists)
    : (isFound ? [stem.replace(suffix, "")] : [stem, `${stem}/index`]).flatMap(scriptsAt);
  // What leads to a declaration file is only a type, though the platforms' files behind it do run.
  const kind = isDeclaration(path) ? written.kind : found.kind;
  const others = variants.filter((one) => !isFound || one !== path)
    .map((one): Import => ({ ...found, kind, target: { type: "file", path: one } }));
  return isFound || others.length === 0 ? [found, ...others] : others;
}
