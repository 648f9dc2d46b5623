import { isBuiltin } from "node:module";
import type { Import } from "../../language.ts";
import { objectOf } from "../../json.ts";
import { DEPENDENCY_FIELDS, type Package, typesPackageOf } from "../resolve/packages.ts";
import { splitSpecifier } from "../../patterns.ts";
import type { Resolver } from "../resolve/resolver.ts";
import type { RuleOptions } from "./rule_set.ts";

const NPM_TYPES: Record<typeof DEPENDENCY_FIELDS[number], string> = {
  dependencies: "npm",
  devDependencies: "npm-dev",
  peerDependencies: "npm-peer",
  optionalDependencies: "npm-optional",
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
    DEPENDENCY_FIELDS.filter((field) => Object.hasOwn(objectOf(manifest.json[field]), key)).map((field) =>
      NPM_TYPES[field]
    );
  return [listing(name), listing(typesPackageOf(name))].find(({ length }) => length > 0) ?? ["npm-no-pkg"];
}

function describe(
  { specifier, target }: Import,
  manifest: Package | undefined,
): Omit<Dependency, "from" | "types"> | undefined {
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
  const [exclude, includeOnly, doNotFollow] = [options.exclude, options.includeOnly, options.doNotFollow]
    .map((source) => source ? new RegExp(source) : undefined);
  const counts = (path: string): boolean => !exclude?.test(path) && (includeOnly?.test(path) ?? true);
  const seesTypes = Boolean(options.tsPreCompilationDeps) || options.parser === "tsc" || options.parser === "swc";
  const all: Dependencies = new Map();
  for (const [from, imports] of files) {
    if (!counts(from) || doNotFollow?.test(from)) continue;
    const manifest = resolver.packages.manifestOf(from);
    all.set(
      from,
      imports.flatMap((one) => {
        const { form, kind } = one;
        const target = describe(one, manifest);
        if (!target || form === "computed" || !counts(target.to) || (kind === "type" && !seesTypes)) return [];
        const aliased = resolver.aliasTypes(from, one);
        const types = [...target.origins, form, ...aliased.length > 0 ? ["aliased", ...aliased] : []];
        if (kind === "type") {
          types.push(form.startsWith("triple-slash") ? "triple-slash-directive" : "type-only", "pre-compilation-only");
        }
        return [{ from, ...target, types }];
      }),
    );
  }
  return all;
}
