import type { App } from "./app.ts";

/** What we know of one framework, bundler or library. It applies wherever one of its packages or configs is. */
export interface Framework {
  /** A package.json that depends on one of these uses it. */
  packages?: string[];
  /** Matches the path of a config file, which is read and never run. */
  configs?: RegExp;
  /** Set for a plugin, whose options are in another tool's config. That config alone does not show it to be in use. */
  needsPackage?: true;
  /** The field of package.json that may hold its config. */
  manifestField?: string;
  /** In the order that they are tried. */
  aliases?(app: App): Alias[];
  /** The extensions that an import may leave out. */
  extensions?(app: App): string[];
  autoImports?(app: App): AutoImports[];
  /** Every file that it loads itself. */
  entryPoints?(app: App): string[];
  /** An import of `./a` means `./a.ios` too, for each of these. */
  platforms?: string[];
  /** Vite needs the file of each module script, and takes a variable in an `import()` for one name, not a path. */
  buildsWithVite?: true;
}

export interface Alias {
  /** A string matches a whole specifier, or its start up to a slash. */
  find: string | RegExp;
  /** What replaces the match: a path as `absolute` gives it, or another specifier. Absent if it cannot be worked out. */
  targets?: string[];
  /** The target of a pattern replaces the whole specifier, and not only the match. */
  replacesAll?: true;
  /** A `fallback` never replaces a package, and `styles` marks a style sheet's load path. */
  only?: "fallback" | "styles";
}

export function asFallback(alias: Alias): Alias {
  return { ...alias, only: "fallback" };
}

/** Names that the files in some folders use with no import. */
export interface AutoImports {
  /** Tells whether a file may use them. */
  reaches(file: string): boolean;
  /** The files whose every export is such a name. Of two with one name, the first holds. */
  exporters?: string[];
  /** Names that a config lists one by one. */
  listed?: ListedName[];
  components?: Component[];
  /** Whether `LazyChart` loads `Chart` on demand. */
  hasLazyTags?: boolean;
}

export interface Component {
  tag: string;
  file: string;
  /** The name of its export, where that is not the default. */
  name?: string;
}

/** An export, and the name by which files use it. */
export interface ListedName {
  /** As a file in the app's folder would write it, or a path as `absolute` gives it. */
  specifier: string;
  name: string;
  as: string;
}

/** The config files whose name matches one of these patterns before its extension. A dot matches only a dot. */
export function configsNamed(...names: string[]): RegExp {
  return new RegExp(String.raw`(^|/)(${names.join("|").replaceAll(".", "[.]")})\.[mc]?[jt]s$`);
}

/** The pattern for a further part of a config's name, as in `vite.lib.config.ts`. */
export const VARIANT = String.raw`(.[\w-]+)`;

/** The extensions of scripts, for a glob. */
export const SCRIPT = "{js,jsx,mjs,cjs,ts,tsx,mts,cts}";

/** The `find` of an alias for folders in which any bare name is looked for. */
export const ANY_NAME = /^/;
