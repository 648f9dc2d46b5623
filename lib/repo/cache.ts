import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { writeAtomically } from "./temporary.ts";
import { hashOf } from "./hash.ts";
import { PRODUCT_ROOT, type Repo } from "./repo.ts";

/** A checkout's code changes without a new version number, so a cache is tied to the sizes and times of its files. */
function codeStamps(folder: string): string[] {
  return [...Deno.readDirSync(folder)].flatMap(({ name, isDirectory }) => {
    const path = `${folder}/${name}`;
    if (isDirectory) return codeStamps(path);
    const { size, mtime } = Deno.statSync(path);
    return `${name} ${size} ${mtime?.getTime()}`;
  });
}

let writer: string | undefined;

/** Starts with what stands for the code that this process runs, which is looked at once. */
function checksumOf(body: string): string {
  writer ??= hashOf([manifest.version, ...codeStamps(join(PRODUCT_ROOT, "lib")).sort()].join());
  return `${writer} ${hashOf(body)}`;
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
