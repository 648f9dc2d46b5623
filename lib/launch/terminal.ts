/** Writes a line in full. A reader that stops early, such as `head`, is not a failure. */
export async function printLine(text: string): Promise<void> {
  const bytes = new TextEncoder().encode(`${text}\n`);
  try {
    let at = 0;
    while (at < bytes.length) at += await Deno.stdout.write(bytes.subarray(at));
  } catch (error) {
    if (!(error instanceof Deno.errors.BrokenPipe)) throw error;
  }
}

/** Repo text could otherwise drive the terminal. */
export function inert(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}
