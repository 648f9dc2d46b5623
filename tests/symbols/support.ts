import { LiveGraph } from "../../lib/graph/mod.ts";
import { Symbols } from "../../lib/symbols/mod.ts";
import { makeRepo } from "../support/repos.ts";

/** The real graph and compiler on a repo, which it takes over. */
export function explore(repo, { watch = false, deadlineMs = undefined } = {}) {
  const graph = new LiveGraph(repo, { mayBlock: true });
  if (watch) graph.watch();
  const symbols = new Symbols(repo, graph, deadlineMs);
  return {
    repo,
    graph,
    symbols,
    [Symbol.dispose]() {
      for (const resource of [symbols, graph, repo]) resource[Symbol.dispose]();
    },
  };
}

export function exploreFiles(files, options?) {
  return explore(makeRepo(files), options);
}

export function places(sites) {
  return sites.map(({ file, line }) => `${file}:${line}`);
}
