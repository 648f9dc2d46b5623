import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import type { Repo } from "../repo.ts";
import { POLL_MS, type Watch, watchesWholeTrees, watchPaths } from "./watch.ts";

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
  let watch: Watch | undefined;
  let poll: ReturnType<typeof setTimeout> | undefined;
  let disposed = false;

  function onEvent({ paths }: Deno.FsEvent): void {
    const movesChain = paths.some((path) => chain.includes(path));
    if (movesChain && (!recursive || !existsSync(top))) watch?.[Symbol.dispose]();
    else if (movesChain || paths.length === 0 || paths.some((path) => dirname(path) === folder)) onChange();
  }

  async function follow(): Promise<void> {
    while (!disposed) {
      const watched = wanted();
      using current = await watchPaths(platform, watched, onEvent);
      watch = current;
      // A folder that was made while the watch was being set is in no event.
      if (disposed || wanted().length !== watched.length) current[Symbol.dispose]();
      // Whatever happened before this watch began would otherwise be missed.
      else onChange();
      await current.ended;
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
      watch?.[Symbol.dispose]();
    },
  };
}
