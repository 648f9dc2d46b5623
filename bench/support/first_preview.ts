// Watches the repo that it is given, as the server does, and exits when there are folders to draw.
import { LiveGraph } from "../../lib/graph/mod.ts";
import { openRepo } from "../../lib/repo/mod.ts";

if (import.meta.main) {
  new LiveGraph(openRepo(Deno.args[0])).subscribe((push) => Deno.exit(push.type === "scan" ? 0 : 1));
}
