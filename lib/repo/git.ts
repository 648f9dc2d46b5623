import { existsSync } from "node:fs";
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
}

/** Settings go through the environment, where a key may hold any character. */
function environment({ config, index }: GitOptions): Record<string, string> {
  const env: Record<string, string> = { ...OFFLINE, LC_ALL: "C", ...index && { GIT_INDEX_FILE: index } };
  let count = Number(Deno.env.get("GIT_CONFIG_COUNT") ?? 0);
  for (const [key, value] of Object.entries(config ?? {})) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count++}`] = value;
  }
  return { ...env, GIT_CONFIG_COUNT: String(count) };
}

function spawn(repo: Repo, args: string[], options: GitOptions): Deno.ChildProcess {
  const settings = Object.entries(INERT).flatMap(([key, value]) => ["-c", `${key}=${value}`]);
  try {
    return new Deno.Command("git", {
      args: ["--no-optional-locks", ...settings, ...args],
      cwd: repo.root,
      env: environment(options),
      stdin: options.input === undefined ? "null" : "piped",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
    throw new Error(`Cannot run git: ${existsSync(repo.root) ? "it is not installed" : "the repo's folder is gone"}`);
  }
}

/** Runs git in the repo and returns its output as bytes. */
export async function gitBytes(repo: Repo, args: string[], options: GitOptions = {}): Promise<Uint8Array> {
  const child = spawn(repo, args, options);
  const [{ success, stdout, stderr }] = await Promise.all([
    child.output(),
    options.input !== undefined &&
    new Blob([options.input]).stream().pipeTo(child.stdin).catch(() => {/* Its exit status says why it stopped. */}),
  ]);
  if (!success) throw new Error(`Cannot run git ${args[0]}: ${new TextDecoder().decode(stderr).trim()}`);
  return stdout;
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
