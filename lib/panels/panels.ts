import { isDeepStrictEqual } from "node:util";
import { type Feed, Listeners } from "../async/feed.ts";
import { coalesce } from "../async/serial.ts";
import type { LiveGraph, Snapshot } from "../graph/mod.ts";
import type { Problem } from "../protocol/graph.ts";
import type { Memory, Panel, PanelFile, PanelsPush } from "../protocol/panel.ts";
import { panelPath, PANELS_FOLDER } from "../protocol/citations.ts";
import { formatSubject } from "../protocol/subject.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import { type Repo, StateLock } from "../repo/mod.ts";
import type { TextSearch } from "../search/mod.ts";
import type { Symbols } from "../symbols/mod.ts";
import type { LiveSystem } from "../system/mod.ts";
import { messageOf } from "../text/words.ts";
import { affectedBy } from "./affected.ts";
import { Baselines } from "./baselines.ts";
import { checkPanel } from "./check_panel.ts";
import { CodeCache, CodeView } from "./code_view.ts";
import { currentSubject } from "./follow.ts";
import { remember } from "./remember.ts";
import { PanelStore, type StoredPanel } from "./store.ts";

interface CheckedPanels {
  panels: Map<string, Panel>;
  problems: Problem[];
}

/** The title of a tour. A subject has one panel that is no tour, and one tour of each title. */
export function tourOf({ steps, title }: Pick<Panel, "steps" | "title">): string | undefined {
  return steps?.length ? title : undefined;
}

/** The groups of panels on the same subject, as after a merge of branches that each wrote one. */
export function duplicatesIn(panels: Iterable<Panel>): Panel[][] {
  const byPlace = Map.groupBy(panels, (panel) => JSON.stringify([formatSubject(panel.subject), tourOf(panel)]));
  return [...byPlace.values()].filter(({ length }) => length > 1);
}

/** The repo's panels, checked against its code, and checked again whenever either changes. */
export class Panels implements Disposable, Feed<PanelsPush> {
  readonly store: PanelStore;
  readonly #listeners = new Listeners<PanelsPush>();
  readonly #resources = new DisposableStack();
  readonly #baselines: Baselines;
  readonly #cache: CodeCache;
  readonly #lock: StateLock;
  /** The files edited since the last round of checks. */
  #edited = new Set<string>();
  /** The projects of the last full round. A change to a config or the list of files makes new ones. */
  #projects?: Snapshot["projects"];
  #checked: CheckedPanels = { panels: new Map(), problems: [] };
  #watching = false;

  constructor(
    repo: Repo,
    private readonly graph: LiveGraph,
    private readonly symbols: Symbols,
    texts: TextSearch,
    system: LiveSystem,
  ) {
    this.store = new PanelStore(repo);
    this.#lock = new StateLock(repo, "panels");
    this.#baselines = new Baselines(repo);
    this.#cache = new CodeCache(repo, graph, texts, system);
    this.#resources.use(graph.onFiles((paths) => {
      for (const path of paths) {
        this.#cache.digests.delete(path);
        this.#edited.add(path);
      }
      if (this.#watching) this.current();
    }));
  }

  /** The panels as they are on disk now, against the last scan. It never fails: what cannot be read is a problem. */
  readonly current: () => Promise<CheckedPanels> = coalesce(async () => {
    // The compiler can take seconds to start, and a page should not wait for it to show any panel.
    if (this.#listeners.size > 0 && this.#checked.panels.size === 0) await this.#refresh(undefined);
    return await this.#refresh(this.symbols);
  });

  subscribe(listener: (push: PanelsPush) => void): Disposable {
    const { panels, problems } = this.#checked;
    listener({ type: "panels", whole: true, changed: [...panels.values()], removed: [], problems });
    if (!this.#watching) this.#resources.use(this.store.watch(this.current));
    this.#watching = true;
    return this.#listeners.add(listener);
  }

  /** Runs a change to the panels' files while no other process can make one, and then checks them again. */
  async change<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = await this.#lock.run(task);
    await this.current();
    return result;
  }

  async all(): Promise<Panel[]> {
    return [...(await this.current()).panels.values()];
  }

  /** The panel on a subject, or with `tour`, the tour of that title. */
  async find(subject: Subject, tour?: string): Promise<Panel | undefined> {
    const name = formatSubject(subject);
    return (await this.all()).find((panel) => formatSubject(panel.subject) === name && tourOf(panel) === tour);
  }

  /** The code with every edit made so far. */
  async code(): Promise<CodeView> {
    return new CodeView(this.#cache, await this.graph.current(), this.symbols);
  }

  /** The code as of the last scan, for what is asked again at each change. */
  async scannedCode(): Promise<CodeView> {
    return new CodeView(this.#cache, await this.graph.lastScan(), this.symbols);
  }

  /** A stored panel with all that is remembered of the code that it cites. */
  fileOf(code: CodeView, stored: StoredPanel): Promise<PanelFile> {
    return this.#baselines.complete(code, stored);
  }

  /** Where a subject is now, and the memory to pass when asking about that one. */
  async follow(subject: Subject, memory?: Memory): Promise<{ subject: Subject; memory: Memory }> {
    const code = await this.scannedCode();
    const now = await currentSubject(code, subject, memory);
    const isKnown = memory && isDeepStrictEqual(now, subject);
    return { subject: now, memory: isKnown ? memory : await remember(code, { subject: now }) };
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }

  async #refresh(symbols: Symbols | undefined): Promise<CheckedPanels> {
    const before = this.#checked;
    const checked = await this.#load(symbols).catch((error) => ({
      panels: new Map<string, Panel>(),
      problems: [{ file: PANELS_FOLDER, message: messageOf(error) }],
    }));
    this.#checked = checked;
    const changed = [...checked.panels.values()].filter((panel) => panel !== before.panels.get(panel.id));
    const removed = [...before.panels.keys()].filter((id) => !checked.panels.has(id));
    if (changed.length + removed.length > 0 || !isDeepStrictEqual(checked.problems, before.problems)) {
      this.#listeners.tell({ type: "panels", whole: false, changed, removed, problems: checked.problems });
    }
    return checked;
  }

  async #load(symbols: Symbols | undefined): Promise<CheckedPanels> {
    const checked: CheckedPanels = { panels: new Map(), problems: [] };
    const stored = this.store.readAll();
    if (stored.size === 0) return checked;
    const snapshot = await this.graph.lastScan();
    const code = new CodeView(this.#cache, snapshot, symbols);
    const isAffected = snapshot.projects === this.#projects ? affectedBy(code.index, this.#edited) : () => true;
    this.#edited = new Set();
    this.#projects = symbols && snapshot.projects;
    for (const [id, loaded] of stored) {
      if ("problem" in loaded) {
        checked.problems.push({ file: panelPath(id), message: loaded.problem });
        continue;
      }
      try {
        const { revision } = loaded.value;
        const known = this.#checked.panels.get(id);
        const panel = known?.revision === revision && !isAffected(known)
          ? known
          : { id, revision, ...await checkPanel(code, await this.fileOf(code, loaded.value)) };
        checked.panels.set(id, known && isDeepStrictEqual(panel, known) ? known : panel);
      } catch (error) {
        checked.problems.push({ file: panelPath(id), message: `Cannot check panel "${id}.json": ${messageOf(error)}` });
      }
    }
    return checked;
  }
}
