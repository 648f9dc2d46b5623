import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { sameData } from "../model/graph_patch.ts";
import type { Graph, ScanProgress } from "../protocol/graph.ts";
import {
  checkFileCount,
  type FileStatus,
  linkTarget,
  listPaths,
  readConfig,
  type Repo,
  statusOf,
} from "../repo/mod.ts";
import { Catalog, inSlices } from "./catalog.ts";
import type { Content, Facts } from "./facts.ts";
import { type LinkedFile, linkFile } from "./link.ts";
import { Configs, type ReadConfig } from "./resolve/configs.ts";
import { FileSet } from "./resolve/file_set.ts";
import { Resolver } from "./resolve/resolver.ts";
import { readSettings, type Settings } from "./settings.ts";
import { Snapshot } from "./snapshot.ts";

/** How another state of the repo differs from the work tree: each path's content there, or nothing where it is absent. */
export type Overlay = ReadonlyMap<string, Content | undefined>;

interface Listing {
  statuses: Map<string, FileStatus>;
  links: Map<string, string>;
}

/** The configs as one resolver read them, with the stamp that each had then. A missing one has none. */
interface Setup {
  configs: Configs;
  settings: Settings;
  stamps: Map<string, string | undefined>;
}

/** Turns the work tree into snapshots, redoing only what a change can affect. One call must end before the next. */
export class Scanner implements Disposable {
  readonly catalog: Catalog;
  #last?: { snapshot: Snapshot; setup: Setup; links: Listing["links"] };

  constructor(private readonly repo: Repo, mayBlock: boolean) {
    this.catalog = new Catalog(repo, mayBlock);
  }

  /** The work tree as it is now; the same object if nothing has changed. */
  async scan(onProgress?: (progress: ScanProgress) => void): Promise<Snapshot> {
    const last = this.#last;
    const [paths] = await Promise.all([listPaths(this.repo), this.catalog.load()]);
    const sameConfigs = last && [...last.setup.stamps].every(([path, stamp]) => this.#stamp(path) === stamp);
    const { statuses, links } = await this.#look(
      paths,
      sameConfigs ? last.setup.settings : (await this.#setUp()).settings,
    );
    const files = [...statuses.keys()];
    const sameFiles = last && files.length === last.snapshot.files.size &&
      files.every((path) => last.snapshot.files.has(path)) && sameData([...links], [...last.links]);
    const setup = sameConfigs && sameFiles ? last.setup : await this.#setUp();
    const resolver = setup === last?.setup ? last.snapshot.resolver : this.#resolver(files, links, setup);
    onProgress?.({ done: 0, total: files.length, preview: await this.#preview(statuses, resolver) });
    const facts = await this.catalog.ofWorkTree(
      statuses,
      onProgress &&
        ((done, total) => onProgress({ done: Math.round(files.length * done / total), total: files.length })),
    );
    const snapshot = await this.#link(resolver, (path) => facts.get(path), last?.snapshot);
    this.#last = { snapshot, setup, links };
    return snapshot;
  }

  /** The state that an overlay makes of the last scan. The user's settings stay those of the work tree. */
  async variant(overlay: Overlay): Promise<Snapshot> {
    if (!this.#last) throw new Error("Cannot compare with a revision before the first scan");
    const { snapshot, links, setup: { settings, stamps } } = this.#last;
    const contents = [...overlay].flatMap(([path, content]): [string, Content][] =>
      content && !settings.excludes(path) ? [[path, content]] : []
    );
    const facts = await this.catalog.of(contents);
    const files = [...[...snapshot.files.keys()].filter((path) => !overlay.has(path)), ...facts.keys()].sort();
    const sameSetup = [...overlay.keys()].every((path) =>
      facts.has(path) === snapshot.files.has(path) && !stamps.has(path)
    );
    const configs = new Configs((path) => overlay.has(path) ? overlay.get(path)?.read() : this.#readConfig(path));
    const resolver = sameSetup ? snapshot.resolver : this.#resolver(files, links, { configs, settings });
    return await this.#link(resolver, (path) => facts.get(path) ?? snapshot.files.get(path)?.facts, snapshot);
  }

  readonly #readConfig: ReadConfig = (path) =>
    existsSync(join(this.repo.root, path)) ? readConfig(this.repo, path) : undefined;

  /** A config is small and there are few, so its text is the surest stamp. */
  #stamp(path: string): string | undefined {
    try {
      return this.#readConfig(path);
    } catch (error) {
      return String(error);
    }
  }

  async #setUp(): Promise<Setup> {
    const stamps: Setup["stamps"] = new Map();
    const configs = new Configs((path) => {
      stamps.set(path, this.#stamp(path));
      return this.#readConfig(path);
    });
    return { configs, stamps, settings: await readSettings(configs) };
  }

  async #look(paths: string[], settings: Settings): Promise<Listing> {
    const wanted = paths.filter((path) => !settings.excludes(path));
    checkFileCount(this.repo, wanted);
    const listing: Listing = { statuses: new Map(), links: new Map() };
    await inSlices(wanted, (path) => {
      const status = statusOf(this.repo, path);
      if (status?.kind === "file") listing.statuses.set(path, status);
      const target = status?.kind === "link" ? linkTarget(this.repo, path) : undefined;
      if (target) listing.links.set(path, target);
    });
    return listing;
  }

  #resolver(files: string[], links: Listing["links"], { configs, settings }: Omit<Setup, "stamps">): Resolver {
    return new Resolver(this.repo.root.replaceAll(sep, "/"), new FileSet(files, links), configs, settings);
  }

  async #preview(statuses: Listing["statuses"], resolver: Resolver): Promise<Graph> {
    return (await this.#link(resolver, (path) => ({ version: "", bytes: statuses.get(path)?.bytes ?? 0, lines: 0 })))
      .graph;
  }

  async #link(
    resolver: Resolver,
    factsOf: (path: string) => Facts | undefined,
    previous?: Snapshot,
  ): Promise<Snapshot> {
    const reusable = previous?.resolver === resolver ? previous : undefined;
    const files = new Map<string, LinkedFile>();
    let changed = false;
    await inSlices(resolver.files.paths, (path) => {
      const [facts, before] = [factsOf(path), reusable?.files.get(path)];
      if (!facts) return;
      changed ||= before?.facts !== facts;
      files.set(
        path,
        before?.facts === facts ? before : linkFile(path, facts, this.catalog.importsOf(facts), resolver),
      );
    });
    return reusable && !changed ? reusable : new Snapshot(this.repo.name, files, resolver, previous);
  }

  [Symbol.dispose](): void {
    this.catalog[Symbol.dispose]();
  }
}
