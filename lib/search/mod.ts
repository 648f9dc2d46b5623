import { Serial } from "../async/serial.ts";
import { isStopped, WorkerThread } from "../async/worker_thread.ts";
import type { Snapshot } from "../graph/mod.ts";
import type { TextMatches } from "../protocol/search.ts";
import type { Repo } from "../repo/mod.ts";
import type { TextIndex, Versioned } from "./text_index.ts";
import { listed } from "../text/words.ts";

/** A pattern gets this long for each 50 MB of text. A plain search needs about a tenth of it. */
const DEADLINE_MS = 2000;
const BYTES_PER_DEADLINE = 50_000_000;

/** Source first and generated files last. Images and the like have no lines, and no place in a caveat either. */
function searchedFiles({ files }: Snapshot): Versioned[] {
  const ranked = [...files.values()].filter(({ module: { kind, lines }, facts }) =>
    lines > 0 || (kind !== "asset" && !facts.isData)
  )
    .map(({ module: { id, kind, role }, facts: { version } }) => ({
      file: [id, version] satisfies Versioned,
      rank: role === "generated" ? 3 : kind === "asset" ? 2 : Number(role !== "source"),
    }));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ file }) => file);
}

/** Searches the text of the files that may be read. */
export class TextSearch implements Disposable {
  readonly #turns = new Serial();
  #thread?: WorkerThread<TextIndex>;
  #sent?: Snapshot;

  constructor(private readonly repo: Repo) {}

  search(snapshot: Snapshot, query: string, mostPerFile: number = Infinity): Promise<TextMatches> {
    return this.#turns.run(async () => {
      const thread = await this.#threadWith(snapshot);
      const bytes = snapshot.graph.modules.reduce((sum, { bytes, lines }) => sum + (lines > 0 ? bytes : 0), 0);
      const deadline = setTimeout(
        () => thread.stop("the pattern is too slow"),
        DEADLINE_MS * Math.ceil(bytes / BYTES_PER_DEADLINE || 1),
      );
      try {
        const found = await thread.call((index) => index.search(query, mostPerFile));
        const data = [...snapshot.files].flatMap(([path, { facts }]) => facts.isData ? [path] : []);
        if (data.length > 0) found.caveats.push(`Data files are not searched: ${listed(data)}.`);
        return found;
      } catch (error) {
        throw isStopped(error) ? new Error(`Cannot search for ${query}: ${error.message}`) : error;
      } finally {
        clearTimeout(deadline);
      }
    });
  }

  async #threadWith(snapshot: Snapshot): Promise<WorkerThread<TextIndex>> {
    if (this.#thread?.isStopped !== false) {
      this.#thread = new WorkerThread(new URL("./search_worker.ts", import.meta.url));
      this.#sent = undefined;
    }
    const thread = this.#thread;
    if (this.#sent !== snapshot) await thread.call((index) => index.update(this.repo.root, searchedFiles(snapshot)));
    this.#sent = snapshot;
    return thread;
  }

  [Symbol.dispose](): void {
    this.#thread?.[Symbol.dispose]();
  }
}
