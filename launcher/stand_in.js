// @ts-check
import process from "node:process";
import { createInterface } from "node:readline";
import { INSTRUCTIONS } from "../lib/channel/instructions.js";
import { manifestIn, ROOT } from "./dependencies.js";
import { spawnDeno, supervise } from "./runtime.js";

/** @param {object} message */
function send(message) {
  console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
}

/**
 * What the real server would say to `initialize`, which Claude Code asks only once.
 * @param {string} protocolVersion
 * @param {string[]} args
 * @returns {object}
 */
function initializeResult(protocolVersion, args) {
  const relay = args.includes("--relay-permissions") || JSON.parse(process.env.CODEBASE_EXPLORER_LAUNCH ?? "{}").relay;
  return {
    protocolVersion,
    capabilities: {
      experimental: { "claude/channel": {}, ...relay && { "claude/channel/permission": {} } },
      tools: { listChanged: true },
      prompts: { listChanged: true },
    },
    serverInfo: { name: "codebase-explorer", version: manifestIn(ROOT).version },
    instructions: INSTRUCTIONS,
  };
}

/** The plugin's hooks call a tool whether or not it is listed. */
const EMPTY_RESULTS = new Map([
  ["ping", {}],
  ["tools/list", { tools: [] }],
  ["tools/call", { content: [] }],
  ["prompts/list", { prompts: [] }],
]);

/**
 * Claude Code gives up on a server that is slow to connect, and an install can take minutes. So this answers as a
 * server with no tools meanwhile, then hands the connection to the real one and announces its tools.
 * @param {string} home
 * @param {string[]} args Deno's arguments
 * @param {() => Promise<void>} install
 * @returns {Promise<number>}
 */
export async function standIn(home, args, install) {
  /** @type {string[]} */
  const handshake = [];
  /** @type {string | number | undefined} */
  let answered;

  /** @param {string} line */
  function answer(line) {
    const { id, method, params } = JSON.parse(line);
    if (method === "initialize" || method === "notifications/initialized") handshake.push(line);
    if (method === "initialize") answered = id;
    if (id === undefined) return;
    const result = method === "initialize" ? initializeResult(params.protocolVersion, args) : EMPTY_RESULTS.get(method);
    send(result ? { id, result } : { id, error: { code: -32601, message: "Method not found" } });
  }

  const leave = () => process.exit(0);
  const input = createInterface({ input: process.stdin }).on("line", answer).on("close", leave);
  await install();

  const server = spawnDeno(home, args, ["pipe", "pipe", "inherit"]);
  const { stdin, stdout } = server;
  if (!stdin || !stdout) throw new Error("Deno has no pipes");
  stdin.on("error", () => {/* Its exit status says why it stopped. */});
  for (const line of handshake) stdin.write(`${line}\n`);
  input.removeAllListeners().on("line", (line) => stdin.write(`${line}\n`)).on("close", () => stdin.end());
  createInterface({ input: stdout }).on("line", (line) => {
    if (answered === undefined || JSON.parse(line).id !== answered) return console.log(line);
    answered = undefined;
    for (const list of ["tools", "prompts"]) send({ method: `notifications/${list}/list_changed` });
  });
  return await supervise(server);
}
