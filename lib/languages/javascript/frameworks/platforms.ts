import { nameOf } from "../../../protocol/paths.ts";
import type { Import } from "../../language.ts";
import { isRelative, joinPath } from "../../patterns.ts";
import type { WrittenImport } from "../extract/import.ts";
import { isDeclaration } from "../resolve/file_set.ts";
import type { Importer } from "./importer.ts";

const EXTENSIONS = ["tsx", "ts", "jsx", "js"];
const DENSITIES = ["@1x", "@1.5x", "@2x", "@3x", "@4x"];

/** An import once for each platform's file, and an image once for each screen density. */
export function forEachPlatform(
  written: WrittenImport,
  found: Import,
  platforms: string[],
  { resolver: { files }, folder }: Importer,
): Import[] {
  const { specifier, target } = found;
  const suffix = new RegExp(String.raw`\.(${platforms.join("|")})$`);
  const path = target.type === "file" ? target.path : isRelative(specifier) ? joinPath(folder, specifier) : undefined;
  if (path === undefined) return [found];
  const [, stem = path, extension] = /^(.*?)(?:\.d)?\.([jt]sx?|png|jpe?g|gif|webp)$/.exec(path) ?? [];
  const isImage = extension !== undefined && !EXTENSIONS.includes(extension);
  if (!isImage && (suffix.test(specifier) || nameOf(specifier) === nameOf(path) && target.type === "file")) {
    return [found];
  }
  const bases = target.type === "file" ? [stem.replace(suffix, "")] : [stem, `${stem}/index`];
  const variants = isImage
    ? [...DENSITIES, ...platforms.map((platform) => `.${platform}`)].map((end) => `${stem}${end}.${extension}`).filter((
      one,
    ) => files.has(one))
    : bases.flatMap((base) =>
      ["", ...platforms.map((platform) => `.${platform}`)].flatMap((end) =>
        EXTENSIONS.map((one) => `${base}${end}.${one}`).find((one) => files.has(one)) ?? []
      )
    );
  const others = variants.filter((one) => one !== path || target.type !== "file").map((one): Import => ({
    ...found,
    // What leads to a declaration file is only a type, though the platforms' files behind it do run.
    kind: isDeclaration(path) ? written.kind : found.kind,
    target: { type: "file", path: one },
  }));
  return target.type === "file" || others.length === 0 ? [found, ...others] : others;
}
