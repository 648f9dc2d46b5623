import { refuseConnection, serveChannel } from "../../channel/mod.ts";
import { attachSession } from "../../launch/attach.ts";
import { PLUGIN_ID } from "../../launch/commands.ts";
import { readHandover } from "../../launch/handover.ts";
import { untilSignal } from "../../launch/shutdown.ts";
import { messageOf } from "../../text/words.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  options: {
    open: { help: "Open the page at once" },
    "relay-permissions": { help: "Show Claude Code's tool approvals in the page" },
    port: { value: "PORT", help: "The page's port (default: a free one)" },
    plugin: { help: "Also serve the plugin's mod, hooks and commands" },
  },
  async run({ repo, flag, integer }): Promise<void> {
    const ended = untilSignal();
    const plugin = flag("plugin");
    const handover = readHandover(repo, plugin);
    const options = { port: integer("port", 0, 65535), plugin: plugin ? PLUGIN_ID : undefined, handover };
    using session = await attachSession(repo, options).catch(async (error) => {
      await Promise.race([ended, refuseConnection(messageOf(error))]);
      throw error;
    });
    if (flag("open")) session.openPage();
    const page = { open: session.openPage, exposedLink: (): string => session.web.link("exposed") };
    const relayPermissions = flag("relay-permissions") || handover?.relay === true;
    await serveChannel(session.workspace, { page, relayPermissions, plugin, ended });
  },
});
