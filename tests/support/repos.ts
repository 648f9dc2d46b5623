import { execFileSync } from "node:child_process";
import { mkdirSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export const PROJECT = join(import.meta.dirname, "..", "..");

/** Deno's own cache would otherwise follow XDG_CACHE_HOME, and every process would start cold. */
const DENO_DIR = Deno.env.get("DENO_DIR") ?? join(tmpdir(), `explorer-test-deno-${Deno.uid()}`);

/** A real git repo in a scratch folder, with state and cache folders of its own beside it. */
export function makeRepo(files = {}, { git = true } = {}) {
  const scratch = realpathSync(Deno.makeTempDirSync({ prefix: "explorer-test-" }));
  const root = join(scratch, "repo");
  mkdirSync(root);
  const repo = {
    scratch,
    root,
    name: "repo",
    inGit: git,
    platform: Deno.build.os,
    stateDir: join(scratch, "own-state"),
    cacheDir: join(scratch, "own-cache"),
    env: { XDG_STATE_HOME: join(scratch, "state"), XDG_CACHE_HOME: join(scratch, "cache"), BROWSER: "none", DENO_DIR },
    path: (file) => join(root, file),
    read: (file) => Deno.readTextFileSync(join(root, file)),
    write(changed) {
      for (const [file, content] of Object.entries(changed)) {
        mkdirSync(dirname(join(root, file)), { recursive: true });
        writeFileSync(join(root, file), content);
      }
    },
    remove: (file) => rmSync(join(root, file), { recursive: true }),
    rename(from, to) {
      mkdirSync(dirname(join(root, to)), { recursive: true });
      renameSync(join(root, from), join(root, to));
    },
    git: (...args) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...args], {
        cwd: root,
        encoding: "utf8",
        stdio: "pipe",
      }),
    commit(message = "Change") {
      repo.git("add", "-A");
      repo.git("commit", "-q", "--allow-empty", "-m", message);
    },
    [Symbol.dispose]: () => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }),
  };
  repo.write(files);
  if (git) repo.git("init", "-q", "-b", "main");
  return repo;
}
