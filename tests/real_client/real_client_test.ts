import { equal, ok } from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram } from "../../lib/launch/programs.ts";
import { exec } from "../launch/support.ts";
import { findBrowser } from "../support/find_browser.ts";
import { PROJECT } from "../support/repos.ts";

const VERSION = "2.1.358";

/** The client is 300 MB, so it is kept between runs, and is no dependency of the project. */
const KEPT = join(tmpdir(), `explorer-real-client-${Deno.uid()}`);

async function fetchClient() {
  const name = `@anthropic-ai/claude-code-linux-${Deno.build.arch === "aarch64" ? "arm64" : "x64"}`;
  const prefix = join(KEPT, VERSION);
  if (!existsSync(join(prefix, "node_modules", ".package-lock.json"))) {
    await exec("npm", ["install", "--prefix", prefix, "--ignore-scripts", "--no-audit", `${name}@${VERSION}`]);
  }
  return join(prefix, "node_modules", name, "claude");
}

/** Inside there is no registry, so the plugin installs its libraries from npm's cache, which `npm test` has filled. */
async function npmSettings() {
  const [cache, registry] = await Promise.all(
    ["cache", "registry"].map(async (name) => (await exec("npm", ["config", "get", name])).stdout.trim()),
  );
  return { cache, registry };
}

const ignore = !Deno.env.get("WITH_REAL_CLIENT");

Deno.test("real Claude Code, with an empty environment and no network", { ignore }, async () => {
  const isolate = [...Deno.uid() === 0 ? [] : ["--user", "--map-root-user"], "--net"];
  ok(
    spawnSync("unshare", [...isolate, "true"]).status === 0,
    `Cannot run Claude Code: "unshare ${
      isolate.join(" ")
    }" makes no network namespace here, and it never runs without one`,
  );
  ok(findBrowser(), 'Cannot find Chromium: run "npm test" once, or set CHROME_PATH');
  const [client, npm] = await Promise.all([fetchClient(), npmSettings()]);
  const home = Deno.makeTempDirSync({ prefix: "explorer-home-" });
  const { code } = await new Deno.Command(findProgram("unshare"), {
    args: [...isolate, Deno.execPath(), "test", "-A", "--no-check", join(import.meta.dirname, "scenarios.ts")],
    cwd: PROJECT,
    clearEnv: true,
    env: {
      HOME: home,
      PATH: Deno.env.get("PATH"),
      CHROME_PATH: findBrowser(),
      REAL_CLIENT: JSON.stringify({ client, npm }),
      NO_COLOR: "1",
    },
  }).spawn().status;
  Deno.removeSync(home, { recursive: true });
  equal(code, 0);
});
