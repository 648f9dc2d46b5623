import { deepEqual } from "node:assert/strict";
import { join } from "node:path";
import { ChangeReview } from "../../lib/changes/mod.ts";
import { LiveGraph, RuleCheck } from "../../lib/graph/mod.ts";
import { Symbols } from "../../lib/symbols/mod.ts";
import { repoOf } from "../graph/support.ts";
import { makeRepo } from "../support/repos.ts";

export function committed(files) {
  const repo = repoOf(files);
  repo.commit("First");
  return repo;
}

export function cloneOf(origin, ...options) {
  const clone = makeRepo({}, { git: false });
  origin.git("config", "uploadpack.allowFilter", "true");
  clone.git("clone", "-q", ...options, `file://${origin.root}`, ".");
  return Object.assign(clone, { inGit: true });
}

export async function reviewing(repo, use) {
  using graph = new LiveGraph(repo, { mayBlock: true });
  using symbols = new Symbols(repo, graph);
  return await use(new ChangeReview(repo, graph, symbols, new RuleCheck(repo, graph)));
}

export const compare = (repo, base?, callers = false) => reviewing(repo, (review) => review.compare(base, { callers }));

export const statuses = ({ files }) =>
  files.map(({ file, status, was }) => `${status[0].toUpperCase()} ${was ? `${was} ` : ""}${file}`);

/** Compares, checks that git's index is as it was, and then asks git itself by staging everything. */
export async function compareWithGit(repo, base = "HEAD") {
  const index = () => Deno.readFile(join(repo.root, ".git", "index"));
  const before = await index();
  const changes = await compare(repo, base);
  deepEqual(await index(), before);
  repo.git("add", "-A");
  const lines = repo.git("-c", "core.quotePath=false", "diff", "--cached", "-M", "--name-status", base).split("\n")
    .filter(Boolean);
  deepEqual(
    statuses(changes).sort(),
    lines.map((line) => line.replace(/^R\d+/, "R").replace(/^T/, "M").replaceAll("\t", " ")).sort(),
  );
  return changes;
}
