import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import envPaths from "env-paths";
import { shortHash } from "./hash.ts";
import { findStateDir } from "./state.ts";

/** The folder being explored, and the places outside it where we keep things about it. */
export interface Repo {
  /** An absolute, real path. */
  root: string;
  name: string;
  /** Whether `root` is in a git work tree, at its top or below. */
  inGit: boolean;
  /** The operating system, which decides how folders are watched. */
  platform: typeof Deno.build.os;
  /** Threads, drafts and the ports of live processes. It may not exist yet. */
  stateDir: string;
  /** Safe to delete. It may not exist yet. */
  cacheDir: string;
}

const PRODUCT = "codebase-explorer";

/** The checkout, or the package's dist/. */
export const PRODUCT_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Where all repos' state or caches live. The XDG variables count on every platform. */
export function homeDir(kind: "state" | "cache"): string {
  const xdg = Deno.env.get(kind === "state" ? "XDG_STATE_HOME" : "XDG_CACHE_HOME");
  if (xdg) return resolve(xdg, PRODUCT);
  const { cache, data, log } = envPaths(PRODUCT, { suffix: "" });
  // On Linux, env-paths calls the XDG state folder "log".
  return kind === "cache" ? cache : Deno.build.os === "linux" ? log : data;
}

function gitRootAbove(folder: string): string | undefined {
  if (existsSync(join(folder, ".git"))) return folder;
  return dirname(folder) === folder ? undefined : gitRootAbove(dirname(folder));
}

/** `npm run` and `deno task` move into the package, and leave the folder that the user was in as `INIT_CWD`. */
export function typedFolder(): string {
  const inPackage = realpathSync(Deno.cwd()) === resolve(PRODUCT_ROOT);
  return (inPackage && Deno.env.get("INIT_CWD")) || Deno.cwd();
}

/** Opens the folder that `--repo` names, or else the repo around the place where the user is. */
export function openRepo(named?: string): Repo {
  const folder = resolve(typedFolder(), named ?? Deno.env.get("CLAUDE_PROJECT_DIR") ?? ".");
  if (!existsSync(folder)) throw new Error(`Cannot open the repo "${folder}": there is no such folder`);
  if (!statSync(folder).isDirectory()) throw new Error(`Cannot open the repo "${folder}": it is not a folder`);
  const real = realpathSync(folder);
  const gitRoot = gitRootAbove(real);
  const root = named === undefined ? gitRoot ?? real : real;
  // The root of a drive has no name of its own.
  const name = basename(root) || root;
  const key = `${name.replace(/[^\w.-]/g, "_").slice(0, 60)}-${shortHash(root)}`;
  let stateDir: string | undefined;
  return {
    root,
    name,
    inGit: gitRoot !== undefined,
    platform: Deno.build.os,
    // Found at first use, because a query needs none.
    get stateDir(): string {
      stateDir ??= findStateDir(homeDir("state"), key, root);
      return stateDir;
    },
    cacheDir: join(homeDir("cache"), key),
  };
}
