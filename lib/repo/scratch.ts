import { rmSync } from "node:fs";

export interface ScratchFolder extends Disposable {
  path: string;
}

/** A private, temporary folder. It is removed when it is disposed, or if the process exits first. */
export function scratchFolder(): ScratchFolder {
  const path = Deno.makeTempDirSync({ prefix: "codebase-explorer-" });
  function remove(): void {
    removeEventListener("unload", remove);
    // A worker or git that was cut short may still be writing there.
    rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  }
  addEventListener("unload", remove);
  return { path, [Symbol.dispose]: remove };
}
