import { setTimeout } from "node:timers/promises";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { applyPatch } from "../../lib/protocol/graph_patch.ts";
import { makeRepo } from "../support/repos.ts";

/** Objects become JSON, so that a test can state its configs plainly. */
export function repoOf(files, options?) {
  const text = (content) =>
    typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content);
  return makeRepo(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, text(content)])), options);
}

/** One scan, through the repo's cache. */
export async function scan(repo) {
  using graph = new LiveGraph(repo, { mayBlock: true });
  return (await graph.current()).graph;
}

/** One scan that owes nothing to an earlier one. */
export function freshScan(repo) {
  return scan({ ...repo, cacheDir: `${repo.cacheDir}-${crypto.randomUUID()}` });
}

export async function graphOf(files, options?) {
  using repo = repoOf(files, options);
  return await scan(repo);
}

export const arrows = (edges) => edges.map(({ from, to }) => `${from} -> ${to}`);
export const ids = (graph) => graph.modules.map(({ id }) => id);
export const complaints = (graph) =>
  graph.problems.map(({ file, line, message }) => `${file}${line ? `:${line}` : ""} ${message}`);

/** A script that imports each specifier. */
export const importing = (...specifiers) => specifiers.map((specifier) => `import "${specifier}";\n`).join("");

/** Empty files. */
export const blank = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));

/** Subscribes as the page does, and keeps the graph that the pushes add up to. */
export function follow(live) {
  const page = {
    pushes: [],
    rescans: 0,
    graph: undefined,
    /** Waits until the watcher has stopped asking for scans, so that only a new event can cause the next. */
    async quiet() {
      for (let seen = 0; seen === 0 || seen !== page.rescans; await setTimeout(200)) seen = page.rescans;
    },
  };
  live.onRescan(() => page.rescans++);
  live.subscribe((push) => {
    page.pushes.push(push);
    if (push.type === "graph") page.graph = push.graph;
    if (push.type === "graphPatch") page.graph = applyPatch(page.graph, structuredClone(push.patch));
  });
  return page;
}
