import { DEFAULT, EVERYTHING, type TypeChange } from "../languages/language.ts";
import { languageOf } from "../languages/mod.ts";
import type { Workspace } from "../languages/workspace.ts";
import { hasWord } from "../text/lines.ts";
import { hasSymbols, type Readers } from "./readers.ts";

/** The lines of a file that differ between a revision and now. */
export interface Edit {
  file: string;
  /** Its path at the revision. */
  was: string;
  added: number[];
  removed: number[];
  /** The file's declarations on each side, where the lines are theirs and not the source's. */
  declarations?: { before: string; now: string };
  /** The last names of its changed exports, for a language that cannot follow types. */
  names: string[];
}

const MAY_PASS_ALL = /\b(export|import)\s*(type\s*)?\*|\brequire\s*\(/;

function mentions(text: string, names: Iterable<string>): boolean {
  return Iterator.from(names).some((name) => name === EVERYTHING || hasWord(text, name));
}

/** Finds the files in which some edits can cause an error, so that the rest need no checking. */
export class Suspects {
  readonly #found = new Set<string>();
  /** Each file's exports whose types may have changed. */
  readonly #changed = new Map<string, Set<string>>();
  /** Those of them whose importers have not been looked at. */
  #fresh = new Map<string, Set<string>>();

  constructor(private now: Workspace, private base: Workspace, private readers: Readers) {}

  /** The edited files, and then their users, nearest first. It stops soon after it has found `most`. */
  async of(edits: Edit[], most: number): Promise<string[]> {
    for (const { file } of edits) this.#found.add(file);
    await Promise.all(edits.map((edit) => this.#start(edit)));
    while (this.#fresh.size > 0 && this.#found.size <= most) await this.#step();
    return [...this.#found].filter((file) => this.now.index.module(file) && hasSymbols(file));
  }

  async #start({ file, was, added, removed, declarations, names }: Edit): Promise<void> {
    if (!(await this.readers.of(file)).carriers) {
      const dependents = this.now.index.dependentsOf([file]).union(this.base.index.dependentsOf([was]));
      return await this.#addMentions([...dependents], names);
    }
    await this.#carry(this.now, file, { lines: added, imported: new Map() }, declarations?.now);
    await this.#carry(this.base, was, { lines: removed, imported: new Map() }, declarations?.before);
    if (was !== file || !this.now.index.module(file)) this.#note(was, [EVERYTHING]);
  }

  async #step(): Promise<void> {
    const byImporter = new Map<string, TypeChange["imported"]>();
    for (const [file, names] of this.#fresh) {
      for (const workspace of [this.now, this.base]) {
        for (const importer of workspace.index.module(file) ? workspace.importersOf(file) : []) {
          const imported = byImporter.getOrInsert(importer, new Map());
          for (const { specifier, target } of workspace.importsOf(importer)) {
            if (target.type !== "file" || target.path !== file) continue;
            imported.set(specifier, names.union(imported.get(specifier) ?? new Set()));
          }
        }
      }
    }
    this.#fresh = new Map();
    const sources = await this.now.sources([...byImporter.keys()].filter((file) => this.now.index.module(file)).sort());
    await Promise.all([...sources].map(async ([file, { text }]) => {
      const imported = byImporter.get(file) ?? new Map();
      const isUser = [...imported.values()].some((names) => names.has(DEFAULT) || mentions(text, names));
      if (isUser) this.#found.add(file);
      if (this.now.importersOf(file).length === 0) return;
      if (isUser || MAY_PASS_ALL.test(text)) await this.#carry(this.now, file, { lines: [], imported });
    }));
  }

  async #carry(workspace: Workspace, file: string, change: TypeChange, declarations?: string): Promise<void> {
    if (!workspace.index.module(file) || !hasSymbols(file) || change.lines.length + change.imported.size === 0) return;
    const reader = await this.readers.of(file);
    const { exports = [], globals = [] } =
      await (declarations === undefined
        ? reader.carriers?.(file, await workspace.source(file), change)
        : reader.carriers?.(`${file}.ts`, { text: declarations }, change)) ?? {};
    this.#note(file, exports);
    await this.#addMentions(globals.length > 0 ? this.now.filesOf(languageOf(file)?.id ?? "") : [], globals);
  }

  #note(file: string, names: string[]): void {
    const known = this.#changed.getOrInsert(file, new Set());
    for (const name of names.filter((name) => !known.has(name))) {
      known.add(name);
      this.#fresh.getOrInsert(file, new Set()).add(name);
    }
  }

  async #addMentions(files: string[], names: string[]): Promise<void> {
    const present = names.length > 0 ? files.filter((file) => this.now.index.module(file)) : [];
    for (const [file, { text }] of await this.now.sources(present)) if (mentions(text, names)) this.#found.add(file);
  }
}
