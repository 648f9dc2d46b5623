import { existsSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import { parentOf, ROOT } from "../model/paths.ts";
import { MAX_FILES, NOT_IGNORED } from "./files.ts";
import { git, gitFields } from "./git.ts";
import type { Repo } from "./repo.ts";
import { walk } from "./walk.ts";

const POLL_MS = 2000;

/** Busy files that say nothing about the work tree or about which commit it is on. */
const NOISE = /(^|\/)node_modules\/|^\.explorer\/(?!config\.json$)|(^|\/)\.git\/(?!(index|HEAD|logs\/HEAD)$)/;

/**
 * Says that something in the repo may have changed, not what: the system drops events in a flood, so the listener has to
 * look for itself anyway. Where the system refuses to watch, as at its limit of watches, it says so every two seconds.
 */
export class RepoWatcher implements Disposable {
  #watcher?: Deno.FsWatcher;
  /** Each watched folder with its identity: one that was deleted and made again needs a new watch. */
  #watched = "";
  #poll?: ReturnType<typeof setInterval>;
  #listening?: Promise<void>;
  #updates: Promise<void> = Promise.resolve();
  /** The files of an update that has not begun. */
  #wanted?: readonly string[];
  #disposed = false;

  constructor(private readonly repo: Repo, private readonly onChange: () => void) {}

  /** Brings the watches in line with the repo's folders. `files` are the listed ones, which an ignored folder may hold. */
  follow(files: readonly string[]): void {
    const idle = this.#wanted === undefined;
    this.#wanted = files;
    if (!idle) return;
    this.#updates = this.#updates.then(() => {
      const latest = this.#wanted ?? files;
      this.#wanted = undefined;
      return this.#update(latest);
    });
  }

  async #update(files: readonly string[]): Promise<void> {
    if (this.#disposed) return;
    try {
      const folders = await this.#folders(files);
      const identity = folders.map((folder) => `${folder}:${identityOf(folder)}`).join("\0");
      if (this.#disposed || identity === this.#watched) return;
      this.#stop();
      // Deno shares one watch among all who ask for a path, so a dead one is replaced only once the old watcher is gone.
      await this.#listening;
      if (this.#disposed) return;
      this.#listening = this.#listen(this.#watcher = Deno.watchFs(folders, { recursive: Deno.build.os !== "linux" }));
      this.#watched = identity;
      // Nothing reported what happened in the new folders before now.
      this.onChange();
    } catch {
      this.#startPolling();
    }
  }

  /**
   * On Linux a recursive watch walks every folder, node_modules too, and takes one of a limited number of watches for
   * each. Other systems watch a tree as a whole. The root comes first, since Deno compares each event with each path.
   */
  async #folders(files: readonly string[]): Promise<string[]> {
    const { repo } = this;
    const gitDir = repo.inGit ? resolve(repo.root, (await git(repo, ["rev-parse", "--git-dir"])).trimEnd()) : undefined;
    if (Deno.build.os !== "linux") return [repo.root, ...gitDir && !gitDir.startsWith(repo.root + sep) ? [gitDir] : []];
    const ignored = repo.inGit
      ? await gitFields(repo, ["ls-files", "-z", "--others", "--ignored", "--directory", ...NOT_IGNORED])
      : [];
    const skip = new Set(ignored.filter((path) => path.endsWith("/")).map((path) => path.slice(0, -1)));
    const folders = new Set([ROOT, ".explorer", ...(await walk(repo, MAX_FILES, skip)).folders]);
    for (const file of files) {
      for (let folder = parentOf(file); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
    }
    const below = [...folders].slice(1).sort().map((folder) => join(repo.root, folder));
    return [repo.root, ...[...gitDir ? [gitDir, join(gitDir, "logs")] : [], ...below].filter(existsSync)];
  }

  async #listen(watcher: Deno.FsWatcher): Promise<void> {
    const matters = (path: string): boolean => !NOISE.test(relative(this.repo.root, path).replaceAll(sep, "/"));
    try {
      for await (const { kind, paths, flag } of watcher) {
        if (flag === "rescan" || (kind !== "access" && paths.some(matters))) this.onChange();
      }
    } catch {
      if (watcher === this.#watcher) this.#startPolling();
    }
  }

  #startPolling(): void {
    if (this.#disposed || this.#poll !== undefined) return;
    this.#stop();
    this.#poll = setInterval(this.onChange, POLL_MS);
  }

  #stop(): void {
    const watcher = this.#watcher;
    clearInterval(this.#poll);
    this.#watcher = this.#poll = undefined;
    this.#watched = "";
    try {
      watcher?.close();
    } catch (error) {
      if (!(error instanceof Deno.errors.BadResource)) throw error;
    }
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.#stop();
  }
}

function identityOf(folder: string): string {
  const { ino, birthtime } = Deno.statSync(folder);
  return `${ino}:${birthtime?.getTime()}`;
}
