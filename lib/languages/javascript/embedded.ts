/** Comments are matched too, so that a script inside one is passed over. An attribute's value may hold `>`. */
const BLOCKS = /<!--[^]*?(?:-->|$)|(<script(?=[\s>])(?:"[^"]*"|'[^']*'|[^"'>])*?)(?:\/>|>([^]*?)(?:<\/script\s*>|$))/g;
const FRONTMATTER = /^(\s*(?:<!--[^]*?-->\s*)?---)([^]*?)^---/my;
const SCRIPT_TYPE = /^(module|(text|application)\/(javascript|typescript|babel)|ts)$/;

/** The scripts of a component. */
export interface Embedded {
  /** The file with all but its scripts turned into spaces, so that every offset, line and column is kept. */
  text: string;
  /** How to parse it. */
  extension: ".ts" | ".tsx";
  /** What its `<script src>` tags load. */
  sources: string[];
}

export function isComponent(path: string): boolean {
  return /\.(vue|svelte|astro)$/.test(path);
}

function attribute(tag: string, name: string): string | undefined {
  return new RegExp(String.raw`\s${name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s{]+))`).exec(tag)?.slice(1).find(Boolean);
}

/** Finds the scripts of a Vue, Svelte or Astro file. */
export function embeddedScript(path: string, source: string): Embedded {
  const found: Embedded = { text: "", extension: ".ts", sources: [] };
  const keep = (start: number, script: string): void => {
    found.text += source.slice(found.text.length, start).replace(/[^\r\n]/g, " ") + script;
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
