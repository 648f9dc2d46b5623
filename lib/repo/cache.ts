import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { writeAtomically } from "./temporary.ts";
import { codeStamp } from "./built.ts";
import { hashOf } from "./hash.ts";
import type { Repo } from "./repo.ts";

const LINE_FEED = 10;

/** A checkout's code changes without a new version number, so a cache is tied to the code that wrote it too. */
function checksumOf(body: string): string {
  return `${hashOf(manifest.version + codeStamp("lib"))} ${hashOf(body)}`;
}

/** A file of the repo's cache. Each line starts with a checksum, which is quicker to check than its shape. */
export class CacheFile<Value> {
  readonly #path: string;

  constructor(repo: Repo, name: string) {
    this.#path = join(repo.cacheDir, name);
  }

  async load(): Promise<Value | undefined> {
    return (await this.loadParts())[0];
  }

  /** None if the file is missing, damaged or written by other code. */
  async loadParts(): Promise<Value[]> {
    const bytes = await Deno.readFile(this.#path).catch(() => new Uint8Array());
    const parts: Value[] = [];
    for (
      let start = 0, end = bytes.indexOf(LINE_FEED);
      end > 0;
      start = end + 1, end = bytes.indexOf(LINE_FEED, start)
    ) {
      const [checksum, body = ""] = new TextDecoder().decode(bytes.subarray(start, end)).split("\t", 2);
      if (checksum !== checksumOf(body)) break;
      const { part, total } = JSON.parse(body);
      if (parts.push(part) === total) return parts;
    }
    return [];
  }

  /** Each part is written by itself. As one string, a large cache would take several times its size in memory. */
  async save(...parts: Value[]): Promise<void> {
    const lines = parts.values().map((part) => {
      const body = JSON.stringify({ part, total: parts.length });
      return new TextEncoder().encode(`${checksumOf(body)}\t${body}\n`);
    });
    await writeAtomically(this.#path, ReadableStream.from(lines)).catch(() => {
      // With a full or read-only disk, the next start is slower and nothing else is lost.
    });
  }
}
