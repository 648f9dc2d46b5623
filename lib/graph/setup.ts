import { sep } from "node:path";
import { readConfig, type Repo } from "../repo/mod.ts";
import { Configs } from "./resolve/configs.ts";
import type { FileSet } from "./resolve/file_set.ts";
import { Resolver } from "./resolve/resolver.ts";
import { readSettings, type Settings } from "./settings.ts";

/** A config's text, or nothing if it is missing, or what reading it threw. */
type Reading = string | undefined | Error;

function tryReading(repo: Repo, path: string): Reading {
  try {
    return readConfig(repo, path);
  } catch (error) {
    if (error instanceof Error) return error;
    throw error;
  }
}

export function resolverFor(repo: Repo, files: FileSet, configs: Configs, settings: Settings): Resolver {
  return new Resolver(repo.root.replaceAll(sep, "/"), files, configs, settings);
}

/** The work tree's configs as they were first read. Some are unlisted, such as an installed tsconfig, so it keeps track itself. */
export class Setup {
  private constructor(
    private readonly repo: Repo,
    private readonly readings: Map<string, Reading>,
    private readonly configs: Configs,
    readonly settings: Settings,
  ) {}

  static async read(repo: Repo): Promise<Setup> {
    const readings = new Map<string, Reading>();
    const configs = new Configs((path) => {
      const reading = tryReading(repo, path);
      readings.set(path, reading);
      if (reading instanceof Error) throw reading;
      return reading;
    });
    return new Setup(repo, readings, configs, await readSettings(configs));
  }

  resolver(files: FileSet): Resolver {
    return resolverFor(this.repo, files, this.configs, this.settings);
  }

  /** Whether the file was read, or looked for. */
  dependsOn(path: string): boolean {
    return this.readings.has(path);
  }

  isCurrent(): boolean {
    return [...this.readings].every(([path, reading]) => String(tryReading(this.repo, path)) === String(reading));
  }
}
