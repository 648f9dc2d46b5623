import { serveMapOnly } from "../../launch/map_only.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  options: {
    "map-only": { help: "Serve the page without Claude Code" },
    port: { value: "PORT", help: "The page's port (default: a free one)" },
  },
  run: ({ repo, integer }) => serveMapOnly(repo, integer("port", 0, 65535) ?? 0),
});
