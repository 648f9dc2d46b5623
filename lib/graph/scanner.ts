import { sameData } from "../protocol/graph_patch.ts";
import type { ScanProgress } from "../protocol/graph.ts";
import {
  checkFileCount,
  type FileStatus,
  isNestedRepo,
  linkTarget,
  readConfig,
  readSource,
  type Repo,
  statusOf,
  untrackedDataSets,
} from "../repo/mod.ts";
import { Catalog } from "./catalog.ts";
import { inSlices } from "../async/batches.ts";
import { areCurrent, type ConfigStamps, readStamped } from "./config_stamps.ts";
import type { Content, Facts } from "./facts.ts";
import { type LinkedFile, linkFile } from "./link.ts";
import { Configs } from "../languages/configs.ts";
import { Projects } from "./projects.ts";
import { languageOf, languageReading, leftOutOf } from "../languages/mod.ts";
import type { ProjectContext, Settings } from "../languages/language.ts";
import { readSettings } from "./settings.ts";
import { Snapshot } from "./snapshot.ts";

/** How another state of the repo differs from the work tree: each path's content there, or nothing if it is absent. */
export type Overlay = ReadonlyMap<string, Content | undefined>;

export interface Variation {
  workTree: Snapshot;
  variant: Snapshot;
}

interface Listing {
  statuses: Map<string, FileStatus & Pick<Content, "isData">>;
  links: Map<string, string>;
  nestedRepos: string[];
}

/** The work tree's configs, as one set of projects read them. */
interface Setup {
  configs: Configs;
  settings: Settings;
  stamps: ConfigStamps;
}

async function readSetup(repo: Repo): Promise<Setup> {
  const stamps: ConfigStamps = [];
  const configs = new Configs((path) => readStamped(repo, path, stamps));
  return { configs, stamps, settings: await readSettings(configs) };
}

function reportNestedRepos(configs: Configs, folders: string[]): void {
  for (const folder of folders) {
    configs.report(folder, "This is a git repo of its own, so its files are not on the map. Open it with --repo");
  }
}

function listsTheSame({ statuses, links }: Listing, known: ProjectContext): boolean {
  return statuses.size === known.paths.length && known.paths.every((path) => statuses.has(path)) &&
    sameData([...links], [...known.links]);
}

/** Turns the work tree into snapshots, redoing only what a change can affect. One call must end before the next. */
export class Scanner implements Disposable {
  readonly catalog: Catalog;
  #last?: { snapshot: Snapshot; setup: Setup; listed: string[]; nestedRepos: string[] };

  constructor(private readonly repo: Repo, mayBlock: boolean) {
    this.catalog = new Catalog(repo, mayBlock);
  }

  /** The configs that the last scan depends on. */
  get configStamps(): ConfigStamps {
    return this.#last?.setup.stamps ?? [];
  }

  /** Gets the parsers of some files ready. */
  warmUp(paths: readonly string[]): void {
    for (const [language, { length }] of Map.groupBy(paths, languageOf)) {
      if (language) this.catalog.parsers.warmUp(language.id, length);
    }
  }

  /** The listed files as they are now; the same object if nothing has changed. Parsing waits for `onProgress` of the preview. */
  async scan(listed: string[], onProgress?: (progress: ScanProgress) => Promise<void>): Promise<Snapshot> {
    await this.catalog.load();
    const isLeftOut = leftOutOf(listed);
    const paths = listed.filter((path) => !isLeftOut(path));
    if (this.catalog.isEmpty && !onProgress) this.warmUp(paths);
    const last = this.isSetupCurrent() ? this.#last : undefined;
    let setup = last?.setup ?? await readSetup(this.repo);
    const listing = await this.#list(paths.filter((path) => !setup.settings.excludes(path)));
    const { statuses, links, nestedRepos } = listing;
    let projects = last?.snapshot.projects;
    // A file that comes or goes can change where any import leads, and which configs count.
    if (!projects || !listsTheSame(listing, projects.context) || !sameData(nestedRepos, last?.nestedRepos)) {
      if (last) setup = await readSetup(this.repo);
      reportNestedRepos(setup.configs, nestedRepos);
      projects = await Projects.open({
        root: this.repo.root,
        paths: [...statuses.keys()],
        links,
        configs: setup.configs,
        settings: setup.settings,
      });
    }
    const total = statuses.size;
    if (onProgress) {
      const unread = await this.#link(
        projects,
        (path) => ({ version: "", bytes: statuses.get(path)?.bytes ?? 0, lines: 0 }),
      );
      await onProgress({ done: 0, total, preview: unread.graph });
      if (this.catalog.isEmpty) this.warmUp(paths);
    }
    const facts = await this.catalog.ofWorkTree(
      statuses,
      projects.details,
      (share) => onProgress?.({ done: Math.round(total * share), total }),
    );
    const snapshot = await this.#link(projects, (path) => facts.get(path), last?.snapshot);
    this.#last = { snapshot, setup, listed, nestedRepos };
    return snapshot;
  }

  /** The last scan, and what an overlay makes of it. The user's settings stay those of the work tree. */
  async vary(overlay: Overlay): Promise<Variation> {
    if (!this.#last) throw new Error("Cannot compare with a revision before the first scan");
    const { snapshot: workTree, setup, listed, nestedRepos } = this.#last;
    const isLeftOut = leftOutOf([...listed, ...overlay.keys()]);
    const contents = new Map(
      [...overlay].flatMap(([path, content]): [string, Content][] =>
        content && !isLeftOut(path) && !setup.settings.excludes(path) ? [[path, content]] : []
      ),
    );
    const configPaths = new Set(setup.stamps.map(([path]) => path));
    let { projects } = workTree;
    if ([...overlay.keys()].some((path) => contents.has(path) !== workTree.files.has(path) || configPaths.has(path))) {
      const paths = [...projects.context.paths.filter((path) => !overlay.has(path)), ...contents.keys()].sort();
      const configs = new Configs((path) =>
        overlay.has(path) ? overlay.get(path)?.read() : readConfig(this.repo, path)
      );
      reportNestedRepos(configs, nestedRepos);
      projects = await Projects.open({ ...projects.context, paths, configs });
    }
    const { details } = projects;
    // A file that is the same in both may be needed in more detail, as when only the revision uses auto-imports.
    for (const [path, detail] of details) {
      const known = workTree.files.get(path)?.facts;
      if (!known || contents.has(path) || detail === workTree.projects.details.get(path)) continue;
      contents.set(path, { bytes: known.bytes, stamp: known.version, read: () => readSource(this.repo, path) });
    }
    const facts = await this.catalog.of(
      [...contents].map(([path, content]) => [path, { ...content, detail: details.get(path) }]),
    );
    return {
      workTree,
      variant: await this.#link(projects, (path) => facts.get(path) ?? workTree.files.get(path)?.facts, workTree),
    };
  }

  /** Whether the configs and installed packages are as the last scan found them. No watch covers those. */
  isSetupCurrent(): boolean {
    if (!this.#last) return false;
    const { setup, snapshot: { projects } } = this.#last;
    return areCurrent(this.repo, setup.stamps) && projects.installed === projects.installedNow();
  }

  async #list(paths: string[]): Promise<Listing> {
    checkFileCount(this.repo, paths);
    const listing: Listing = { statuses: new Map(), links: new Map(), nestedRepos: [] };
    await inSlices(paths, (path) => {
      const status = statusOf(this.repo, path);
      if (status?.kind === "file") listing.statuses.set(path, status);
      if (!status && isNestedRepo(this.repo, path)) listing.nestedRepos.push(path.replace(/\/$/, ""));
      const target = status?.kind === "link" ? linkTarget(this.repo, path) : undefined;
      if (target) listing.links.set(path, target);
    });
    for (const path of await untrackedDataSets(this.repo, listing.statuses)) {
      const status = listing.statuses.get(path);
      if (status) listing.statuses.set(path, { ...status, stamp: `${status.stamp} data`, isData: true });
    }
    return listing;
  }

  async #link(
    projects: Projects,
    factsOf: (path: string) => Facts | undefined,
    previous?: Snapshot,
  ): Promise<Snapshot> {
    const reusable = previous?.projects === projects ? previous : undefined;
    const linkers = projects.linkers((path) => this.catalog.syntaxOf(factsOf(path)), reusable?.linkers);
    const files = new Map<string, LinkedFile>();
    let changed = false;
    await inSlices(projects.context.paths, (path) => {
      const [facts, before] = [factsOf(path), reusable?.files.get(path)];
      if (!facts) return;
      const language = languageReading(path);
      const linker = language && linkers.get(language)?.linker;
      const isSame = before?.facts === facts && before.linker === linker;
      changed ||= !isSame;
      files.set(
        path,
        isSame ? before : linkFile(path, { facts, syntax: this.catalog.syntaxOf(facts), linker }, projects.packages),
      );
    });
    return reusable && !changed ? reusable : new Snapshot(files, projects, linkers, reusable);
  }

  [Symbol.dispose](): void {
    this.catalog[Symbol.dispose]();
  }
}
