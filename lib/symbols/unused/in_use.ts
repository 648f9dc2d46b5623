import type { Workspace } from "../../languages/workspace.ts";
import type { Module } from "../../protocol/graph.ts";
import { Doubts } from "./doubts.ts";

/** The files of one version of the repo, by whether they are in use. */
export interface InUse {
  workspace: Workspace;
  /** Those that are in use with all that they export. */
  entries: Set<string>;
  reached: Set<string>;
  unreached: Module[];
  /** The entries that only may be in use, each with why. */
  doubtful: ReadonlyMap<string, string>;
}

/** Only source is judged. Stylesheets and the like are used in too many ways that are no import. */
function isJudged({ kind, role }: Module): boolean {
  return kind === "script" && role === "source";
}

/** The files that look unused but may not be, with why. One that is spared may name others in turn. */
async function doubtfulFiles(
  workspace: Workspace,
  entries: string[],
  starts: string[],
): Promise<ReadonlyMap<string, string>> {
  const { index } = workspace;
  const { modules } = index.graph;
  const sure = index.dependenciesOf(entries);
  const unreached = modules.filter((module) => isJudged(module) && !sure.has(module.id)).map(({ id }) => id);
  if (unreached.length === 0) return new Map();
  const doubts = new Doubts(workspace, unreached);
  await doubts.addOwn(starts);
  const searched = new Set<Module>();
  while (true) {
    const reached = index.dependenciesOf([...sure, ...doubts.reasons.keys()]);
    const next = modules.filter((module) => !searched.has(module) && (!isJudged(module) || reached.has(module.id)));
    if (next.length === 0) return doubts.reasons;
    await doubts.addMentions(next);
    for (const module of next) searched.add(module);
  }
}

/** `loaded` are the entry points that the languages know of. */
export async function filesInUse(loaded: string[], workspace: Workspace): Promise<InUse> {
  const { index } = workspace;
  const { modules } = index.graph;
  const known = [...loaded, ...modules.filter((module) => module.language && !isJudged(module)).map(({ id }) => id)];
  const doubtful = await doubtfulFiles(workspace, known, loaded.filter((file) => index.isSource(file)));
  const entries = new Set([...known, ...doubtful.keys()]);
  const reached = index.dependenciesOf(entries);
  const unreached = modules.filter((module) => isJudged(module) && !reached.has(module.id));
  return { workspace, entries, reached, unreached, doubtful };
}
