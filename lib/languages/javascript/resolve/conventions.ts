import { joinPath } from "../../patterns.ts";
import { PatternMap } from "./pattern_map.ts";

/** What a framework or bundler makes up as it builds: no file of the repo, and no package. */
const VIRTUAL = new RegExp(
  String.raw`^(\$(app|env)/|\$service-worker$|#(app|imports|components|build|head|internal|nitro|vue-router)(/|$)` +
    String
      .raw`|~(icons|pages)\b|@(theme|theme-original|generated|docusaurus)/|/?@vite/)|(^|/)(\$types(\.js|\.d\.ts)?$|\+types/)`,
);

/** A framework writes these folders at its first run. */
export const FRAMEWORK_MADE = /(^|\/)\.(next|svelte-kit|nuxt|astro|wxt|quasar|output|react-router|expo|umi)\//;

export function isVirtual(specifier: string): boolean {
  return VIRTUAL.test(specifier) || FRAMEWORK_MADE.test(specifier);
}

/** Aliases as bundlers have them: a name stands for a path, alone or before a slash. */
export function aliasMap(folder: string, aliases: Record<string, string[]>): PatternMap<string[]> {
  return new PatternMap(
    Object.entries(aliases).flatMap(([key, targets]): [string, string[]][] => {
      const paths = targets.map((target) => joinPath(folder, target));
      if (key.includes("*")) return [[key, paths]];
      const name = key.replace(/\/$/, "");
      return [[name, paths], [`${name}/*`, paths.map((path) => `${path}/*`)]];
    }),
  );
}
