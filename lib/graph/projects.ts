import type { ImportReader, Language, Linker, Project, ProjectContext, Syntax } from "../languages/language.ts";
import { languageReading } from "../languages/mod.ts";
import type { WorkspacePackage } from "../protocol/graph.ts";
import { sameData } from "../protocol/graph_patch.ts";
import { compareText } from "../text/words.ts";
import { distinct } from "../text/distinct.ts";

/** The readers of the languages that read any of the files. */
export async function readersFor(paths: readonly string[]): Promise<Map<Language, ImportReader>> {
  const languages = [...new Set(paths.map(languageReading))].filter((language) => language !== undefined);
  return new Map(await Promise.all(languages.map(async (language) => [language, await language.imports()] as const)));
}

/** A linker, with the syntax that it was made from. */
export interface KeptLinker {
  linker: Linker;
  files: ReadonlyMap<string, Syntax>;
}

function declareTheSame(before: KeptLinker["files"], now: KeptLinker["files"]): boolean {
  return [...now].every(([path, { declares }]) => sameData(declares, before.get(path)?.declares)) &&
    [...before].every(([path, { declares }]) => declares === undefined || now.has(path));
}

/** Each language's project, for one list of files and one state of the configs. */
export class Projects {
  /** One for each folder, whichever languages have a manifest there. */
  readonly packages: WorkspacePackage[];
  readonly details: ReadonlyMap<string, string>;
  /** Tells one state of the installed packages from another. */
  readonly installed: string;

  private constructor(readonly context: ProjectContext, readonly all: ReadonlyMap<Language, Project>) {
    this.details = new Map([...all.values()].flatMap(({ details = [] }) => [...details]));
    const packages = [...all.values()].flatMap((project) => project.packages);
    this.packages = distinct(packages, ({ folder }) => folder)
      .sort((a, b) => compareText(a.folder, b.folder));
    this.installed = this.installedNow();
  }

  installedNow(): string {
    return [...this.all.values()].map((project) => project.installed?.() ?? "").join("");
  }

  static async open(context: ProjectContext): Promise<Projects> {
    const all = new Map<Language, Project>();
    for (const [language, reader] of await readersFor(context.paths)) all.set(language, await reader.project(context));
    return new Projects(context, all);
  }

  /** A linker for each language. An earlier one is kept if every file still declares what it did. */
  linkers(
    syntaxOf: (path: string) => Syntax | undefined,
    earlier?: ReadonlyMap<Language, KeptLinker>,
  ): Map<Language, KeptLinker> {
    const parsed = this.context.paths.flatMap((path): [string, Syntax][] => {
      const syntax = syntaxOf(path);
      return syntax ? [[path, syntax]] : [];
    });
    const byLanguage = Map.groupBy(parsed, ([path]) => languageReading(path));
    return new Map([...this.all].map(([language, project]) => {
      const [kept, files] = [earlier?.get(language), new Map(byLanguage.get(language))];
      return [language, kept && declareTheSame(kept.files, files) ? kept : { linker: project.linker(files), files }];
    }));
  }
}
