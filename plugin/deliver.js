// @ts-check

/**
 * The parts of Claude Code's API for mods that this one uses. An event has an `agentId` in a subagent's turn.
 * @typedef {object} Engine
 * @property {{every(milliseconds: number, tick: () => Promise<void>): unknown}} clock
 * @property {{exists(path: string): Promise<boolean>}} fs
 * @property {{call(server: string, tool: string, input: object): Promise<ToolResult>}} mcp
 * @property {{submit(prompt: {text: string}): Promise<unknown>}} prompt
 * @typedef {{content: {text: string}[]}} ToolResult
 * @typedef {($: Engine, event: {agentId?: string}, next: (event: object) => unknown) => unknown} Hook
 */

const SERVER = "plugin:codebase-explorer:codebase-explorer";
const TICK_MS = 250;
/** How long to leave a server alone that is still starting, or is switched off. */
const UNCONNECTED_MS = 2000;
/** How long after an answer that is no order, as when a hook of the user's denies the call. */
const REFUSED_MS = 60_000;

/**
 * Starts a turn for each question that the channel did not deliver. The server decides which those are.
 * @param {(name: string, hook: Hook) => unknown} on
 * @returns {void}
 */
export function register(on) {
  /** @type {number | undefined} */
  let idleSince = Date.now();
  /** @type {{prompt?: string, waitMs?: number, quietWhile?: string}} The server's last ModOrder. */
  let order = {};
  let askAfter = 0;

  on("turn.start", (_$, event, next) => {
    if (event.agentId === undefined) idleSince = undefined;
    return next(event);
  });

  on("turn.complete", (_$, event, next) => {
    if (event.agentId === undefined) idleSince = Date.now();
    return next(event);
  });

  on("session.start", ($, event, next) => {
    $.clock.every(TICK_MS, async () => {
      if (idleSince === undefined || Date.now() < askAfter) return;
      askAfter = Infinity;
      try {
        if (order.quietWhile && await $.fs.exists(order.quietWhile)) return;
        order = { waitMs: UNCONNECTED_MS };
        const { content } = await $.mcp.call(SERVER, "plugin_poll", {
          idle_ms: Date.now() - (idleSince ?? Date.now()),
        });
        order = { waitMs: REFUSED_MS };
        order = JSON.parse(content[0].text);
        if (order.prompt) await $.prompt.submit({ text: order.prompt });
      } catch {
        // The last order says when to try again. The page shows a question that was not picked up.
      } finally {
        askAfter = Date.now() + (order.waitMs ?? 0);
      }
    });
    return next(event);
  });
}
