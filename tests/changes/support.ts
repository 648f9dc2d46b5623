import { deepEqual } from "node:assert/strict";
import { join } from "node:path";
import { Explorer } from "../../lib/explorer.ts";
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

/** Workers are sent the repo, so it must be plain data. */
export const explorerOf = (repo, options?) => new Explorer(JSON.parse(JSON.stringify(repo)), options);

export async function reviewing(repo, use) {
  using explorer = explorerOf(repo);
  return await use(explorer.changes);
}

export const compare = (repo, base?, depth = "structure") => reviewing(repo, (review) => review.compare(base, depth));

/** The findings of some kinds, each with its places. */
export const findingsOf = ({ findings }, ...kinds) =>
  findings.filter(({ kind }) => kinds.includes(kind)).map(({ text, places }) =>
    `${text} @ ${placesOf(places).join(" ")}`
  );

export const placesOf = (places) => places.map(({ file, line }) => line ? `${file}:${line}` : file);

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
