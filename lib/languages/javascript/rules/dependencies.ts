import { isBuiltin } from "node:module";
import type { Import } from "../../language.ts";
import { objectOf } from "../../json.ts";
import { type Package, typesPackageOf } from "../resolve/packages.ts";
import { splitSpecifier } from "../../patterns.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { RuleOptions } from "./rule_set.ts";

/** The field of package.json that gives a package each type. */
const NPM_TYPES: Record<string, string> = {
  "npm": "dependencies",
  "npm-dev": "devDependencies",
  "npm-peer": "peerDependencies",
  "npm-optional": "optionalDependencies",
};

/** An import in the terms of dependency-cruiser's rules. */
export interface Dependency {
  from: string;
  /** What a rule's `path` is tested against. A package is where it would be if it were installed. */
  to: string;
  /** How a violation names the target. */
  label: string;
  /** What the target is, in dependency-cruiser's words: `local`, `core`, `npm-dev` and so on. */
  origins: string[];
  /** The origins, and how the import is written. */
  types: string[];
}

/** The modules that rules are about, each with its dependencies. */
export type Dependencies = Map<string, Dependency[]>;

function npmTypes(name: string, manifest: Package | undefined): string[] {
  if (!manifest) return ["npm-unknown"];
  const listing = (key: string): string[] =>
    Object.keys(NPM_TYPES).filter((type) => Object.hasOwn(objectOf(manifest.json[NPM_TYPES[type]]), key));
  return [listing(name), listing(typesPackageOf(name))].find(({ length }) => length > 0) ?? ["npm-no-pkg"];
}

type Described = Pick<Dependency, "to" | "label" | "origins">;

function describe({ specifier, target }: Import, manifest: Package | undefined): Described | undefined {
  switch (target.type) {
    case "file":
      return { to: target.path, label: target.path, origins: ["local"] };
    case "builtin": {
      // `node:test` and a few others exist only with their prefix.
      const short = specifier.replace(/^node:/, "");
      return { to: isBuiltin(short) ? short : specifier, label: specifier, origins: ["core"] };
    }
    case "missing":
      return { to: specifier, label: specifier, origins: ["unknown"] };
    case "package": {
      const { subpath } = splitSpecifier(specifier);
      const to = `node_modules/${target.name}/${subpath === "." ? "index.js" : subpath.slice(2)}`;
      // A specifier such as `npm:zod` declares its package itself.
      return { to, label: target.name, origins: target.byAddress ? ["npm"] : npmTypes(target.name, manifest) };
    }
  }
}

/** What dependency-cruiser would see of the imports under a config's options. */
export function dependenciesOf(
  files: ReadonlyMap<string, Import[]>,
  resolver: Resolver,
  options: RuleOptions,
): Dependencies {
  const [exclude, includeOnly, doNotFollow] = [options.exclude?.path, options.includeOnly, options.doNotFollow]
    .map((source) => source ? new RegExp(source) : undefined);
  const counts = (path: string): boolean => !exclude?.test(path) && (includeOnly?.test(path) ?? true);
  const seesTypes = Boolean(options.tsPreCompilationDeps) || options.parser === "tsc" || options.parser === "swc";
  const seen = (from: string, one: Import): Dependency[] => {
    const { form, kind } = one;
    const target = describe(one, resolver.packages.manifestOf(from));
    const isLeftOut = form === "computed" || (kind === "type" && !seesTypes) ||
      options.exclude?.dynamic === (form === "dynamic-import");
    if (!target || isLeftOut || !counts(target.to)) return [];
    const aliased = resolver.aliasTypes(from, one);
    const types = [...target.origins, form, ...aliased.length > 0 ? ["aliased", ...aliased] : []];
    if (kind === "type") {
      types.push(form.startsWith("triple-slash") ? "triple-slash-directive" : "type-only", "pre-compilation-only");
    }
    return [{ from, ...target, types }];
  };
  const followed = [...files].filter(([from]) => counts(from) && !doNotFollow?.test(from));
  return new Map(followed.map(([from, imports]) => [from, imports.flatMap((one) => seen(from, one))]));
}
