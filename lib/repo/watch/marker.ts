import { statfsSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Repo } from "../repo.ts";
import { scratchFolder } from "../temporary.ts";

/** ext4, XFS, Btrfs, ZFS, F2FS, tmpfs and overlayfs. A network or virtual machine's share reports no edits from its other side. */
const LOCAL_FILE_SYSTEMS = [0xEF53, 0x58465342, 0x9123683E, 0x2FC12FC1, 0xF2F52010, 0x01021994, 0x794C7630];
const TIMEOUT_MS = 200;

/** Whether a watch reports every edit, and in order. Only Linux promises that. */
export function reportsInOrder({ platform, root }: Repo): boolean {
  return platform === "linux" && LOCAL_FILE_SYSTEMS.includes(statfsSync(root).type >>> 0);
}

/** A folder that is watched with the repo. Once a write to it is reported, so is every earlier edit of the repo. */
export class WatchMarker implements Disposable {
  readonly #scratch = scratchFolder();
  readonly #waiting = new Map<string, () => void>();
  readonly folder: string = Deno.realPathSync(this.#scratch.path);

  /** Writes a marker, and says whether its event came. */
  async roundTrip(): Promise<boolean> {
    const name = crypto.randomUUID();
    const { promise, resolve } = Promise.withResolvers<boolean>();
    const timer = setTimeout(() => resolve(false), TIMEOUT_MS);
    this.#waiting.set(name, () => resolve(true));
    try {
      writeFileSync(join(this.folder, name), "");
      Deno.removeSync(join(this.folder, name));
      return await promise;
    } catch {
      // With a full disk, the caller looks at the files itself.
      return false;
    } finally {
      clearTimeout(timer);
      this.#waiting.delete(name);
    }
  }

  /** Takes note of an event's path, and says whether it is a marker's. */
  receive(path: string): boolean {
    this.#waiting.get(basename(path))?.();
    return dirname(path) === this.folder;
  }

  [Symbol.dispose](): void {
    this.#scratch[Symbol.dispose]();
  }
}
