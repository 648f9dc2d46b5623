import { extname } from "node:path";
import { languageOf } from "../../languages/mod.ts";
import { globMatcher, joinPath } from "../../languages/patterns.ts";
import type { SourceFile, Workspace } from "../../languages/workspace.ts";
import type { Module } from "../../protocol/graph.ts";
import { ancestorsOf, isWithin, nameOf, parentOf } from "../../protocol/paths.ts";

/** Prose and lists of what to ignore name files without loading them. */
const LOADS_NOTHING = /\.(md|txt|rst|snap|svg|po|lock)$|ignore$|(^|\/)(CODEOWNERS|CHANGELOG[^/]*)$/;
const STRING = /(?<!\b(?:from|import|require)\s*\(?\s*)["'`][^"'`\n]*["'`]/g;
/** A path from its first dot or slash on, and what stands before that. To start at every word is far slower. */
const PATH = /[./](?=[\w@$~./[\]-])(?<=([\w@$~.[\]-]*).)[\w@$~./[\]-]+/g;

/** A cloud function is named by its module and then its export, as in `src/mail.handler`. */
const HANDLER = /\.(lambda_)?(handler|main)$/;
/** A pattern by which a script looks for files, below two folders at least. All of `src` would tell nothing. */
const GLOBBED = /\bglob(?:by)?(?:\.?[sS]ync)?\([^"'`\n]{0,200}["'`](?:\.?\/)?((?:[\w.-]+\/){2}[^"'`\n]{1,200})/g;
/** A value that is put into such a pattern. Braces with a comma are a choice of the pattern's own. */
const PLACEHOLDER = /\$?\{[^,{}]*\}|%s/g;
/** The time at which a migration was made. A tool runs every such file of a folder. */
const TIMESTAMPED = /(?<!\d)(\d{10}|\d{13,14})[-_.][^/]*$/;

/** The ways in which a text names files. */
interface Mentions {
  paths: string[];
  globs: string[];
}

const knownMentions = new WeakMap<SourceFile, Mentions>();

/** The ways in which a tool may name a file: any ending of its path, as a path or a dotted module, or as it is built. */
function spellingsOf(file: string): string[] {
  const parts = file.replace(/\.\w+$/, "").split("/");
  const endings = parts.slice(0, -1).map((_, at) => parts.slice(at));
  const stems = endings.map((ending) => ending.join("/"));
  const withExtension = [...stems, parts.at(-1)].flatMap((stem) => [`${stem}${extname(file)}`, `${stem}.js`]);
  return [...stems, ...withExtension, ...endings.map((ending) => ending.join("."))];
}

/** The endings of the paths in a text. In code, only strings that are not imports count. */
function* pathsIn({ id, language }: Module, text: string): Generator<string> {
  const searched = language && languageOf(id) ? text.match(STRING)?.join(" ") ?? "" : text;
  const paths = searched.matchAll(PATH).map(([rest, start]) => start + rest);
  for (const path of new Set(paths.flatMap((path) => [path, path.replace(HANDLER, "")]))) {
    yield path;
    // An alias is often named after its folder, as `@theme` is.
    if (/^[@~$]\w+\//.test(path)) yield path.slice(1);
    for (let slash = path.indexOf("/"); slash >= 0; slash = path.indexOf("/", slash + 1)) yield path.slice(slash + 1);
    // `require.resolve` and AMD take a relative path that has no extension, or names a folder.
    if (/^\.\.?\//.test(path)) {
      const whole = joinPath(parentOf(id), path);
      yield* [whole, `${whole}/index`, `${whole}.js`];
    }
  }
}

function mentionsIn(module: Module, source: SourceFile): Mentions {
  return knownMentions.getOrInsertComputed(source, ({ text }) => ({
    paths: [...pathsIn(module, text)],
    globs: module.language ? [...text.matchAll(GLOBBED)].map(([, glob]) => glob.replace(PLACEHOLDER, "*")) : [],
  }));
}

/** Finds reasons to think that files which no entry point reaches are in use all the same. */
export class Doubts {
  readonly #bySpelling = new Map<string, string[]>();
  readonly #reasons = new Map<string, string>();

  constructor(private readonly workspace: Workspace, private readonly unreached: string[]) {
    for (const file of unreached) {
      for (const spelling of spellingsOf(file)) this.#bySpelling.getOrInsert(spelling, []).push(file);
    }
  }

  /** By file, as a sentence without its subject. */
  get reasons(): ReadonlyMap<string, string> {
    return this.#reasons;
  }

  /** Looks at the files themselves. `starts` are the entry points, apart from tests and configs. */
  async addOwn(starts: string[]): Promise<void> {
    const { graph } = this.workspace.index;
    const packageOf = (file: string): string =>
      `${languageOf(file)?.id} ${graph.workspace.findLast(({ folder }) => isWithin(file, folder))?.folder}`;
    const started = new Set(starts.map(packageOf));
    for (const [file, { text, failure }] of await this.workspace.sources(this.unreached)) {
      if (failure) this.#add(file, "could not be read");
      else if (text.startsWith("#!")) this.#add(file, "can be run as a program");
      else if (/(^|\/)(public|static)\//.test(file)) this.#add(file, "may be served as it is");
      else if (TIMESTAMPED.test(file)) this.#add(file, "is named as a migration is");
      else if (!started.has(packageOf(file))) this.#add(file, "belongs to a package with no known entry point");
    }
  }

  /** Looks for the files' names in modules that are in use, and in configs and scripts of any kind. */
  async addMentions(modules: Module[]): Promise<void> {
    const searched = modules.filter(({ id, role, lines }) =>
      lines > 0 && role !== "generated" && !LOADS_NOTHING.test(id)
    );
    const sources = await this.workspace.sources(searched.map(({ id }) => id));
    for (const module of searched) {
      const { paths, globs } = mentionsIn(module, sources.get(module.id) ?? { text: "" });
      for (const path of paths) {
        for (const file of this.#bySpelling.get(path) ?? []) {
          if (path.includes("/") || this.#isOnlyOrNear(file, module.id)) this.#add(file, `is named in ${module.id}`);
        }
      }
      for (const glob of globs) {
        for (const above of ancestorsOf(module.id)) {
          const found = this.unreached.filter(globMatcher(above, [glob]));
          for (const file of found) this.#add(file, `fits a pattern in ${module.id}`);
        }
      }
      for (const { specifier, target } of this.workspace.importsOf(module.id)) {
        if (target.type !== "missing") continue;
        // A name that is all a variable, as in `./${name}`, may be that of any file or folder beside it.
        const folder = joinPath(parentOf(module.id), parentOf(specifier));
        const meant = nameOf(specifier) === "…"
          ? this.unreached.filter((file) => [file, file.replace(/\/index\.\w+$/, "")].map(parentOf).includes(folder))
          : this.#bySpelling.get(`${nameOf(specifier).replace(/\.\w+$/, "")}.js`) ?? [];
        for (const file of meant) {
          this.#add(file, `may be meant by an import that could not be resolved, in ${module.id}`);
        }
      }
    }
  }

  /** A bare name such as `index.js` means a file only if no other has that name, or it is close by. */
  #isOnlyOrNear(file: string, mentioner: string): boolean {
    return parentOf(file) === parentOf(mentioner) || this.workspace.index.namesakes(file).length === 1;
  }

  #add(file: string, reason: string): void {
    if (!this.#reasons.has(file)) this.#reasons.set(file, reason);
  }
}
