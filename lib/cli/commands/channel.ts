import { serveChannel } from "../../channel/mod.ts";
import { startSession } from "../../launch/session.ts";
import { untilSignal } from "../../launch/shutdown.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  options: {
    open: { help: "Open the page at once" },
    "relay-permissions": { help: "Show Claude Code's tool approvals in the page" },
    port: { value: "PORT", help: "The page's port (default: a free one)" },
  },
  async run({ repo, flag, integer }): Promise<void> {
    const ended = untilSignal();
    using session = await startSession(repo, { port: integer("port", 0, 65535) ?? 0, attached: true });
    if (flag("open")) session.openPage();
    const page = { open: session.openPage, exposedLink: (): string => session.web.link("exposed") };
    await Promise.race([ended, serveChannel(session.explorer, { page, relayPermissions: flag("relay-permissions") })]);
  },
});
