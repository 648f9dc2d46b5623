import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { writeAtomically } from "./temporary.ts";
import { codeStamp } from "./built.ts";
import { hashOf } from "./hash.ts";
import type { Repo } from "./repo.ts";

/** A checkout's code changes without a new version number, so a cache is tied to the code that wrote it too. */
function checksumOf(body: string): string {
  return `${hashOf(manifest.version + codeStamp("lib"))} ${hashOf(body)}`;
}

/** A file of the repo's cache. It starts with a checksum, which is quicker to check than its shape. */
export class CacheFile<Value> {
  readonly #path: string;

  constructor(repo: Repo, name: string) {
    this.#path = join(repo.cacheDir, name);
  }

  /** Nothing if the file is missing, damaged or written by other code. */
  async load(): Promise<Value | undefined> {
    const [checksum, body = ""] = (await Deno.readTextFile(this.#path).catch(() => "")).split("\n", 2);
    return checksum === checksumOf(body) ? JSON.parse(body) : undefined;
  }

  async save(value: Value): Promise<void> {
    const body = JSON.stringify(value);
    await writeAtomically(this.#path, `${checksumOf(body)}\n${body}`).catch(() => {
      // With a full or read-only disk, the next start is slower and nothing else is lost.
    });
  }
}
