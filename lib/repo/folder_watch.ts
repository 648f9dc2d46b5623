import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Repo } from "./repo.ts";
import { POLL_MS, watchesWholeTrees } from "./watcher.ts";

interface WatchedFolder extends Pick<Repo, "platform"> {
  /** A folder above it, which stays in place. */
  top: string;
  /** It need not exist yet, and may be replaced. */
  folder: string;
}

/** Reports changes to the files of one folder. Where the system refuses to watch, it reports every two seconds. */
export function watchFolder({ platform, top, folder }: WatchedFolder, onChange: () => void): Disposable {
  const parts = relative(top, folder).split(sep);
  const chain = [top, ...parts.map((_, depth) => join(top, ...parts.slice(0, depth + 1)))];
  const recursive = watchesWholeTrees(platform);
  const wanted = (): string[] => recursive ? [top] : [top, ...chain.slice(1).filter((path) => existsSync(path))];
  let watcher: Deno.FsWatcher | undefined;
  let poll: ReturnType<typeof setTimeout> | undefined;
  let disposed = false;

  async function follow(): Promise<void> {
    while (!disposed) {
      const watched = wanted();
      using current = Deno.watchFs(watched, { recursive });
      watcher = current;
      // A folder that was made while the watch was being set is in no event.
      if (wanted().length !== watched.length) continue;
      // Whatever happened before this watch began would otherwise be missed.
      onChange();
      for await (const { kind, paths } of current) {
        if (kind === "access") continue;
        const movesChain = paths.some((path) => chain.includes(path));
        if (movesChain && (!recursive || !existsSync(top))) break;
        if (movesChain || paths.length === 0 || paths.some((path) => dirname(path) === folder)) onChange();
      }
    }
  }

  function start(): void {
    follow().catch(() => {
      if (disposed) return;
      onChange();
      poll = setTimeout(start, POLL_MS);
    });
  }

  start();
  return {
    [Symbol.dispose](): void {
      disposed = true;
      clearTimeout(poll);
      watcher?.[Symbol.dispose]();
    },
  };
}
