import { ok } from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { promisify } from "node:util";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { findProgram } from "../../lib/launch/programs.ts";
import { MAIN } from "../support/cli.ts";
import { makeRepo, PROJECT } from "../support/repos.ts";
import { eventually } from "../support/wait.ts";

export const CODE = {
  "src/main.ts": 'import { total } from "./price.ts";\n\nconsole.log(total([1, 2]));\n',
  "src/price.ts": "export function total(prices: number[]): number {\n  return prices.reduce((a, b) => a + b);\n}\n",
};

export const PANEL = {
  subject: "src/price.ts",
  title: "Prices",
  markdown: "Adds up a basket in [`total`](src/price.ts#L1-L3).",
};

export const PLUGIN = { id: "codebase-explorer@codebase-explorer", enabled: true };

export const exec = promisify(execFile);

/** A folder for PATH with these programs and no others, so that neither Deno nor a real `claude` is found. */
export function makeTools(scratch, names) {
  const folder = Deno.makeTempDirSync({ dir: scratch, prefix: "tools-" });
  for (const name of names) symlinkSync(findProgram(name), join(folder, name));
  return folder;
}

/** A user's machine around a repo: a home folder, Node, git and a stand-in for `claude`. */
export function makeMachine(repo, { claude = true } = {}) {
  const home = join(repo.scratch, "home");
  mkdirSync(home);
  const tools = makeTools(repo.scratch, ["node", "npm", "git", "sh"]);
  const fake = `#!/bin/sh\nexec "${Deno.execPath()}" run -A --no-config "${import.meta.dirname}/fake_claude.ts" "$@"\n`;
  if (claude) writeFileSync(join(tools, "claude"), fake, { mode: 0o755 });
  const read = (name) => existsSync(join(home, name)) ? Deno.readTextFileSync(join(home, name)) : "";
  const machine = {
    home,
    tools,
    env: { ...repo.env, HOME: home, PATH: tools },
    set: (name, value) => writeFileSync(join(home, name), typeof value === "string" ? value : JSON.stringify(value)),
    calls: () => read("calls").split("\n").slice(0, -1).map((line) => JSON.parse(line)),
    registered: (root = repo.root) => JSON.parse(read(".claude.json")).projects[root]?.mcpServers["codebase-explorer"],
    /** Runs a command of the product until it is disposed. */
    run(args, { env = {}, cwd = repo.root, command = [Deno.execPath(), ...MAIN] } = {}) {
      const before = machine.calls().length;
      const running = runProcess([...command, ...args], { cwd, env: { ...machine.env, ...env } });
      const launched = () =>
        eventually(() => {
          const call = machine.calls().slice(before).find(({ args }) => args[0].startsWith("--dangerously"));
          ok(call, `Claude Code was not launched:\n${running.output()}`);
          return call;
        });
      return Object.assign(running, { launched });
    },
  };
  return machine;
}

/** Runs a program with only the given environment, and collects what it prints. */
export function runProcess([program, ...args], { cwd, env }) {
  const child = spawn(program, args, { cwd, env });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => output += chunk);
  child.stdin.on("error", () => {/* It need not read its input. */});
  const status = once(child, "close").then(([code]) => code);
  return {
    child,
    status,
    output: () => output,
    link: () => eventually(() => output.match(/http:\S+/)?.[0] ?? ok(false, output), 90_000),
    async [Symbol.asyncDispose]() {
      child.kill();
      await status;
    },
  };
}

/** Spawns a server as Claude Code does, from its entry in a config file. */
export async function connectServer({ command, args }, { cwd, env }) {
  const client = new Client({ name: "test", version: "1" });
  const notifications = [];
  client.fallbackNotificationHandler = (notification) => Promise.resolve(void notifications.push(notification));
  await client.connect(new StdioClientTransport({ command, args, cwd, env }));
  return {
    client,
    heard: (method) => eventually(() => notifications.find((each) => each.method === method) ?? ok(false, method)),
    async call(name, input = {}) {
      const { content, isError } = await client.callTool({ name, arguments: input });
      ok(!isError, content[0]?.text);
      return content[0]?.text;
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

export function isRunning(pid) {
  try {
    return !/\) Z /.test(Deno.readTextFileSync(`/proc/${pid}/stat`));
  } catch {
    return Deno.build.os !== "linux" && new Deno.Command("ps", { args: ["-p", String(pid)] }).outputSync().success;
  }
}

/** The project's files as they are now, committed in a new repo with nothing installed. */
export function freshCheckout() {
  const checkout = makeRepo();
  const left = /^(node_modules|dist|tests|\.git|\.explorer|[^/]*\.tgz)$/;
  const filter = (path) => !left.test(relative(PROJECT, path));
  // Cached bundles go by their sources' times, and a checkout may share that cache through our node_modules.
  cpSync(PROJECT, checkout.root, { recursive: true, preserveTimestamps: true, filter });
  checkout.commit();
  return checkout;
}
