import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { Serial } from "../async/serial.ts";
import { identityOf } from "./files.ts";
import { gitSync } from "./git.ts";
import { shortHash } from "./hash.ts";
import { commitsFrom } from "./history.ts";
import type { Repo } from "./repo.ts";
import { writeAtomically } from "./temporary.ts";

/** Holds the fields of an `Owner`, a line each. The path is last, since it may hold a line break. */
const OWNER_FILE = "owner";

/** Far enough back to have been pushed, and near enough to be found at once in any history. */
const OLD_COMMIT_DEPTH = 500;

/** Which repo a state folder belongs to. A path cannot say: a repo may be moved, and another put in its place. */
interface Owner {
  /** The first of `identitiesOf` the repo. */
  identity: string;
  /** An old commit, by which a copy or a new clone of the repo is recognised. Empty if it had none. */
  commit: string;
  root: string;
}

/** The folder's own identity counts too, since `git init` does not make it another project. */
function identitiesOf(root: string): string[] {
  return [join(root, ".git"), root].filter((path) => existsSync(path)).map(identityOf);
}

function ownerOf(stateDir: string): Owner | undefined {
  const file = join(stateDir, OWNER_FILE);
  const fields = existsSync(file) ? /^(.+)\n([\da-f]*)\n([^]+)$/.exec(readFileSync(file, "utf8")) : null;
  return fields ? { identity: fields[1], commit: fields[2], root: fields[3] } : undefined;
}

/** Whether the repo is a new clone or copy of the owner: it has the same history, and the owner's path or name. */
function replaces(root: string, owner: Owner): boolean {
  const tookItsPlace = owner.root === root || (basename(owner.root) === basename(root) && !existsSync(owner.root));
  return tookItsPlace && owner.commit !== "" && gitSync(root, ["cat-file", "-e", owner.commit]) !== undefined;
}

/** Whether both the clone and its first commit were made after a state folder, which then is not this repo's. */
function isNewerThan(root: string, stateDir: string): boolean {
  const made = statSync(stateDir).birthtimeMs;
  const cloned = statSync(join(root, ".git"), { throwIfNoEntry: false })?.birthtimeMs ?? 0;
  if (cloned <= made) return false;
  const times = gitSync(root, ["log", "--max-parents=0", "--format=%ct"])?.trim().split("\n");
  return times?.every((seconds) => Number(seconds) >= Math.floor(made / 1000)) ?? false;
}

/**
 * The folder in `home` that holds a repo's state, wherever the repo was when it was made. `name` is the one for a repo
 * at this path. Release 0.1.0 used that name alone, and recorded no owner.
 */
export function findStateDir(home: string, name: string, root: string): string {
  const usual = join(home, name);
  if (!existsSync(home) || !statSync(home).isDirectory()) return usual;
  const identities = identitiesOf(root);
  const isOurs = (owner?: Owner): boolean => owner !== undefined && identities.includes(owner.identity);
  const usualOwner = ownerOf(usual);
  if (isOurs(usualOwner)) return usual;
  const all = readdirSync(home).map((each) => ({ folder: join(home, each), owner: ownerOf(join(home, each)) }));
  const ours = all.find(({ owner }) => isOurs(owner));
  if (ours) return ours.folder;
  if (!usualOwner && existsSync(usual) && !isNewerThan(root, usual)) return usual;
  const inherited = all.find(({ owner }) => owner && replaces(root, owner));
  return inherited?.folder ?? (existsSync(usual) ? `${usual}-${shortHash(identities[0])}` : usual);
}

/** Makes the repo's state folder, or one in it, for this user alone: threads hold private text. */
export async function makeStateDir(repo: Repo, name = "."): Promise<string> {
  const folder = join(repo.stateDir, name);
  await Deno.mkdir(folder, { recursive: true, mode: 0o700 });
  return folder;
}

/** Records the repo as the owner of its state folder, so that `findStateDir` finds it after a move. */
export async function claimStateDir(repo: Repo): Promise<void> {
  const { root } = repo;
  const [identity] = identitiesOf(root);
  const known = ownerOf(repo.stateDir);
  if (known?.root === root && known.identity === identity && known.commit) return;
  // A repo need not have a commit.
  const commits = repo.inGit ? await commitsFrom(repo, "HEAD", OLD_COMMIT_DEPTH).catch(() => []) : [];
  await writeAtomically(join(await makeStateDir(repo), OWNER_FILE), [identity, commits.at(-1)?.id, root].join("\n"));
}

/** Runs tasks one at a time among all processes on a repo, and this one's in order. A process that dies frees it. */
export class StateLock {
  readonly #serial = new Serial();

  constructor(private readonly repo: Repo, private readonly name: string) {}

  run<Result>(task: () => Promise<Result>): Promise<Result> {
    return this.#serial.run(async () => {
      const path = join(await makeStateDir(this.repo), `${this.name}.lock`);
      using file = await Deno.open(path, { create: true, write: true });
      await file.lock(true);
      return await task();
    });
  }
}
