import { globSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { claudeHome, type Plugin } from "../launch/claude_code.ts";
import { NAME } from "../launch/commands.ts";
import type { Obstacle } from "../protocol/conversation.ts";
import { parseJson } from "../protocol/parse.ts";
import type { Repo } from "../repo/mod.ts";
import { versionFinding } from "./claude_checks.ts";
import { type Finding, ok, warn } from "./finding.ts";
import type { Platform } from "../launch/programs.ts";

const settingsSchema = z.object({
  env: z.record(z.string(), z.coerce.string()).optional(),
  channelsEnabled: z.boolean().optional(),
  disableAllHooks: z.boolean().optional(),
  allowManagedHooksOnly: z.boolean().optional(),
  allowManagedModsOnly: z.boolean().optional(),
});

type Settings = z.infer<typeof settingsSchema> & { place: string; managed?: boolean };

const PROVIDERS = {
  CLAUDE_CODE_USE_BEDROCK: "Amazon Bedrock",
  CLAUDE_CODE_USE_VERTEX: "Google Cloud",
  CLAUDE_CODE_USE_FOUNDRY: "Microsoft Foundry",
  CLAUDE_CODE_USE_ANTHROPIC_AWS: "Claude Platform on AWS",
  CLAUDE_CODE_USE_MANTLE: "Amazon Bedrock's Mantle endpoint",
};

const TRAFFIC_SWITCHES = [
  "DISABLE_TELEMETRY",
  "DO_NOT_TRACK",
  "DISABLE_GROWTHBOOK",
  "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
];

const MOD_SWITCHES = ["allowManagedHooksOnly", "allowManagedModsOnly", "disableAllHooks"] as const;

export function managedFolder(os: Platform = Deno.build.os): string {
  if (os === "windows") return "C:\\Program Files\\ClaudeCode";
  return os === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";
}

/** Claude Code's settings, highest precedence first, and the files that cannot be read. */
function readSettings(repo: Repo): { sources: Settings[]; unreadable: Finding[] } {
  const dropIns = globSync("managed-settings.d/*.json", { cwd: managedFolder() }).sort().reverse();
  const managed = [...dropIns, "managed-settings.json"].map((name) => join(managedFolder(), name));
  const places = [
    ...managed,
    join(repo.root, ".claude", "settings.local.json"),
    join(repo.root, ".claude", "settings.json"),
    join(claudeHome(), "settings.json"),
  ];
  const sources: Settings[] = [];
  const unreadable: Finding[] = [];
  for (const place of places) {
    try {
      if (!statSync(place, { throwIfNoEntry: false })?.isFile()) continue;
      const text = new TextDecoder().decode(Deno.readFileSync(place));
      sources.push({ ...parseJson(settingsSchema, text, `read ${place}`), place, managed: managed.includes(place) });
    } catch {
      // The parser's message would quote the file, which may hold a key.
      unreadable.push(
        warn(`Cannot read ${place} as Claude Code's settings.`, "Check that it is readable and valid JSON."),
      );
    }
  }
  return { sources: [...sources, { env: Deno.env.toObject(), place: "the environment" }], unreadable };
}

function deciding(sources: Settings[], key: keyof Settings): Settings | undefined {
  return sources.find((source) => source[key] !== undefined);
}

/** What in the settings is known to keep questions from Claude. */
export function obstacles(sources: Settings[], hasPlugin: boolean): Finding[] {
  const without = hasPlugin
    ? "The plugin delivers questions without the channel."
    : `Install the ${NAME} plugin, which needs no channel, or tell Claude "answer the pending explorer questions".`;
  const variableFindings = (name: string, isSet: RegExp, effect: string, fix: string): Finding[] => {
    const source = sources.find(({ env }) => env?.[name] !== undefined);
    return isSet.test(source?.env?.[name] ?? "") ? [warn(`${name} is set in ${source?.place}, ${effect}.`, fix)] : [];
  };
  const findings = [
    ...Object.entries(PROVIDERS).flatMap(([name, provider]) =>
      variableFindings(name, /^(1|true|yes|on)$/i, `and ${provider} has no channels`, without)
    ),
    // These count with any value, even 0.
    ...TRAFFIC_SWITCHES.flatMap((name) =>
      variableFindings(name, /./, "which is reported to turn channels off", `Unset it. ${without}`)
    ),
  ];
  const managed = sources.filter(({ managed }) => managed);
  const policy = deciding(managed, "channelsEnabled") ?? managed.at(-1);
  if (policy && !policy.channelsEnabled) {
    findings.push(
      warn(`${policy.place} does not enable channels.`, `Ask an admin to set "channelsEnabled": true. ${without}`),
    );
  }
  for (const key of hasPlugin ? MOD_SWITCHES : []) {
    const source = deciding(key === "disableAllHooks" ? sources : managed, key);
    const fix = `Remove it, or use /${NAME}:answer.`;
    if (source?.[key]) findings.push(warn(`${key} in ${source.place} stops the plugin's mod.`, fix));
  }
  return findings;
}

function channelFindings(repo: Repo, hasPlugin: boolean): Finding[] {
  const { sources, unreadable } = readSettings(repo);
  return [...unreadable, ...obstacles(sources, hasPlugin)];
}

export function checkChannels(repo: Repo, plugin: Plugin | undefined): Finding[] {
  const findings = channelFindings(repo, plugin !== undefined);
  return findings.length > 0 ? findings : [ok(
    "No setting or variable here turns them off. They also need a claude.ai login or Console key, and on Team and " +
      "Enterprise plans an admin's channelsEnabled, which cannot be seen from here.",
  )];
}

/** What the page says beside a question that is not picked up. This process has the environment of its Claude Code. */
export function sessionObstacles(
  repo: Repo,
  hasPlugin: boolean,
  client?: { name: string; version: string },
): Obstacle[] {
  const tooOld = client?.name === "claude-code" ? versionFinding(client.version) : undefined;
  return [...tooOld ? [tooOld] : [], ...channelFindings(repo, hasPlugin)].filter((finding) => finding.status !== "ok");
}
