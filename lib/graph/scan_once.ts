import { CacheFile, hashOf, listPaths, MAX_FILES, type Repo, statusOf } from "../repo/mod.ts";
import { areCurrent, type ConfigStamps } from "./config_stamps.ts";

interface Finished {
  files: string;
  configs: ConfigStamps;
  /** As JSON, which is how it is most often printed. */
  graph: string;
}

/** A hash of every listed file's stamp, or nothing if some stamp cannot be trusted yet. */
function fingerprint(repo: Repo, paths: string[]): string | undefined {
  if (paths.length > MAX_FILES) return undefined;
  const statuses = paths.map((path) => statusOf(repo, path));
  if (statuses.some((status) => status?.isSettled === false)) return undefined;
  return hashOf(paths.map((path, index) => `${path}\0${statuses[index]?.stamp}`).join("\0"));
}

/** The graph as JSON, for a command that needs nothing else. If no file has changed, the scanner is not even loaded. */
export async function scanOnce(repo: Repo): Promise<string> {
  const cache = new CacheFile<Finished>(repo, "graph");
  const [paths, last] = await Promise.all([listPaths(repo), cache.load()]);
  // Taken before the scan, so that an edit during it spoils the saved graph.
  const files = fingerprint(repo, paths);
  if (last && last.files === files && areCurrent(repo, last.configs)) return last.graph;
  using scanner = new (await import("./scanner.ts")).Scanner(repo, true);
  const graph = JSON.stringify((await scanner.scan(paths)).graph);
  await Promise.all([scanner.catalog.save(), files && cache.save({ files, configs: scanner.configStamps, graph })]);
  return graph;
}
