/** The parts of Claude Code's API for mods that this one uses. */
interface Engine {
  clock: { every(milliseconds: number, tick: () => Promise<void>): unknown };
  mcp: {
    call(server: string, tool: string, input: object): Promise<{ content: { text?: string }[]; isError?: boolean }>;
  };
  prompt: { submit(prompt: { text: string }): Promise<unknown> };
}

interface Event {
  /** Set for a subagent's turn. */
  agentId?: string;
}

type On = (name: string, hook: ($: Engine, event: Event, next: (event: Event) => unknown) => unknown) => unknown;

const SERVER = "plugin:codebase-explorer:codebase-explorer";
const TICK_MS = 250;
/** How long to leave a server alone that is still starting, or is switched off. */
const RETRY_MS = 2000;

/** Starts a turn for each question that the channel did not deliver. The server decides which those are. */
export function register(on: On): void {
  let idleSince: number | undefined = Date.now();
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
        const { content, isError } = await $.mcp.call(SERVER, "plugin_poll", { idle_ms: Date.now() - idleSince });
        const text = content[0]?.text;
        if (text && !isError) await $.prompt.submit({ text });
        askAfter = isError ? Date.now() + RETRY_MS : 0;
      } catch {
        askAfter = Date.now() + RETRY_MS;
      }
    });
    return next(event);
  });
}
