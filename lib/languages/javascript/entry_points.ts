import { nameOf, ROOT } from "../../protocol/paths.ts";
import type { Linker } from "../language.ts";
import { objectOf, stringsOf } from "../json.ts";
import { type Package, targetsOf } from "./resolve/packages.ts";
import { joinPath } from "../patterns.ts";
import type { Resolver } from "./resolve/resolver.ts";

/** Where frameworks start an app, then where people do. */
const FRAMEWORK_STARTS = [
  ...["app/layout", "app/page", "app/root", "app.vue", "app/app.vue", "middleware", "proxy"],
  ...["pages/_app", "pages/index", "pages/index.astro", "routes/+layout", "routes/+page"],
];
const FRAMEWORKS = ["next", "nuxt", "astro", "@sveltejs/kit", "@remix-run/react", "@react-router/dev"];
const USUAL_STARTS = ["main", "index", "mod", "cli", "server", "app"];

/** A nameless manifest with no scripts only tells Node how to load its folder. */
function isProject({ folder, name, json }: Package): boolean {
  return folder === ROOT || name !== undefined || [json.scripts, json.tasks, json.dependencies].some(Boolean);
}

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
      ...isLibrary || nameOf(owner.folder) === "scripts"
        ? []
        : conventional(owner.folder, USUAL_STARTS, files).slice(0, 1),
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

/** Where the repo's manifests and frameworks say that its code starts. */
export function entryPointsOf(resolver: Resolver): ReturnType<Linker["entryPoints"]> {
  const owners = resolver.packages.all.filter(isProject).map((owner) => ({ owner, tiers: tiersOf(owner, resolver) }));
  const tier = (index: number, some: typeof owners): string[] =>
    some.flatMap(({ tiers }) => tiers[index]).filter((path) => path !== undefined);
  const root = owners.length > 0
    ? tier(0, owners.filter(({ owner }) => owner.folder === ROOT))
    : conventional(ROOT, USUAL_STARTS, resolver.files);
  return { root, mains: tier(0, owners), subpaths: tier(1, owners) };
}

/** What the repo's published packages let others import. */
export function publicModulesOf(resolver: Resolver): string[] {
  const isPublished = (owner: Package): boolean =>
    owner.name !== undefined && !owner.json.private && (owner.json.exports !== undefined || owner.mains().length > 0);
  return resolver.packages.all.filter(isPublished).flatMap((owner) => {
    const [[main], subpaths] = tiersOf(owner, resolver);
    return [main, ...subpaths].filter((path) => path !== undefined);
  });
}
