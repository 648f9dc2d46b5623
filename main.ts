import { runCli } from "./lib/cli/mod.ts";

Deno.exit(await runCli(Deno.args));
