import { existsSync } from "node:fs";
import { delimiter, isAbsolute } from "node:path";
import type { Repo } from "./repo.ts";

/** Settings by which a repo's own config could make git run a program, or write beside the index. */
const INERT: Record<string, string> = {
  "core.fsmonitor": "false",
  "core.hooksPath": "/dev/null",
  "core.splitIndex": "false",
  "log.showSignature": "false",
};

/** A partial clone fetches what it lacks, through a transport that the repo's config may name. */
const OFFLINE = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none", GIT_TERMINAL_PROMPT: "0" };

export interface GitOptions {
  input?: string;
  /** Settings that override the repo's. */
  config?: Record<string, string>;
  /** An index file to use in place of the repo's. */
  index?: string;
  /** For a command that exits with 1 when it finds nothing. */
  mayFindNothing?: boolean;
}

/**
 * Git's other variables choose another repo or index, or change how paths are read. They are set, for example, when
 * the explorer runs from a git hook.
 */
const INHERITED = /^GIT_(CONFIG_\w+|EXEC_PATH|DISCOVERY_ACROSS_FILESYSTEM|TRACE\w*)$|^(?!GIT_)/i;

/** Git's messages for faults that the user can fix, each with ours. */
const KNOWN_FAULTS: [pattern: RegExp, message: string][] = [
  [
    /not a git repository|invalid gitfile format/,
    'Cannot read the repo: its ".git" is damaged, or leads to a repository that is gone. If a linked work tree was ' +
    'moved, run "git worktree repair" in the main one. Otherwise remove ".git" to explore the folder without history',
  ],
  [
    /index file (corrupt|smaller than expected)/,
    'Cannot read the repo: ".git/index" is damaged. Remove it and run "git reset", which unstages any staged changes',
  ],
  [
    /from promisor remote/,
    "Cannot read the repo's history: this partial clone lacks that part of it, and the explorer fetches nothing. " +
    'Fetch a revision with "git diff --stat REVISION", or all of them with "git fetch --refetch --no-filter"',
  ],
];

/** Settings go through the environment, where a key may hold any character. */
function environment({ config = {}, index }: GitOptions): Record<string, string> {
  const inherited = Object.fromEntries(Object.entries(Deno.env.toObject()).filter(([name]) => INHERITED.test(name)));
  const env: Record<string, string> = { ...inherited, ...OFFLINE, LC_ALL: "C", ...index && { GIT_INDEX_FILE: index } };
  // Through a relative entry, such as `bin` or an empty one, the repo could supply its own `git`.
  for (const name of Object.keys(env).filter((name) => /^path$/i.test(name))) {
    env[name] = env[name].split(delimiter).filter((folder) => isAbsolute(folder)).join(delimiter);
  }
  let count = Number(env.GIT_CONFIG_COUNT ?? 0);
  for (const [key, value] of Object.entries(config)) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count}`] = value;
    count++;
  }
  return { ...env, GIT_CONFIG_COUNT: String(count) };
}

function command(root: string, args: string[], options: GitOptions): Deno.Command {
  const settings = Object.entries(INERT).flatMap(([key, value]) => ["-c", `${key}=${value}`]);
  return new Deno.Command("git", {
    args: ["--no-optional-locks", ...settings, ...args],
    cwd: root,
    clearEnv: true,
    env: environment(options),
    stdin: options.input === undefined ? "null" : "piped",
    stdout: "piped",
    stderr: "piped",
  });
}

function spawn(repo: Repo, args: string[], options: GitOptions): Deno.ChildProcess {
  try {
    return command(repo.root, args, options).spawn();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new Error(`Cannot run git: ${existsSync(repo.root) ? "it is not installed" : "the repo's folder is gone"}`);
  }
}

/** Runs git in the repo and returns its output as bytes. */
export async function gitBytes(repo: Repo, args: string[], options: GitOptions = {}): Promise<Uint8Array> {
  const child = spawn(repo, args, options);
  const [{ code, stdout, stderr }] = await Promise.all([
    child.output(),
    options.input !== undefined &&
    new Blob([options.input]).stream().pipeTo(child.stdin).catch(() => {/* Its exit status says why it stopped. */}),
  ]);
  if (code === 0 || (code === 1 && options.mayFindNothing)) return stdout;
  const said = new TextDecoder().decode(stderr).trim();
  throw new Error(KNOWN_FAULTS.find(([pattern]) => pattern.test(said))?.[1] ?? `Cannot run git ${args[0]}: ${said}`);
}

/**
 * Runs git in the repo. A command that reads the work tree's files, such as `status`, `diff` or `ls-files -m`, runs the
 * repo's filters unless it is given `withoutFilters` as its config.
 */
export async function git(repo: Repo, args: string[], options?: GitOptions): Promise<string> {
  return new TextDecoder().decode(await gitBytes(repo, args, options));
}

/** The fields that a command prints with `-z`. */
export async function gitFields(repo: Repo, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(repo, args, options)).split("\0").slice(0, -1);
}

/** For the few callers that cannot wait. Nothing if git fails or is not installed. */
export function gitSync(root: string, args: string[]): string | undefined {
  try {
    const { success, stdout } = command(root, args, {}).outputSync();
    return success ? new TextDecoder().decode(stdout) : undefined;
  } catch (error) {
    if (error instanceof Deno.errors.NotFound) return undefined;
    throw error;
  }
}
