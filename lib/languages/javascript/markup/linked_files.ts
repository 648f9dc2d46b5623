import { parseJsonc } from "../../../text/jsonc.ts";
import { blank, Lines } from "../../../text/lines.ts";
import { type JsonObject, objectOf } from "../../json.ts";
import { attribute, isComponent } from "../embedded.ts";
import type { Form, WrittenImport } from "../extract/import.ts";
import { isHtml, isStyleSheet } from "../file_kinds.ts";
import { isLocalPath, type Link, linksInStyles } from "./styles.ts";

const ATTRIBUTES = String.raw`(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'<>])*?`;
const BLOCK = String.raw`(<(script|style)${ATTRIBUTES})(?:\/>|>([^]*?)(?:<\/\2\s*>|$))`;
/** Comments and whole scripts are matched, so that a tag inside one is passed over. */
const TAG = new RegExp(`<!--[^]*?(?:-->|$)|${BLOCK}|(<(?:link|template)${ATTRIBUTES}>)`, "gi");
/** Vue imports a picture or a clip whose address starts as a path or an alias does. */
const VUE_ASSET =
  /<!--[^]*?(?:-->|$)|\s(?:src|poster|(?:xlink:)?href)="(?<=<(?:img|source|video|image|use)\s[^<>]{0,500})([.@~][^"]*)"/g;
/** Astro wraps a page in the layout that its front matter names. */
const LAYOUT = /^---\r?\n(?:(?!---).*\r?\n)*?layout:[ \t]*["']?([^\s"']+\.astro)/g;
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

function linksInTags(source: string, isInComponent: boolean): Link[] {
  return [...source.matchAll(TAG)].flatMap(({ index: at, 1: block, 2: name, 3: content = "", 4: single }) => {
    const opening = block ?? single ?? "";
    const specifier = attribute(opening, "src") ?? attribute(opening, "href") ?? "";
    const form = formOf(opening, isInComponent);
    return [
      ...form && isLocalPath(specifier) ? [{ specifier, form, at }] : [],
      ...name?.toLowerCase() === "style" ? linksInStyles(content, at + opening.length + 1) : [],
    ];
  });
}

/** The links that a pattern's first group holds. */
function linksMatching(pattern: RegExp, source: string, form: Form): Link[] {
  return [...source.matchAll(pattern)]
    .flatMap(({ index, 0: all, 1: specifier }) => specifier ? [{ specifier, form, at: index + all.length - 1 }] : []);
}

function linksInDecorators(source: string): Link[] {
  return [...source.matchAll(ANGULAR_FIELD)].flatMap(({ index: at, 1: value = "" }) =>
    linksMatching(/["'`]([^"'`\n]+)["'`]/g, value.replace(/\/\/.*/g, blank), "resource").map((link) => ({
      ...link,
      at,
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

function linksIn(path: string, source: string): Link[] {
  if (isStyleSheet(path)) return linksInStyles(source);
  if (path.endsWith(".mdx")) return linksMatching(LAYOUT, source, "resource");
  if (path.endsWith(".vue")) return [...linksInTags(source, true), ...linksMatching(VUE_ASSET, source, "address")];
  if (isComponent(path) || isHtml(path)) return linksInTags(source, isComponent(path));
  return hasAngularComponent(source) ? linksInDecorators(source) : [];
}

/** The files that a file names outside its scripts' imports. */
export function linkedFilesOf(path: string, source: string): WrittenImport[] {
  const lines = new Lines(source);
  return linksIn(path, source).map(({ at, ...link }) => ({ ...link, kind: "runtime", line: lines.numberAt(at) }));
}
