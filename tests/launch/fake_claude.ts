import { existsSync } from "node:fs";
import { join } from "node:path";

// Stands in for the `claude` command where the real one cannot run isolated. tests/real_client checks the same calls
// against the real one.
const home = Deno.env.get("HOME");
const read = (name, otherwise) => existsSync(join(home, name)) ? Deno.readTextFileSync(join(home, name)) : otherwise;
const { args } = Deno;
const call = { args, cwd: Deno.cwd(), env: Deno.env.toObject(), pid: Deno.pid };
Deno.writeTextFileSync(join(home, "calls"), `${JSON.stringify(call)}\n`, { append: true });

function refuse(message) {
  console.error(message);
  Deno.exit(1);
}

if (args[0] === "--version") console.log(`${read("version", "2.1.358")} (Claude Code)`);
else if (args[0] === "plugin") console.log(read("plugins", "[]"));
else if (args[0] === "mcp") {
  const config = JSON.parse(read(".claude.json", '{"projects":{}}'));
  const { mcpServers } = config.projects[Deno.cwd()] ??= { mcpServers: {} };
  if (read("refusal")) refuse(read("refusal"));
  if (args[1] === "add") {
    const [name, , command, ...rest] = args.slice(args.indexOf("--") - 1);
    if (mcpServers[name]) refuse(`MCP server ${name} already exists in local config`);
    mcpServers[name] = { command, args: rest };
  } else {
    if (!mcpServers[args.at(-1)]) refuse("No such MCP server in local scope");
    delete mcpServers[args.at(-1)];
  }
  Deno.writeTextFileSync(join(home, ".claude.json"), JSON.stringify(config));
} else {
  // The session lasts until the test types the exit status.
  Deno.exit(Number(await new Response(Deno.stdin.readable).text()));
}
