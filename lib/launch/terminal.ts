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

/** Replaces control characters, with which a repo's text could send commands to the terminal. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");
}
