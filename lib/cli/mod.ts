import { existsSync } from "node:fs";
import { resolve } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { messageOf } from "../text/words.ts";
import { printable, printLine } from "../launch/terminal.ts";
import { type Command, runCommand, table, UsageError } from "./command.ts";
import { typedFolder } from "../repo/mod.ts";

type Load = () => Promise<{ command: Command }>;

function symbolCommand(name: keyof typeof import("./commands/symbols.ts")): Load {
  return async () => ({ command: (await import("./commands/symbols.ts"))[name] });
}

function systemCommand(name: keyof typeof import("./commands/system.ts")): Load {
  return async () => ({ command: (await import("./commands/system.ts"))[name] });
}

/** Each command loads only when it runs, so that a query does not pay for the server's libraries. */
const COMMANDS = new Map<string, [summary: string, load: Load]>([
  ["start", ["Start Claude Code with the explorer and open the page", () => import("./commands/start.ts")]],
  ["channel", ["Run the server that Claude Code spawns", () => import("./commands/channel.ts")]],
  ["graph", ["List modules, imports and problems", () => import("./commands/graph.ts")]],
  ["outline", ["List the symbols of a module", symbolCommand("outline")]],
  ["callers", ["Find every call of a symbol", symbolCommand("callers")]],
  ["callees", ["Find what a symbol calls", symbolCommand("callees")]],
  ["impact", ["Find who really uses a file or symbol", symbolCommand("impact")]],
  ["trace", ["Follow calls from a symbol or route, across HTTP too", symbolCommand("trace")]],
  ["why", ["Show the imports that make one part depend on another", symbolCommand("why")]],
  ["routes", ["List what the repo serves, and the code that requests each", systemCommand("routes")]],
  ["services", ["List the databases, queues, caches and outside APIs", systemCommand("services")]],
  ["unused", ["List the files and exports that nothing reaches", symbolCommand("unused")]],
  ["search", ["Find text or a /pattern/ in the files that may be read", () => import("./commands/search.ts")]],
  ["changes", ["Review the work tree against a revision", () => import("./commands/changes.ts")]],
  ["check", ["Fail if a saved panel cites code that changed", () => import("./commands/check.ts")]],
  ["export", ["Write the map and notes as one file", () => import("./commands/export.ts")]],
  ["send", ["Send standard input to Claude as an outside event", () => import("./commands/send.ts")]],
  ["doctor", ["Check the set-up and say how to fix it", () => import("./commands/doctor.ts")]],
]);

function overview(): string {
  const commands = table([...COMMANDS].map(([name, [summary]]) => [name, summary]));
  return `Usage: codebase-explorer [command] [options]\n\nCommands (the default is start):\n${commands}\n\n` +
    "Every command takes --repo DIR and --help.";
}

/** A word that is no command, and is a folder or looks like a path, is the repo for `start`. */
function startsWithCommand([first = "-"]: string[]): boolean {
  return COMMANDS.has(first) || !(/^-|[./\\]/.test(first) || existsSync(resolve(typedFolder(), first)));
}

/** Runs a command line and returns its exit status: 0 done, 1 failed, 2 wrong usage. */
export async function runCli(args: string[]): Promise<number> {
  if (["--help", "-h", "help", "--version"].includes(args[0])) {
    await printLine(args[0] === "--version" ? manifest.version : overview());
    return 0;
  }
  const [name, ...rest] = startsWithCommand(args) ? args : ["start", ...args];
  const entry = COMMANDS.get(name);
  try {
    if (!entry) throw new UsageError(`Unknown command "${name}"`);
    const [summary, load] = entry;
    return await runCommand(name, summary, (await load()).command, rest);
  } catch (error) {
    console.error(printable(messageOf(error)));
    if (!(error instanceof UsageError)) return 1;
    console.error(`Run "codebase-explorer ${entry ? `${name} ` : ""}--help" for usage.`);
    return 2;
  }
}
