import { existsSync, unwatchFile, watchFile } from "node:fs";
import { homedir } from "node:os";
import { join, relative, resolve, sep } from "node:path";
import { ancestorsOf, parentOf, ROOT } from "../../protocol/paths.ts";
import { coalesce } from "../../async/serial.ts";
import { identityOf, MAX_FILES, NOT_IGNORED } from "../files.ts";
import { git, gitFields } from "../git.ts";
import type { Repo } from "../repo.ts";
import { walk } from "../walk.ts";
import { POLL_MS, type Watch, watchesWholeTrees, watchPaths } from "./watch.ts";
import { reportsInOrder, WatchMarker } from "./marker.ts";

/** Busy files that say nothing about the work tree or about which commit it is on. */
const NOISE = /(^|\/)node_modules\/|^\.explorer\/(?!config\.json$)|(^|\/)\.git\/(?!(.*\/)?(index|HEAD)$)/;

/** The untracked files and folders that git ignores. A folder stands for all in it. */
async function ignoredPaths(repo: Repo): Promise<Set<string>> {
  if (!repo.inGit) return new Set();
  const paths = await gitFields(repo, ["ls-files", "-z", "--others", "--ignored", "--directory", ...NOT_IGNORED]);
  // Git also names a folder that merely holds nothing but ignored files, and then goes on to name those.
  const holders = new Set(paths.map((path) => parentOf(path.replace(/\/$/, ""))));
  return new Set(paths.map((path) => path.replace(/\/$/, "")).filter((path) => !holders.has(path)));
}

/** The files besides the repo's own .gitignore files that say what git ignores. They need not exist. */
async function outerIgnoreFiles(repo: Repo): Promise<string[]> {
  if (!repo.inGit) return [];
  const usual = join(Deno.env.get("XDG_CONFIG_HOME") || join(homedir(), ".config"), "git", "ignore");
  const [places, global] = await Promise.all([
    git(repo, ["rev-parse", "--git-path", "info/exclude", "--show-cdup"]),
    git(repo, ["config", "--path", "--default", usual, "core.excludesFile"]),
  ]);
  const [exclude, wayUp] = places.split("\n");
  const above = wayUp.split("/").slice(1).map((_, depth) => `${"../".repeat(depth + 1)}.gitignore`);
  return [exclude, global.trimEnd(), ...above].map((path) => resolve(repo.root, path));
}

/** The root comes first, since Deno compares each event with each path. */
async function foldersToWatch(repo: Repo, files: readonly string[], ignored: Set<string>): Promise<string[]> {
  const gitDirs = repo.inGit ? [resolve(repo.root, (await git(repo, ["rev-parse", "--git-dir"])).trimEnd())] : [];
  if (watchesWholeTrees(repo.platform)) {
    return [repo.root, ...gitDirs.filter((folder) => !folder.startsWith(join(repo.root, sep)))];
  }
  const folders = new Set([ROOT, ".explorer", ...(await walk(repo, MAX_FILES, ignored)).folders]);
  // An ignored folder may hold tracked files.
  for (const file of files) {
    for (let folder = parentOf(file); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  }
  const below = [...folders].slice(1).sort().map((folder) => join(repo.root, folder));
  return [repo.root, ...[...gitDirs.flatMap((folder) => [folder, join(folder, "logs")]), ...below].filter(existsSync)];
}

/**
 * Says that something in the repo may have changed, not what: the system drops events in a flood, so the listener has
 * to look for itself anyway. Where the system refuses to watch, as at its limit of watches, it says so every two seconds.
 */
export class RepoWatcher implements Disposable {
  readonly #update = coalesce(async () => {
    this.#isRenewing = true;
    await this.#renew().catch(() => this.#startPolling());
    this.#isRenewing = false;
  });
  #marker?: WatchMarker;
  #watch?: Watch;
  #ended?: Promise<void>;
  #poll?: ReturnType<typeof setInterval>;
  #files: readonly string[] = [];
  /** These are polled: they are few, and their folders are busy or may not exist. */
  #ignoreFiles?: string[];
  #ignored = new Set<string>();
  /** Each watched folder with its identity: one that was deleted and made again needs a new watch. */
  #watched = "";
  /** Whether the folders, or what is ignored, may have changed since the watches were set. */
  #isStale = true;
  #isRenewing = false;
  #disposed = false;

  constructor(private readonly repo: Repo, private readonly onChange: () => void) {}

  /** Brings the watches in line with the repo's folders, after a scan that listed these files. */
  follow(files: readonly string[] = this.#files): void {
    if (this.#isStale || files !== this.#files) void this.#update();
    this.#files = files;
  }

  /** Waits until every edit made before the call has been reported. False where that is not certain. */
  async catchUp(): Promise<boolean> {
    const isWatchingAll = (): boolean => this.#watch !== undefined && !this.#isStale && !this.#isRenewing;
    return isWatchingAll() && await this.#marker?.roundTrip() === true && isWatchingAll();
  }

  async #renew(): Promise<void> {
    if (this.#disposed) return;
    this.#isStale = false;
    if (!this.#ignoreFiles) this.#pollIgnoreFiles(await outerIgnoreFiles(this.repo));
    const wasIgnored = this.#ignored;
    const ignored = await ignoredPaths(this.repo);
    this.#ignored = ignored;
    const folders = await foldersToWatch(this.repo, this.#files, ignored);
    if (reportsInOrder(this.repo) && !this.#disposed) {
      this.#marker ??= new WatchMarker();
      folders.splice(1, 0, this.#marker.folder);
    }
    const identity = folders.map((folder) => `${folder}:${identityOf(folder)}`).join("\0");
    if (identity === this.#watched && wasIgnored.isSubsetOf(ignored)) return;
    if (identity !== this.#watched) {
      this.#stop();
      // Deno shares one watch among all who ask for a path, so a dead one is replaced only once the old watcher is gone.
      await this.#ended;
      if (this.#disposed) return;
      // The old watch may have broken down meanwhile, which starts the polling.
      this.#stop();
      this.#watch = await watchPaths(this.repo.platform, folders, this.#onEvent);
      this.#ended = this.#watch.ended.catch(() => {
        this.#isStale = true;
        this.#startPolling();
      });
      this.#watched = identity;
      // A folder made inside a new one before it was watched is still unknown.
      this.#isStale = true;
    }
    // Nothing reported what happened in the new places before now.
    if (this.#disposed) this.#stop();
    else this.onChange();
  }

  #pollIgnoreFiles(files: string[]): void {
    if (this.#disposed) return;
    this.#ignoreFiles = files;
    for (const file of files) watchFile(file, { interval: POLL_MS / 2 }, this.#onIgnoreFile);
  }

  readonly #onIgnoreFile = (): void => {
    this.#isStale = true;
    this.onChange();
  };

  readonly #onEvent = ({ kind, paths, flag }: Deno.FsEvent): void => {
    const relevant = paths.filter((path) => !this.#marker?.receive(path) && !this.#isNoise(path));
    if (relevant.length === 0 && flag !== "rescan") return;
    this.#isStale ||= kind !== "modify" || relevant.some((path) => path.endsWith(".gitignore"));
    this.onChange();
  };

  /** An ignored file counts only if it may be a config that a listed one extends. */
  #isNoise(full: string): boolean {
    const path = relative(this.repo.root, full).replaceAll(sep, "/");
    if (NOISE.test(path)) return true;
    return !/config[\w.]*\.json$/.test(path) && [path, ...ancestorsOf(path)].some((place) => this.#ignored.has(place));
  }

  #startPolling(): void {
    if (this.#disposed || this.#poll !== undefined) return;
    this.#stop();
    this.#poll = setInterval(this.onChange, POLL_MS);
  }

  #stop(): void {
    clearInterval(this.#poll);
    this.#watch?.[Symbol.dispose]();
    this.#watch = undefined;
    this.#poll = undefined;
    this.#watched = "";
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    for (const file of this.#ignoreFiles ?? []) unwatchFile(file, this.#onIgnoreFile);
    this.#stop();
    this.#marker?.[Symbol.dispose]();
  }
}
