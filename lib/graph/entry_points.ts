import { ROOT } from "../model/paths.ts";
import type { Module } from "../protocol/graph.ts";
import { objectOf, stringsOf } from "./resolve/json.ts";
import { type Package, targetsOf } from "./resolve/packages.ts";
import { joinPath } from "./resolve/patterns.ts";
import type { Resolver } from "./resolve/resolver.ts";

/** Where frameworks start an app, then where people do. */
const FRAMEWORK_STARTS = [
  ...["app/layout", "app/page", "app/root", "app.vue", "app/app.vue", "middleware", "proxy"],
  ...["pages/_app", "pages/index", "pages/index.astro", "routes/+layout", "routes/+page"],
];
const FRAMEWORKS = ["next", "nuxt", "astro", "@sveltejs/kit", "@remix-run/react", "@react-router/dev"];
const USUAL_STARTS = ["main", "index", "mod", "cli", "server", "app"];

/** A package's entry points in tiers, best first. */
function tiersOf(owner: Package, { sources, files }: Resolver): (string | undefined)[][] {
  const { bin, exports, scripts } = owner.json;
  const stated = (targets: string[]): (string | undefined)[] =>
    targets.map((target) => sources.target(owner, [joinPath(owner.folder, target)], "typescript"));
  const commands = ["start", "dev"].flatMap((name) => stringsOf(objectOf(scripts)[name]));
  const isLibrary = exports !== undefined || owner.mains().length > 0;
  const isApp = FRAMEWORKS.some((name) => owner.wants(name));
  return [
    [
      isLibrary ? sources.entry(owner, ".", ["import", "source"], "typescript") : undefined,
      ...stated([...stringsOf(bin), ...Object.values(objectOf(bin)).flatMap(stringsOf)]),
      ...stated(
        commands.flatMap((command) => command.match(/[\w./-]+\.[mc]?[jt]sx?\b/g) ?? []).filter((path) =>
          !/\bscripts\//.test(path)
        ),
      ),
      ...isApp ? conventional(owner.folder, FRAMEWORK_STARTS, files) : [],
      ...isLibrary ? [] : conventional(owner.folder, USUAL_STARTS, files).slice(0, 1),
    ],
    stated(
      Object.values(objectOf(exports)).flatMap((entry) => targetsOf(entry, ["import", "source"])).filter((target) =>
        !target.includes("*")
      ),
    ),
  ];
}

function conventional(folder: string, names: string[], files: Resolver["files"]): string[] {
  return names.flatMap((name) => [`src/${name}`, name]).flatMap((path) =>
    files.file(joinPath(folder, path), "typescript") ?? []
  );
}

/** The source modules where programs and libraries start: main entries first, then by outer and published package. */
export function entryPointsOf(resolver: Resolver, moduleAt: (path: string) => Module | undefined): string[] {
  const rank = ({ folder, json }: Package): number =>
    folder === ROOT ? 0 : folder.split("/").length + (json.private ? 0.5 : 0);
  const tiers = resolver.packages.all.toSorted((a, b) => rank(a) - rank(b)).map((owner) => tiersOf(owner, resolver));
  const paths = tiers.length > 0
    ? [...tiers.flatMap(([main]) => main), ...tiers.flatMap(([, subpaths]) => subpaths)]
    : conventional(ROOT, USUAL_STARTS, resolver.files);
  return [...new Set(paths)].flatMap((path) => {
    const module = path === undefined ? undefined : moduleAt(path);
    return module?.kind === "script" && module.role === "source" ? [module.id] : [];
  });
}
