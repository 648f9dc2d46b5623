import { splitSpecifier } from "../../patterns.ts";
import type { Target } from "../../language.ts";

const PACKAGE_NAME = /^(@[\w.-]+\/)?[a-z\d][\w.-]*$/i;
const NO_ALIAS = "no alias matches it, though a plugin may provide it when the app is built";

export function fileTarget(path: string | undefined): Target | undefined {
  return path === undefined ? undefined : { type: "file", path };
}

/** An import that found nothing at some paths, which may lack an extension or have the one of compiled code. */
export function missingTarget(reason: string, paths: string[]): Target {
  const stems = paths.map((path) => path.replace(/\.[mc]?jsx?$/, ""));
  return { type: "missing", reason, sought: stems.flatMap((stem) => [`${stem}.ts`, `${stem}/`]) };
}

/** A name that no manifest lists. It is trusted where there is no manifest, or a lockfile has it. */
export function unlistedTarget(name: string, isTrusted: boolean): Target {
  if (!PACKAGE_NAME.test(name)) return { type: "missing", reason: NO_ALIAS };
  return { type: "package", name, ...!isTrusted && { undeclared: true } };
}

/** A specifier with a scheme. `member` finds a package of the repo, which Deno prefers to JSR's. */
export function addressTarget(
  specifier: string,
  member: (name: string, subpath: string) => Target | undefined,
): Target {
  const [, scheme, rest] = /^([^:]*):\/*(.*)$/s.exec(specifier) ?? [];
  if (scheme === "node" || scheme === "bun") return { type: "builtin" };
  if (/^https?$/i.test(scheme)) {
    // The name is shown and exported, so it has no part of the address that may hold a secret.
    const { host = "an invalid URL", pathname = "" } = URL.parse(specifier) ?? {};
    const upToVersion = /^.*?[^/](?=@\w)/.exec(pathname)?.[0] ?? "";
    return { type: "package", name: host + upToVersion, byAddress: true };
  }
  if (scheme !== "npm" && scheme !== "jsr") return { type: "none" };
  const { packageName, subpath } = splitSpecifier(rest);
  const name = packageName.replace(/(?<=.)@.*/, "");
  return (scheme === "jsr" ? member(name, subpath) : undefined) ?? { type: "package", name, byAddress: true };
}

/** Why an import is a problem, if it is one. */
export function complaint(specifier: string, target: Target): string | undefined {
  if (target.type === "missing") {
    // A problem is exported too, and an address may have a secret as its user or in its query.
    const shown = specifier.replace(/(?<=\/\/)[^/]*@/, "").replace(/(?<=.)\?.*=.*/s, "");
    return `Cannot resolve "${shown}": ${target.reason}`;
  }
  if (target.type === "file" && target.inOtherCase) {
    return `"${specifier}" differs from "${target.path}" in letter case, so it fails on Linux`;
  }
  if (target.type === "package" && target.undeclared) return `No package.json lists "${target.name}", and ${NO_ALIAS}`;
}
