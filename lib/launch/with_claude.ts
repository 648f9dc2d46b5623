import { printable } from "./terminal.ts";
import type { Repo } from "../repo/mod.ts";
import { openBrowser } from "./browser.ts";
import type { ClaudeCode } from "./claude_code.ts";
import { channelArguments, NAME } from "./commands.ts";
import { type Handover, HANDOVER_VARIABLE, offerTicket } from "./handover.ts";
import { commandLine } from "./programs.ts";
import { register, REMOVE_ARGUMENTS, unregister } from "./registration.ts";
import { serveWaitingPage } from "./waiting_page.ts";

interface LaunchOptions {
  /** 0 takes a free one. */
  port: number;
  relay: boolean;
  claudeArguments: string[];
}

function say(text: string): void {
  console.log(printable(text));
}

/** Makes sure that Claude Code has exactly one of our servers in the repo. Returns the plugin's id if that provides it. */
async function provideServer(claude: ClaudeCode, repo: Repo): Promise<string | undefined> {
  const plugin = await claude.plugin();
  if (plugin) {
    say(`Using the plugin ${plugin.id} in ${repo.root}.`);
    if (await unregister(claude, repo)) say(`Removed the local MCP server "${NAME}", which the plugin replaces.`);
    return plugin.id;
  }
  const changed = await register(claude, repo);
  say(`${changed ? "Registered" : "Using"} the MCP server "${NAME}" for you alone (local scope) in ${repo.root}.`);
  say(`To undo that, run there: ${commandLine(["claude", ...REMOVE_ARGUMENTS])}`);
}

async function showPage(link: string, port: number): Promise<void> {
  if (await openBrowser(link)) return say("The page is open in your browser, and loads once Claude Code has started.");
  say(`\nOpen ${link}\nThe link works once. Over SSH or in a container, forward the same port: ${port}.\n`);
}

/** Runs Claude Code in the repo with the explorer as a channel, and returns its exit status. */
export async function startWithClaude(claude: ClaudeCode, repo: Repo, options: LaunchOptions): Promise<number> {
  const { port, link, close } = serveWaitingPage(options.port);
  const plugin = await provideServer(claude, repo);

  const ticket = crypto.randomUUID();
  const handover: Handover = { root: repo.root, plugin, relay: options.relay, port, ticket };
  using _ticket = await offerTicket(repo, ticket, close);
  await showPage(link, port);
  const args = [...channelArguments(plugin), ...options.claudeArguments];
  say(`Running ${commandLine(["claude", ...args])}`);
  return await claude.launch(args, { [HANDOVER_VARIABLE]: JSON.stringify(handover) });
}
