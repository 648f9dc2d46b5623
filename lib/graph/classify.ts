import type { Module, Role, WorkspacePackage } from "../protocol/graph.ts";
import { nameOf, parentOf } from "../protocol/paths.ts";
import { hasRoleInLanguage, languageOf } from "../languages/mod.ts";

function anyOf(words: string): string {
  return `(${words.trim().split(/\s+/).join("|")})`;
}

const OTHER_LANGUAGE = new RegExp(`\\.${
  anyOf(`
    rb rs java kt kts scala groovy swift m mm c h cc cpp cxx hpp cs fs php lua dart ex exs erl hs ml clj cljs elm
    zig nim jl r pl sh bash zsh ps1 sql sol proto graphql gql prisma tf coffee res gleam glsl wgsl wat`)
}$`);
const BINARY = new RegExp(
  `\\.${
    anyOf(
      "png jpe?g gif webp avif ico icns bmp woff2? [ot]tf eot mp[34] webm mov wav ogg pdf zip gz tgz br jar wasm node",
    )
  }$`,
  "i",
);

const either = (...patterns: string[]): RegExp => new RegExp(patterns.join("|"));
const folder = (names: string): string => `(^|/)${anyOf(names)}/`;

/** Below `src`, a file of such a name is as likely to be the app's own, unless it is beside a manifest. */
const CONFIG_NAME = /[^/]*[.-](config|conf)(\.[\w-]+)?\.\w+$/;

/** The conventions that languages share. The first role that fits decides. */
const ROLES: [Role, RegExp][] = [
  [
    "test",
    either(
      folder(
        String.raw`tests?([-_]e2e)? __\w*(tests?|mocks|fixtures|snapshots)\w*__ specs? e2e cypress fixtures testdata`,
      ),
      folder(String.raw`test-(d|dts) ([\w-]+-)?test-?(utils?|helpers) [\w-]+[-_]tests [\w-]+-(test|e2e)`),
      folder("bench benchmarks? __benchmarks__"),
      String.raw`[._-](test|test-d|bench)\.\w+$|\.(spec|e2e|e2e-spec|cy)\.\w+$|(^|/)tests?\.\w+$`,
    ),
  ],
  [
    "generated",
    either(
      folder(String.raw`__generated__ _?generated vendor third[_-]party dist/assets`),
      String.raw`\.(min|gen|generated|bundle|pb)\.(d\.)?\w+$|_pb2?\.\w+$|\.(map|lock|lockb)$`,
    ),
  ],
  [
    "example",
    either(
      // Below `src`, a folder of that name is as likely to be a feature.
      String.raw`^((?!src/)[^/]+/)*(examples?|demos?|samples?|sandbox|([\w-]+-)?playgrounds?)/`,
      String.raw`(^|/)(__examples__|stories)/|\.(stories|story)\.\w+$`,
    ),
  ],
  [
    "config",
    either(
      String.raw`(^|/)(\.[^/]+(/|$)|(Docker|Make)file$)`,
      `^((?!(src|lib|app)/)[^/]+/)*${CONFIG_NAME.source}`,
    ),
  ],
];

/** Among an app's own code, a folder called `vendor` may be a feature. */
const BUNDLE = either(
  folder(String.raw`\.yarn third[_-]party (public|static|assets)/([^/]+/)*vendors?`),
  String.raw`^vendor/|(^|/)\.pnp\.|\.(min|bundle)\.\w+$`,
);

export function kindOf(path: string): Module["kind"] {
  return languageOf(path) ? "script" : OTHER_LANGUAGE.test(path) ? "other" : "asset";
}

/** Whether the path shows that a file is somebody else's code, copied in with what it needs. */
export function isBundleName(path: string): boolean {
  return BUNDLE.test(path);
}

/** Whether the name alone shows that there is no text to read. */
export function isBinaryName(path: string): boolean {
  return BINARY.test(path);
}

/** What a file is for, by its path. `built` says that its content or its place shows a tool to have written it. */
export function roleOf(path: string, built: boolean = false, packages: WorkspacePackage[] = []): Role {
  const role = ROLES.find(([role, pattern]) => pattern.test(path) || hasRoleInLanguage(path, role))?.[0] ?? "source";
  if (role !== "source") return role;
  if (CONFIG_NAME.test(nameOf(path)) && packages.some(({ folder }) => folder === parentOf(path))) return "config";
  return built ? "generated" : role;
}
