import { isDeepStrictEqual } from "node:util";
import type { LiveGraph } from "../graph/mod.ts";
import { citationKey, citationsIn } from "../protocol/citations.ts";
import { ancestorsOf } from "../protocol/paths.ts";
import { coalesce } from "../async/serial.ts";
import { formatSubject, subjectPaths } from "../protocol/subject.ts";
import { messageOf } from "../text/words.ts";
import { type Feed, Listeners } from "../async/feed.ts";
import type { Problem } from "../protocol/graph.ts";
import { LIMITS } from "../protocol/limits.ts";
import type { Panel, PanelFile, PanelsPush } from "../protocol/panel.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import type { Repo } from "../repo/mod.ts";
import type { Symbols } from "../symbols/mod.ts";
import { checkCitation } from "./check_citation.ts";
import { checkPanel, type Verdict } from "./check_panel.ts";
import { CodeView, type Digest } from "./code_view.ts";
import { Baselines } from "./baselines.ts";
import { PANELS_FOLDER, PanelStore, type StoredPanel } from "./store.ts";

export interface CheckedPanels {
  panels: Map<string, Panel>;
  problems: Problem[];
}

/** Whether a change to the touched files and folders can alter a panel's verdict. */
function isAffected(panel: Panel, touched: Set<string>): boolean {
  if (Object.values(panel.arrows).some(({ status }) => status === "checking")) return true;
  if (touched.size === 0) return false;
  // A missing file may come back under any name.
  if (panel.freshness === "stale") return true;
  const arrows = Object.values(panel.arrows).flatMap(({ paths = [] }) => paths);
  // A config can change where any import leads.
  if (arrows.length > 0 && touched.values().some((path) => /\.(jsonc?|yaml)$/.test(path))) return true;
  const states = Object.values(panel.citations);
  return states.some(({ status }) => status === "moved") ||
    [...subjectPaths(panel.subject), ...states.map(({ path }) => path), ...arrows].some((path) => touched.has(path));
}

/** The repo's panels, checked against its code, and checked again whenever either changes. */
export class Panels implements Disposable, Feed<PanelsPush> {
  readonly store: PanelStore;
  readonly #listeners = new Listeners<PanelsPush>();
  readonly #resources = new DisposableStack();
  readonly #baselines: Baselines;
  readonly #digests = new Map<string, Digest>();
  #touched = new Set<string>();
  #checked: CheckedPanels = { panels: new Map(), problems: [] };
  #watching = false;

  constructor(repo: Repo, private readonly graph: LiveGraph, private readonly symbols: Symbols) {
    this.store = new PanelStore(repo);
    this.#baselines = new Baselines(repo);
    this.#resources.use(graph.onFiles((paths) => {
      for (const path of paths) {
        this.#digests.delete(path);
        for (const touched of [path, ...ancestorsOf(path)]) this.#touched.add(touched);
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

  /** The panel on a subject, or with `tour`, the tour of that title. */
  async find(subject: Subject, tour?: string): Promise<Panel | undefined> {
    const name = formatSubject(subject);
    return (await this.current()).panels.values().find((panel) =>
      formatSubject(panel.subject) === name && (panel.steps?.length ? panel.title : undefined) === tour
    );
  }

  /** The code with every edit made so far. */
  async code(): Promise<CodeView> {
    return new CodeView(this.graph, (await this.graph.current()).index, this.#digests);
  }

  /** A stored panel with all that is remembered of the code that it cites. */
  fileOf(code: CodeView, stored: StoredPanel): Promise<PanelFile> {
    return this.#baselines.complete(code, stored);
  }

  check(code: CodeView, file: PanelFile): Promise<Verdict> {
    return checkPanel(code, this.symbols, file);
  }

  /** Checks the citations of a text that is not a panel, such as a reply. */
  async checkMarkdown(markdown: string): Promise<Panel["citations"]> {
    const cited = citationsIn(markdown).slice(0, LIMITS.citationsPerPanel);
    if (cited.length === 0) return {};
    const code = await this.code();
    const states: Panel["citations"] = {};
    for (const citation of cited) states[citationKey(citation)] ??= await checkCitation(code, citation);
    return states;
  }

  [Symbol.dispose](): void {
    this.#resources.dispose();
  }

  async #refresh(symbols: Symbols | undefined): Promise<CheckedPanels> {
    const before = this.#checked;
    const checked = this.#checked = await this.#load(symbols).catch((error) => ({
      panels: new Map<string, Panel>(),
      problems: [{ file: PANELS_FOLDER, message: messageOf(error) }],
    }));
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
    const code = new CodeView(this.graph, (await this.graph.lastScan()).index, this.#digests);
    const touched = this.#touched;
    this.#touched = new Set();
    for (const [id, loaded] of stored) {
      if ("problem" in loaded) {
        checked.problems.push({ file: `${PANELS_FOLDER}/${id}.json`, message: loaded.problem });
        continue;
      }
      const { revision } = loaded.value;
      const known = this.#checked.panels.get(id);
      const panel = known?.revision === revision && !isAffected(known, touched)
        ? known
        : { id, revision, ...await checkPanel(code, symbols, await this.fileOf(code, loaded.value)) };
      checked.panels.set(id, known && isDeepStrictEqual(panel, known) ? known : panel);
    }
    return checked;
  }
}
