import { rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** Whether a name is one that `writeAtomically` gives a file until it is whole. */
export function isTemporary(name: string): boolean {
  return /^\..+\.[\da-f-]{36}\.tmp$/.test(name);
}

/** Replaces a file in one step, so that a reader or a crash finds the old content or the new, never a part. */
export async function writeAtomically(
  path: string,
  content: string | Uint8Array | ReadableStream<Uint8Array>,
): Promise<void> {
  const temporary = join(dirname(path), `.${basename(path)}.${crypto.randomUUID()}.tmp`);
  await Deno.mkdir(dirname(path), { recursive: true });
  try {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    await Deno.writeFile(temporary, bytes, { createNew: true });
    await Deno.rename(temporary, path);
  } catch (error) {
    await Deno.remove(temporary).catch(() => {/* It was never made. */});
    throw error;
  }
}

interface ScratchFolder extends Disposable {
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
