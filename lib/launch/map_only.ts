import { printable, printLine } from "./terminal.ts";
import type { Repo } from "../repo/mod.ts";
import { startLine } from "./commands.ts";
import { startSession } from "./session.ts";
import { untilSignal } from "./shutdown.ts";

/** Serves the page with no Claude attached, until the process is asked to end. */
export async function serveMapOnly(repo: Repo, port: number): Promise<void> {
  const ended = untilSignal();
  using session = await startSession(repo, { port, attached: false, launchCommand: startLine(repo) });
  const printLink = (): Promise<void> =>
    printLine(`Open ${session.web.link("user")}\nThe link works once, for ten minutes.`);
  await printLine(
    `Exploring ${printable(repo.root)} without Claude. Questions are kept for the next session. Ctrl-C stops.`,
  );
  session.openPage().then((opened) => opened ? printLine("The page is open in your browser.") : printLink());
  if (Deno.stdin.isTerminal()) {
    await printLine("Press Enter for a new link.");
    Deno.stdin.readable.pipeTo(new WritableStream({ write: printLink }));
  }
  await ended;
}
