import { deepEqual, equal, match, ok, rejects } from "node:assert/strict";
import { existsSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { findProgram } from "../../lib/launch/programs.ts";
import { playClaude } from "../support/claude.ts";
import { PROJECT } from "../support/repos.ts";
import { eventually } from "../support/wait.ts";
import { connectServer, freshCheckout, isRunning, makeMachine } from "./support.ts";

/** A fresh checkout on a machine whose npm takes until `finish` is called. */
function slowMachine() {
  const checkout = freshCheckout();
  const machine = makeMachine(checkout);
  const [gate, runs] = ["gate", "runs"].map((name) => join(checkout.scratch, name));
  const npm = `#!/bin/sh
[ $1 = ci ] || exec ${findProgram("npm")} "$@"
echo $$ >> "${runs}"
echo "npm's own output"
until [ -s "${gate}" ]; do ${findProgram("sleep")} 0.05; done
read status < "${gate}"
[ $status = 0 ] && ${findProgram("ln")} -s "${PROJECT}/node_modules" node_modules
`;
  rmSync(join(machine.tools, "npm"));
  writeFileSync(join(machine.tools, "npm"), npm, { mode: 0o755 });
  const entry = JSON.parse(checkout.read(".mcp.json")).mcpServers["codebase-explorer"];
  return {
    ...checkout,
    machine,
    runs: () => existsSync(runs) ? Deno.readTextFileSync(runs).trim().split("\n") : [],
    finish: (status) => writeFileSync(gate, `${status}\n`),
    connect: (folder = ".") => connectServer(entry, { cwd: checkout.path(folder), env: machine.env }),
  };
}

Deno.test("the checkout's .mcp.json connects before anything is installed, from any folder", async () => {
  using checkout = slowMachine();
  await using top = await checkout.connect();
  await using below = await checkout.connect("lib/channel");
  await using real = await playClaude(checkout);
  for (const fact of ["getServerCapabilities", "getServerVersion", "getInstructions"]) {
    deepEqual(below.client[fact](), real.client[fact]());
  }
  deepEqual((await top.client.listTools()).tools, []);
  await rejects(top.client.request({ method: "server/discover" }, z.any()), /Method not found/);

  checkout.finish(0);
  for (const server of [top, below]) {
    await server.heard("notifications/tools/list_changed");
    deepEqual(await server.client.listTools(), await real.client.listTools());
  }
  equal(checkout.runs().length, 1);
  match(await below.call("why", { from: "main.ts", to: "lib/cli" }), /runCli/);
  await using later = await checkout.connect("static");
  deepEqual(await later.client.listTools(), await real.client.listTools());
});

Deno.test("a session that ends during the install leaves no npm, an old lock is taken over, and a failure says so", async () => {
  using checkout = slowMachine();
  {
    await using _server = await checkout.connect();
    await eventually(() => equal(checkout.runs().length, 1));
  }
  await eventually(() => ok(!isRunning(checkout.runs()[0])));
  checkout.finish(1);
  // The lock of a launcher that was killed.
  checkout.write({ ".installing": "" });
  utimesSync(checkout.path(".installing"), 1000, 1000);
  await using run = checkout.machine.run(["launcher/codebase-explorer.js", "--version"], { command: ["node"] });
  equal(await run.status, 1);
  match(run.output(), /Cannot start codebase-explorer: "npm ci" failed/);
});
