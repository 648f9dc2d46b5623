import { once } from "../../async/serial.ts";
import type { ChangedFile } from "../../protocol/changes.ts";
import { isWithin } from "../../protocol/paths.ts";
import { parseDiff } from "./difference.ts";
import { git, gitFields } from "../git.ts";
import { findCommit } from "../history.ts";
import type { Repo } from "../repo.ts";
import { diffWorkTree } from "./work_tree.ts";

const MOST_RENAMES = 20;

/** A file that was renamed, or with no `to`, deleted. */
interface Move {
  from: string;
  to?: string;
}

/** The moves of the last commit that removed a path, by HEAD and path. They never change, so they are cached. */
export type PastMoves = Map<string, Move[]>;

/** Where a file went, or the folder to which most of a folder's files went. */
export function destinationOf(path: string, moves: Move[]): string | undefined {
  const own = moves.filter(({ from }) => isWithin(from, path));
  const places = own.flatMap(({ from, to }) => {
    const rest = from.slice(path.length);
    return to?.endsWith(rest) ? [to.slice(0, to.length - rest.length)] : [];
  });
  return [...Map.groupBy(places, (place) => place)].find(([, { length }]) => length > own.length / 2)?.[0];
}

function movesIn(changes: ChangedFile[]): Move[] {
  return changes.flatMap(({ file, was, status }) =>
    was ? [{ from: was, to: file }] : status === "deleted" ? [{ from: file }] : []
  );
}

/** What git knows of the paths that are gone from one state of the work tree. */
export class Renames {
  readonly #headCommit = once(async () => this.repo.inGit ? (await findCommit(this.repo, "HEAD"))?.id : undefined);
  readonly #changesSinceHead = once(async () => {
    const head = await this.#headCommit();
    // A repo that git cannot compare is treated as one without history.
    const diff = head ? await diffWorkTree(this.repo, head).catch(() => undefined) : undefined;
    return diff?.differences.map(({ change }) => change);
  });

  constructor(private readonly repo: Repo, private readonly past: PastMoves) {}

  /** The files that the last commit does not have at their paths. Nothing where there is no commit to go by. */
  async newFiles(): Promise<string[] | undefined> {
    const changes = await this.#changesSinceHead();
    return changes?.filter(({ status }) => status === "added" || status === "renamed").map(({ file }) => file);
  }

  /** Follows a missing file or folder through each rename. Nothing if git has no record that it was ever removed. */
  async trace(path: string, exists: (path: string) => boolean): Promise<Move | undefined> {
    let to: string | undefined = path;
    for (let step = 0; to !== undefined && !exists(to); step++) {
      const moves: Move[] = step < MOST_RENAMES ? await this.#movesOf(to) : [];
      if (step === 0 && moves.length === 0) return undefined;
      to = destinationOf(to, moves);
    }
    return { from: path, to };
  }

  /** The moves of the change that removed a path, be it committed or not. */
  async #movesOf(path: string): Promise<Move[]> {
    const head = await this.#headCommit();
    if (!head) return [];
    const key = `${head} ${path}`;
    const known = this.past.get(key);
    if (known) return known;
    const uncommitted = movesIn(await this.#changesSinceHead() ?? []);
    if (uncommitted.some(({ from }) => isWithin(from, path))) return uncommitted;
    // A partial clone may lack what git needs for this, and a made-up path may be one that git refuses.
    const moves = await this.#committedMoves(head, path).catch(() => []);
    this.past.set(key, moves);
    return moves;
  }

  async #committedMoves(head: string, path: string): Promise<Move[]> {
    const search = ["log", "-1", "--format=%H", "--no-renames", "--no-follow", "--diff-filter=D", "--no-patch"];
    const commit = (await git(this.repo, [...search, head, "--", `:(literal)${path}`])).trim();
    if (!commit) return [];
    const listing = ["diff-tree", "-r", "-z", "--no-commit-id", "--relative", "--find-renames", commit];
    const changes = parseDiff(await gitFields(this.repo, listing)).map(({ change }) => change);
    return movesIn(changes).filter(({ from }) => isWithin(from, path));
  }
}
