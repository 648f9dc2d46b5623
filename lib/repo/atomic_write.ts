import { basename, dirname, join } from "node:path";

/**
 * Replaces a file in one step, so that a reader or a crash finds the old content or the new, never a part. The
 * temporary file's name starts with a dot and ends in `.tmp`.
 */
export async function writeAtomically(path: string, content: string | Uint8Array): Promise<void> {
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
