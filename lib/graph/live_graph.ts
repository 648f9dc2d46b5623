import { setTimeout as delay } from "node:timers/promises";
import { diffGraphs, sameData } from "../protocol/graph_patch.ts";
import { coalesce, Serial } from "../async/serial.ts";
import { messageOf } from "../text/words.ts";
import { type Feed, Listeners } from "../async/feed.ts";
import type { GraphPush, ScanProgress } from "../protocol/graph.ts";
import { listPaths, readSource, type Repo, Unreadable } from "../repo/mod.ts";
import { RepoWatcher } from "../repo/watch/mod.ts";
import type { Overlay, Scanner, Variation } from "./scanner.ts";
import type { Snapshot } from "./snapshot.ts";

/** Long enough for an editor's write and rename to arrive together. */
const SETTLE_MS = 10;
const SAVE_MS = 5000;
/** Parsing a whole repo takes every core, so it waits until an open page has drawn the preview, but at most this long. */
const PREVIEW_DRAW_MS = 400;

function changedFiles({ files: before }: Snapshot, { files: after }: Snapshot): string[] {
  const changed = [...after].filter(([path, { facts }]) => before.get(path)?.facts.version !== facts.version);
  return [...changed.map(([path]) => path), ...[...before.keys()].filter((path) => !after.has(path))];
}

export interface GraphOptions {
  /** Lets a command that has nothing else to answer parse on its own thread, which starts sooner. */
  mayBlock?: boolean;
  /** Starts watching at first use, as a server does. */
  live?: boolean;
}

/** The repo's graph: scanned at first use, and kept up to date once it is watched. */
export class LiveGraph implements Disposable, Feed<GraphPush> {
  readonly #pushes = new Listeners<GraphPush>();
  readonly #files = new Listeners<string[]>();
  readonly #rescans = new Listeners<void>();
  #scanner?: Scanner;
  #watcher?: RepoWatcher;
  #last?: Snapshot;
  /** What a new listener is told while there is no graph, or after a scan has failed. */
  #notice?: GraphPush;
  readonly #turns = new Serial();
  /** Calls share only a scan that has not begun, and so will see every edit made before them. */
  readonly #rescan = coalesce(() => this.#withScanner((scanner) => this.#scan(scanner)));
  /** The scan that answers while nothing is watched. */
  #onlyScan?: Promise<Snapshot>;
  #settleTimer?: ReturnType<typeof setTimeout>;
  #saveTimer?: ReturnType<typeof setTimeout>;
  /** How often the watcher has told of a change, and how often it had when the last good scan began. */
  #changesHeard = 0;
  #changesScanned?: number;
  /** Holds a scan after its preview until the graph is wanted. */
  #wanted?: PromiseWithResolvers<void>;
  readonly #drawn = Promise.withResolvers<void>();
  #disposed = false;

  constructor(private readonly repo: Repo, private readonly options: GraphOptions = {}) {}

  /** The graph with each import behind it. While it is watched, this has every edit made before the call. */
  current(): Promise<Snapshot> {
    this.#wanted?.resolve();
    if (this.options.live) this.watch();
    if (this.#watcher) return this.#caughtUp(this.#watcher);
    this.#onlyScan ??= this.#rescan();
    return this.#onlyScan;
  }

  /** The last scan, without a look at the disk. It waits only for the first. */
  async lastScan(): Promise<Snapshot> {
    return this.#last ?? await this.current();
  }

  /** The last scan, and what it would have found if some files had other contents, as they have at another revision. */
  vary(overlay: Overlay): Promise<Variation> {
    return this.#withScanner((scanner) => scanner.vary(overlay));
  }

  /** A token that changes with the file's content, as of the last scan. */
  stamp(path: string): string | undefined {
    return this.#last?.files.get(path)?.facts.version;
  }

  /** The text of a listed file as it is on the disk now, without a byte order mark. */
  async source(path: string): Promise<string> {
    if (!this.#last?.files.has(path) && !(await this.current()).files.has(path)) {
      throw new Unreadable(path, "it is not one of the repo's files");
    }
    return readSource(this.repo, path);
  }

  watch(): void {
    if (this.#watcher || this.#disposed) return;
    this.#watcher = new RepoWatcher(this.repo, () => {
      this.#changesHeard++;
      this.#settleTimer ??= setTimeout(() => {
        this.#settleTimer = undefined;
        this.#rescanAndFollow();
      }, SETTLE_MS);
    });
    this.#rescanAndFollow();
  }

  /** Lists the files for a page that is about to connect. Parsing waits, so that the browser has the cores to load it. */
  preview(): void {
    if (!this.#watcher) this.#wanted = Promise.withResolvers();
    this.watch();
  }

  /** Tells it that a page shows the preview. */
  markDrawn(): void {
    this.#drawn.resolve();
  }

  subscribe(listener: (push: GraphPush) => void): Disposable {
    this.#wanted?.resolve();
    if (this.#last) listener({ type: "graph", graph: this.#last.graph });
    if (this.#notice) listener(this.#notice);
    const subscription = this.#pushes.add(listener);
    this.watch();
    return subscription;
  }

  /** After each rescan, the files whose content changed, appeared or vanished. */
  onFiles(listener: (paths: string[]) => void): Disposable {
    return this.#files.add(listener);
  }

  /** After each rescan that the watcher asked for. A commit or a reset causes one too, though no file changes. */
  onRescan(listener: () => void): Disposable {
    return this.#rescans.add(listener);
  }

  /** A look at every file is slow in a large repo, and not needed while the watcher has heard of nothing. */
  async #caughtUp(watcher: RepoWatcher): Promise<Snapshot> {
    const isQuiet = (): boolean => this.#changesScanned === this.#changesHeard;
    const isCurrent = isQuiet() && await watcher.catchUp() && isQuiet() && this.#scanner?.isSetupCurrent();
    return isCurrent && this.#last ? this.#last : await this.#rescan();
  }

  #rescanAndFollow(): void {
    // Listeners have been told of a failure, and the watcher is what notices the recovery.
    void this.#rescan().catch(() => {}).then(() => {
      const paths = this.#last?.projects.context.paths;
      this.#scanner?.warmUp(paths ?? []);
      this.#watcher?.follow(paths);
      if (!this.#disposed) this.#rescans.tell();
    });
  }

  async #scan(scanner: Scanner): Promise<Snapshot> {
    try {
      const isAwaited = !this.#last && this.#watcher !== undefined;
      const heard = this.#watcher && this.#changesHeard;
      const [listed] = await Promise.all([listPaths(this.repo), scanner.catalog.load()]);
      const snapshot = this.#publish(
        await scanner.scan(listed, isAwaited ? (progress) => this.#progress(progress) : undefined),
      );
      this.#changesScanned = heard;
      return snapshot;
    } catch (error) {
      this.#onlyScan = undefined;
      this.#changesScanned = undefined;
      const failure: GraphPush = { type: "graphFailure", message: messageOf(error) };
      if (!this.#disposed && !sameData(failure, this.#notice)) {
        this.#notice = failure;
        this.#pushes.tell(failure);
      }
      throw error;
    }
  }

  #withScanner<Result>(job: (scanner: Scanner) => Promise<Result>): Promise<Result> {
    return this.#turns.run(async () => {
      const { Scanner } = await import("./scanner.ts");
      if (this.#disposed) throw new Error("Cannot scan the repo: the graph is closed");
      this.#scanner ??= new Scanner(this.repo, this.options.mayBlock ?? false);
      const result = await job(this.#scanner);
      await this.#save(this.#scanner);
      return result;
    });
  }

  async #progress(progress: ScanProgress): Promise<void> {
    const preview = progress.preview ?? (this.#notice?.type === "scan" ? this.#notice.progress.preview : undefined);
    this.#notice = { type: "scan", progress: { ...progress, preview } };
    this.#pushes.tell({ type: "scan", progress });
    await this.#wanted?.promise;
    const isFirstPicture = progress.preview && this.#pushes.size > 0 && this.#scanner?.catalog.isEmpty;
    if (isFirstPicture) await Promise.race([this.#drawn.promise, delay(PREVIEW_DRAW_MS)]);
  }

  #publish(snapshot: Snapshot): Snapshot {
    const [before, hadNotice] = [this.#last, this.#notice !== undefined];
    this.#last = snapshot;
    this.#notice = undefined;
    if (!before || hadNotice) this.#pushes.tell({ type: "graph", graph: snapshot.graph });
    if (!before || before === snapshot) return snapshot;
    const patch = hadNotice ? undefined : diffGraphs(before.graph, snapshot.graph);
    if (patch) this.#pushes.tell({ type: "graphPatch", patch });
    const changed = changedFiles(before, snapshot);
    if (changed.length > 0) this.#files.tell(changed);
    return snapshot;
  }

  /** A command saves before it exits. A server saves its first scan, and later ones when the edits pause. */
  async #save({ catalog }: Scanner): Promise<void> {
    if (this.#disposed) return;
    const first = this.#saveTimer === undefined;
    clearTimeout(this.#saveTimer);
    if (this.#watcher) this.#saveTimer = setTimeout(() => void catalog.save(), SAVE_MS);
    if (first) await catalog.save();
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    clearTimeout(this.#settleTimer);
    clearTimeout(this.#saveTimer);
    this.#watcher?.[Symbol.dispose]();
    this.#scanner?.[Symbol.dispose]();
  }
}
