import { blank } from "../../text/lines.ts";
import { isPage } from "./file_kinds.ts";
import { partsOfMdx } from "./markup/mdx.ts";

/** Comments are matched too, so that a script inside one is passed over. An attribute's value may hold `>`. */
const BLOCKS = /<!--[^]*?(?:-->|$)|(<script(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'<>])*?)(?:\/>|>([^]*?)(?:<\/script\s*>|$))/g;
export const FRONTMATTER = /^(\s*(?:<!--[^]*?-->\s*)?---)([^]*?)^---/my;
const AUTO_IMPORT = /\bimport\s*(?:type\s*)?\{[^{}]*\}\s*from\s*["']#(?:imports|components)["']/g;
const SCRIPT_TYPE = /^(module|(text|application)\/(javascript|typescript|babel)|ts)$/;

/** The scripts of a component. */
export interface Embedded {
  /** The file with all but its scripts turned into spaces, so that every offset, line and column is kept. That of MDX ends with its last script. */
  text: string;
  /** How to parse it. */
  extension: ".ts" | ".tsx";
  /** What its `<script src>` tags load. */
  sources: string[];
  /** Of MDX, the file with all but its elements and expressions turned into spaces. */
  markup?: string;
}

export function isComponent(path: string): boolean {
  return /\.(vue|svelte|astro)$/.test(path);
}

export function hasMarkup(path: string): boolean {
  return isComponent(path) || isPage(path);
}

/** Nuxt's `#imports` and `#components` only spell out its auto-imports, so a name from them counts as one. */
export function withoutAutoImports(script: string): string {
  return script.replace(AUTO_IMPORT, (statement) => /\sas\s/.test(statement) ? statement : blank(statement));
}

export function attribute(tag: string, name: string): string | undefined {
  return new RegExp(String.raw`\s${name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s{]+))`).exec(tag)?.slice(1).find(Boolean);
}

/** Finds the scripts of a Vue, Svelte, Astro, HTML or MDX file. */
export function embeddedScript(path: string, source: string): Embedded {
  if (path.endsWith(".mdx")) {
    const { script, markup } = partsOfMdx(source);
    return { text: script, extension: ".tsx", sources: [], markup };
  }
  const found: Embedded = { text: "", extension: ".ts", sources: [] };
  const keep = (start: number, script: string): void => {
    found.text += blank(source.slice(found.text.length, start)) + script;
  };
  const frontmatter = path.endsWith(".astro") ? new RegExp(FRONTMATTER).exec(source) : null;
  if (frontmatter) keep(frontmatter[1].length, frontmatter[2]);
  const markup = found.text.length;
  for (const { index, 1: tag, 2: script = "" } of source.slice(markup).matchAll(BLOCKS)) {
    if (tag === undefined || !SCRIPT_TYPE.test(attribute(tag, "type") ?? "module")) continue;
    const src = attribute(tag, "src");
    // An address that starts with a slash or a scheme is the browser's to load, not the bundler's.
    if (src && !/^(\/|\w+:)/.test(src) && !tag.includes("is:inline")) found.sources.push(src);
    // A plain script may hold JSX. Astro's are always TypeScript, where `<T>value` is a cast.
    const lang = attribute(tag, "lang") ?? (path.endsWith(".vue") ? "js" : "ts");
    if (script && /^(jsx?|tsx)$/.test(lang)) found.extension = ".tsx";
    if (script) keep(markup + index + tag.length + 1, script);
  }
  keep(source.length, "");
  return found;
}
