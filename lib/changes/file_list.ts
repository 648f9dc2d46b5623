import { roleOf, type Snapshot } from "../graph/mod.ts";
import type { ChangedFile, ListedFile } from "../protocol/changes.ts";
import { stronglyConnected } from "../protocol/cycles.ts";
import type { Role } from "../protocol/graph.ts";
import { hashOf, type Repo, statusOf, trySource } from "../repo/mod.ts";
import type { ChangeSet } from "./change_set.ts";
import { isMigration, isSchema } from "./findings/schemas.ts";

/** What a reader wants first. Schemas come before all of these, and source that is no code after source that is. */
const ROLES: Role[] = ["source", "test", "example", "config", "generated"];

/** A migration needs reading even if a tool drafted it, and a test's snapshot does not. */
function roleInReview(file: string, role: Role): Role {
  if (file.endsWith(".snap")) return "generated";
  return role === "generated" && isMigration(file) ? "source" : role;
}

/** A token for a file's content in the work tree. One that is data, or has no text to read, has its size and time. */
export function versionOf(repo: Repo, file: string, isData?: boolean): string {
  const text = isData ? undefined : trySource(repo, file);
  return hashOf(text ?? statusOf(repo, file)?.stamp ?? "");
}

/** The changed files with each after those that it imports, also by way of a barrel. */
function usedFirst(files: ChangedFile[], snapshot: Snapshot): Map<string, number> {
  const changed = new Set(files.map(({ file }) => file));
  const next = (file: string): string[] =>
    (snapshot.files.get(file)?.edges ?? []).map(({ to }) => to).filter((to) =>
      changed.has(to) || snapshot.files.get(to)?.module.barrel
    );
  // Starting from the files that nothing changed imports keeps each of them next to what it rests on.
  const imported = new Set([...changed].flatMap(next));
  const starts = [...changed].sort((a, b) => Number(imported.has(a)) - Number(imported.has(b)));
  return new Map(stronglyConnected(starts, next).flat().map((file, at) => [file, at]));
}

/** The changed files in reading order. Before the first scan, that goes by their roles alone. */
export function listFiles(repo: Repo, { files, stamps }: ChangeSet, snapshot: Snapshot | undefined): ListedFile[] {
  const order = snapshot && usedFirst(files, snapshot);
  return files.map((changed) => {
    const { file, was = file, status, isData } = changed;
    const module = snapshot?.files.get(file)?.module;
    const role = roleInReview(file, module?.role ?? roleOf(file));
    const isAside = status === "deleted" || module?.kind === "asset";
    const rank = isSchema(file) && role !== "generated" && role !== "test"
      ? -1
      : 2 * ROLES.indexOf(role) + Number(isAside);
    const version = hashOf(`${stamps.get(was)} ${status === "deleted" || versionOf(repo, file, isData)}`).slice(0, 16);
    const listed: ListedFile = { ...changed, version, ...role === "generated" && { generated: true } };
    return { listed, rank, place: order?.get(file) ?? 0 };
  }).sort((a, b) => a.rank - b.rank || a.place - b.place).map(({ listed }) => listed);
}
