import { splitSpecifier } from "./packages.ts";
import type { Target } from "../../language.ts";

const PACKAGE_NAME = /^(@[\w.-]+\/)?[a-z\d][\w.-]*$/i;
const ADD_ALIAS = "if it is a bundler's alias, add it to .explorer/config.json";

export function fileTarget(path: string | undefined): Target | undefined {
  return path === undefined ? undefined : { type: "file", path };
}

/** A name that no manifest lists. It is trusted where there is no manifest, or a lockfile has it. */
export function unlistedTarget(name: string, isTrusted: boolean): Target {
  if (!PACKAGE_NAME.test(name)) return { type: "missing", reason: ADD_ALIAS };
  return { type: "package", name, ...!isTrusted && { undeclared: true } };
}

/** A specifier with a scheme. `member` finds a package of the repo, which Deno prefers to JSR's. */
export function addressTarget(
  specifier: string,
  member: (name: string, subpath: string) => Target | undefined,
): Target {
  const [, scheme, rest] = /^([^:]*):\/*(.*)$/s.exec(specifier) ?? [];
  if (scheme === "node" || scheme === "bun") return { type: "builtin" };
  // The address up to its version, or else its host.
  if (/^https?$/.test(scheme)) {
    return { type: "package", name: /^.+?[^/](?=@\w)|^[^/]*/.exec(rest)?.[0] ?? rest, byAddress: true };
  }
  if (scheme !== "npm" && scheme !== "jsr") return { type: "none" };
  const { packageName, subpath } = splitSpecifier(rest);
  const name = packageName.replace(/(?<=.)@.*/, "");
  return (scheme === "jsr" ? member(name, subpath) : undefined) ?? { type: "package", name, byAddress: true };
}

/** Why an import is a problem, if it is one. */
export function complaint(specifier: string, target: Target): string | undefined {
  if (target.type === "missing") return `Cannot resolve "${specifier}": ${target.reason}`;
  if (target.type === "package" && target.undeclared) return `No package.json lists "${target.name}"; ${ADD_ALIAS}`;
}
