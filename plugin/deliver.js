// @ts-check

/**
 * The parts of Claude Code's API for mods that this one uses. An event has an `agentId` in a subagent's turn.
 * @typedef {object} Engine
 * @property {{every(milliseconds: number, tick: () => Promise<void>): unknown}} clock
 * @property {{exists(path: string): Promise<boolean>, read(path: string): Promise<string>}} fs
 * @property {{call(server: string, tool: string, input: object): Promise<ToolResult>}} mcp
 * @property {{submit(prompt: {text: string}): Promise<{drop?: unknown} | undefined>}} prompt
 * @property {{status(text: string | undefined): unknown}} ui
 * @typedef {{content: {text: string}[]}} ToolResult
 * @typedef {($: Engine, event: {agentId?: string}, next: (event: object) => unknown) => unknown} Hook
 */

const SERVER = "plugin:codebase-explorer:codebase-explorer";
const TICK_MS = 250;
const STATUS_MS = 1000;
/** How long to leave a server alone that is still starting, or is switched off. */
const UNCONNECTED_MS = 2000;
/** How long to wait after a refusal: a hook of the user's may deny the call, or drop the prompt. */
const REFUSED_MS = 60_000;

/**
 * Starts a turn for each question that the channel did not deliver. The server decides which those are.
 * Also shows the server's status line.
 * @param {(name: string, hook: Hook) => unknown} on
 * @returns {void}
 */
export function register(on) {
  /** @type {number | undefined} */
  let idleSince = Date.now();
  /** @type {{prompt?: string, question?: string, waitMs?: number, quietWhile?: string, statusFile?: string}} The server's last order. */
  let order = {};
  /** @type {string | undefined} A question whose prompt started no turn, until the server has been told. */
  let dropped;
  /** @type {string | undefined} Where the server keeps its status line. */
  let statusFile;
  /** @type {string | undefined} */
  let status;
  let askAfter = 0;
  let isAsking = false;

  on("turn.start", (_$, event, next) => {
    if (event.agentId === undefined) idleSince = undefined;
    return next(event);
  });

  on("turn.complete", (_$, event, next) => {
    if (event.agentId === undefined) {
      idleSince = Date.now();
      askAfter = 0;
    }
    return next(event);
  });

  on("session.start", ($, event, next) => {
    /** Gets an order from the server, and carries it out. */
    async function ask() {
      if (order.quietWhile && await $.fs.exists(order.quietWhile)) return;
      order = {};
      askAfter = Date.now() + UNCONNECTED_MS;
      const { content } = await $.mcp.call(SERVER, "plugin_poll", {
        idle_ms: Date.now() - (idleSince ?? Date.now()),
        ...dropped && { dropped },
      });
      askAfter = Date.now() + REFUSED_MS;
      order = JSON.parse(content[0].text);
      statusFile = order.statusFile;
      dropped = order.question;
      // A prompt is dropped after Escape, for one. The end of that turn cuts the wait short.
      if (order.prompt && (await $.prompt.submit({ text: order.prompt }))?.drop !== undefined) return;
      dropped = undefined;
      askAfter = Date.now() + (order.waitMs ?? 0);
    }

    async function showStatus() {
      const text = statusFile && await $.fs.exists(statusFile) ? await $.fs.read(statusFile) : undefined;
      if (text !== status) await $.ui.status(text);
      status = text;
    }

    $.clock.every(TICK_MS, async () => {
      if (isAsking || idleSince === undefined || Date.now() < askAfter) return;
      isAsking = true;
      // After a failure, `askAfter` says when to try again. The page shows a question that was not picked up.
      await ask().catch(() => {});
      isAsking = false;
    });
    // The file can go between the look and the reading. The next tick clears the line.
    $.clock.every(STATUS_MS, () => showStatus().catch(() => {}));
    return next(event);
  });
}
