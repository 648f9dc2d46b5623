import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const POLL_MS = 2000;

/**
 * Reports changes to the files of one folder, which need not exist yet and may be replaced. `top` is a folder above it
 * that does exist. Where the system has no watch left to give, it reports every two seconds instead.
 */
export function watchFolder(top: string, folder: string, onChange: () => void): Disposable {
  const chain = relative(top, folder).split(sep).map((_, depth, parts) => join(top, ...parts.slice(0, depth + 1)));
  let watcher: Deno.FsWatcher | undefined;
  let poll: ReturnType<typeof setTimeout> | undefined;
  let disposed = false;

  async function follow(): Promise<void> {
    while (!disposed) {
      const existing = (): string[] => [top, ...chain].filter((path) => existsSync(path));
      const watched = existing();
      using current = watcher = Deno.watchFs(watched, { recursive: false });
      // A folder that was made while the watch was being set is in no event.
      if (existing().length !== watched.length) continue;
      // Whatever happened before this watch began would otherwise be missed.
      onChange();
      for await (const { kind, paths } of current) {
        if (kind === "access") continue;
        if (paths.some((path) => chain.includes(path))) break;
        if (paths.length === 0 || paths.some((path) => dirname(path) === folder)) onChange();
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
