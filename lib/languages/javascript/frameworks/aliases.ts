import { posix } from "node:path";
import { parentOf } from "../../../protocol/paths.ts";
import { LONGEST_MATCHED } from "../../patterns.ts";
import { repoPathOf } from "../evaluator/repo_path.ts";
import type { App } from "./app.ts";
import type { Alias } from "./framework.ts";

/** What an alias makes of a specifier. */
export interface Rewrite {
  alias: Alias;
  app: App;
  /** What to try in its place, as the importing file could have written it. */
  specifiers: string[];
}

export function relativeTo(file: string, path: string): string {
  return `./${posix.relative(`/${parentOf(file)}`, `/${path}`)}`;
}

function replaced({ find, targets = [], replacesAll }: Alias, specifier: string): string[] | undefined {
  if (find instanceof RegExp) {
    const match = specifier.length <= LONGEST_MATCHED ? find.exec(specifier) : null;
    if (!match) return undefined;
    return targets.map((target) =>
      replacesAll ? target.replace(/\$(\d+)/g, (_, group) => match[group] ?? "") : specifier.replace(find, target)
    );
  }
  const name = find.replace(/(?<=.)\/$/, "");
  const isMatch = specifier === name || specifier.startsWith(`${name}/`);
  return isMatch ? targets.map((target) => target.replace(/\/$/, "") + specifier.slice(name.length)) : undefined;
}

/** The aliases that match a specifier, best first. */
export function* rewritesOf(specifier: string, file: string, apps: App[]): Generator<Rewrite> {
  for (const app of apps) {
    for (const alias of app.ownAliases) {
      const specifiers = replaced(alias, specifier)?.map((target) => {
        const path = repoPathOf(target);
        return path === undefined ? target : relativeTo(file, path);
      });
      if (specifiers) yield { alias, app, specifiers };
    }
  }
}
