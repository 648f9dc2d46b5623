import { parseJsonc } from "../../../text/jsonc.ts";
import { blank, Lines, splitLines } from "../../../text/lines.ts";
import { type JsonObject, objectOf } from "../../json.ts";
import { attribute, isComponent } from "../embedded.ts";
import type { Form, WrittenImport } from "../extract/import.ts";
import { isHtml, isStyleSheet } from "../file_kinds.ts";
import { importsOfStyles, isLocalPath } from "./styles.ts";

const ATTRIBUTES = String.raw`(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'<>])*?`;
/** Comments and whole scripts are matched, so that a tag inside one is passed over. */
const TAG = new RegExp(
  String
    .raw`<!--[^]*?(?:-->|$)|(<(script|style)${ATTRIBUTES})(?:\/>|>([^]*?)(?:<\/\2\s*>|$))|(<(?:link|template)${ATTRIBUTES}>)`,
  "gi",
);
/** Vue imports a picture or a clip whose address starts as a path or an alias does. */
const VUE_ASSET =
  /<!--[^]*?(?:-->|$)|\s(?:src|poster|href)="(?<=<(?:img|source|video|image)\s[^<>]{0,500})([.@~][^"]*)"/g;
/** Astro wraps a page in the layout that its front matter names. */
const LAYOUT = /^---\r?\n(?:(?!---).*\r?\n)*?layout:[ \t]*["']?([^\s"']+\.astro)/;
const ANGULAR_FIELD =
  /\b(?:templateUrl|styleUrls?)\s*:\s*(\[[^\]]*\]|"[^"\n]*"|'[^'\n]*'|`[^`\n$]*`)|\/\/.*|\/\*[^]*?\*\/|`[^`]*`/g;

/** A bundler follows a module script, so its file must be there. Any other address may be a server's or a build's. */
function formOf(opening: string, isInComponent: boolean): Form | undefined {
  if (/^<script/i.test(opening)) {
    return isInComponent ? undefined : attribute(opening, "type") === "module" ? "module-script" : "address";
  }
  if (!/^<link/i.test(opening)) return isInComponent ? "style" : undefined;
  return /stylesheet|modulepreload/i.test(attribute(opening, "rel") ?? "") ? "address" : undefined;
}

function importsOfTags(path: string, source: string): WrittenImport[] {
  const lines = new Lines(source);
  return [...source.matchAll(TAG)].flatMap(({ index, 1: block, 2: name, 3: content = "", 4: single }) => {
    const opening = block ?? single ?? "";
    const [specifier = "", form] = [
      attribute(opening, "src") ?? attribute(opening, "href"),
      formOf(opening, isComponent(path)),
    ];
    const own: WrittenImport[] = form && isLocalPath(specifier)
      ? [{ specifier, form, kind: "runtime", line: lines.numberAt(index) }]
      : [];
    const above = lines.numberAt(index + opening.length) - 1;
    const styles = name?.toLowerCase() === "style" ? importsOfStyles(content) : [];
    return [...own, ...styles.map((found) => ({ ...found, line: above + (found.line ?? 1) }))];
  });
}

function importsOfVueAssets(source: string): WrittenImport[] {
  const lines = new Lines(source);
  return [...source.matchAll(VUE_ASSET)].filter(({ 1: specifier }) => specifier)
    .map(({ index, 1: specifier }) => ({
      specifier,
      form: "address",
      kind: "runtime",
      line: lines.numberAt(index + 1),
    }));
}

function importsOfFrontMatter(source: string): WrittenImport[] {
  const [above = "", specifier] = LAYOUT.exec(source) ?? [];
  return specifier ? [{ specifier, form: "resource", kind: "runtime", line: splitLines(above).length }] : [];
}

function importsOfAngular(source: string): WrittenImport[] {
  const lines = new Lines(source);
  return [...source.matchAll(ANGULAR_FIELD)].flatMap(({ index, 1: value = "" }) =>
    [...value.replace(/\/\/.*/g, blank).matchAll(/["'`]([^"'`\n]+)["'`]/g)]
      .map(([, specifier]): WrittenImport => ({
        specifier,
        form: "resource",
        kind: "runtime",
        line: lines.numberAt(index),
      }))
  );
}

export function importMapOf(page: string): JsonObject | undefined {
  const script = page.matchAll(TAG).find(({ 1: opening = "" }) => attribute(opening, "type") === "importmap")?.[3];
  return script ? objectOf(objectOf(parseJsonc(script).value).imports) : undefined;
}

export function hasAngularComponent(source: string): boolean {
  return source.includes("@Component") && source.includes("@angular/core");
}

/** The files that a file names outside its scripts' imports. */
export function linkedFilesOf(path: string, source: string): WrittenImport[] {
  if (isStyleSheet(path)) return importsOfStyles(source);
  if (path.endsWith(".mdx")) return importsOfFrontMatter(source);
  if (path.endsWith(".vue")) return [...importsOfTags(path, source), ...importsOfVueAssets(source)];
  if (isComponent(path) || isHtml(path)) return importsOfTags(path, source);
  return hasAngularComponent(source) ? importsOfAngular(source) : [];
}
