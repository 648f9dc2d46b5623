import { ok } from "node:assert/strict";
import { chmodSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { MAIN } from "./cli.ts";
import { eventually } from "./wait.ts";

/** A program for `BROWSER` that only writes down the links that it is given. */
export function linkCatcher(repo) {
  const program = join(repo.scratch, `browser-${crypto.randomUUID()}`);
  Deno.writeTextFileSync(program, '#!/bin/sh\necho "$1" >> "$0.links"\n');
  chmodSync(program, 0o755);
  const links = () =>
    existsSync(`${program}.links`) ? Deno.readTextFileSync(`${program}.links`).split("\n").slice(0, -1) : [];
  return { program, links };
}

/** Spawns the real `channel` process, and plays Claude Code's part with the SDK's client. */
export async function playClaude(
  repo,
  { args = [], env = {}, client: identity, folder, command = [Deno.execPath(), ...MAIN] } = {},
) {
  const browser = linkCatcher(repo);
  const transport = new StdioClientTransport({
    command: command[0],
    args: [...command.slice(1), "channel", "--repo", repo.root, ...args],
    env: { ...Deno.env.toObject(), ...repo.env, BROWSER: browser.program, ...env },
  });
  const client = new Client(identity ?? { name: "test", version: "1" }, { capabilities: folder ? { roots: {} } : {} });
  // Like Claude Code, it names its working folder when asked, and does not say when that changes.
  if (folder) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: pathToFileURL(folder()).href }] }));
  }
  const notifications = [];
  const errors = [];
  client.fallbackNotificationHandler = (notification) => Promise.resolve(void notifications.push(notification));
  client.onerror = (error) => errors.push(error);
  const closed = new Promise((resolve) => client.onclose = resolve);
  await client.connect(transport);
  let taken = 0;
  const claude = {
    client,
    pid: transport.pid,
    closed,
    /** Whatever the client could not read as MCP. */
    errors,
    links: browser.links,
    browserProgram: browser.program,
    notifications: (method) => notifications.filter((each) => each.method === method).map(({ params }) => params),
    events: () => claude.notifications("notifications/claude/channel"),
    async nextEvent() {
      await eventually(() => ok(claude.events().length > taken, "no event arrived"));
      return claude.events()[taken++];
    },
    async attempt(name, input = {}) {
      const { content, isError = false } = await client.callTool({ name, arguments: input });
      return { text: content[0].text, isError };
    },
    /** The text of a tool call that must succeed. */
    async call(name, input = {}) {
      const { text, isError } = await claude.attempt(name, input);
      ok(!isError, text);
      return text;
    },
    /** A new link, as the user's browser gets it. */
    async link() {
      await claude.call("open_explorer");
      return browser.links().at(-1);
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
  return claude;
}
