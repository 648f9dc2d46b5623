import { isWithin, parentOf } from "../../protocol/paths.ts";
import { objectOf, stringsOf } from "../json.ts";
import { joinPath } from "../patterns.ts";
import { entryPointsOf } from "./entry_points.ts";
import { isDeclaration } from "./file_kinds.ts";
import { type Package, targetsOf } from "./resolve/packages.ts";
import type { Resolver } from "./resolve/resolver.ts";

/** The words of a package's scripts, any of which may be a file with or without its extension. */
function scriptWords({ json }: Package): string[] {
  const commands = [json.scripts, json.tasks].flatMap((all) => Object.values(objectOf(all)))
    .flatMap((task) => stringsOf(objectOf(task).command ?? task));
  return commands.flatMap((command) => command.match(/[\w@$.*/-]*[./][\w@$.*/-]+/g) ?? []);
}

/** The files that a path with `*` may be, or be built from: those under the longest ending of its folder that has any. */
function matching(pattern: string, owner: Package, { files }: Resolver): string[] {
  const parts = parentOf(`${pattern.slice(0, pattern.indexOf("*"))}*`).split("/");
  const endings = [...parts.map((_, start) => parts.slice(start).join("/")), "."];
  const folders = endings.flatMap((ending) =>
    ["src", "lib", "."].map((root) => joinPath(owner.folder, `${root}/${ending}`))
  );
  const folder = folders.find((one) => files.hasFolder(one)) ?? owner.folder;
  return files.below(folder).filter((path) => isWithin(path, owner.folder));
}

function filesOf(owner: Package, resolver: Resolver): string[] {
  const { bin, exports, browser } = owner.json;
  const stated = [
    ...[bin, browser].flatMap((field) => [...stringsOf(field), ...Object.values(objectOf(field)).flatMap(stringsOf)]),
    ...targetsOf(exports),
    // A script's pattern is usually what a linter is to read.
    ...scriptWords(owner).filter((word) => !word.includes("*") && !/^[./]+$/.test(word)),
  ].map((target) => joinPath(owner.folder, target));
  return [...owner.mains(), ...stated].flatMap((path) =>
    path.includes("*") ? matching(path, owner, resolver) : resolver.sources.target(owner, [path], "typescript") ?? []
  );
}

/** Every file that a manifest, a framework or the compiler loads without an import. */
export function loadedFilesOf(resolver: Resolver): string[] {
  return [
    ...Object.values(entryPointsOf(resolver)).flat(),
    ...resolver.packages.all.flatMap((owner) => filesOf(owner, resolver)),
    ...resolver.files.paths.filter(isDeclaration),
  ];
}
