import { existsSync, realpathSync } from "node:fs";
import { sep } from "node:path";
import { Listeners } from "./async/feed.ts";
import { Serial } from "./async/serial.ts";
import { Explorer } from "./explorer.ts";
import { listWorktrees, openRepo, type Repo, type Worktree } from "./repo/mod.ts";

/**
 * A session's explorer, which looks at one of the repo's worktrees at a time. The pages and Claude always share it, so
 * that a question and its answer are about the same code. Threads and drafts stay with the tree that it started in.
 */
export class Workspace implements Disposable {
  readonly home: Explorer;
  /** Told when `current` is another explorer. */
  readonly moves = new Listeners<void>();
  /** Told when a page opens or closes. */
  readonly pageChanges = new Listeners<void>();
  readonly #serial = new Serial();
  #current: Explorer;
  #pages = 0;
  /** The last folder that Claude Code said it works in, and the root of that folder's worktree. */
  #claude: { folder?: string; root: string };

  /** While Claude stays in `startFolder`, the explorer stays on `repo`, even if that is another worktree. */
  constructor(repo: Repo, startFolder?: string) {
    this.home = new Explorer(repo, { live: true });
    this.#current = this.home;
    this.#claude = { folder: startFolder, root: repo.root };
  }

  get current(): Explorer {
    return this.#current;
  }

  get openPages(): number {
    return this.#pages;
  }

  /** Whether the user has turned to another worktree than the one that Claude works in. */
  get isApartFromClaude(): boolean {
    return this.#current.repo.root !== this.#claude.root;
  }

  /** Counts a page as open until the result is disposed. */
  openPage(): Disposable {
    const countPage = (change: number): void => {
      this.#pages += change;
      this.pageChanges.tell();
    };
    countPage(1);
    return { [Symbol.dispose]: () => countPage(-1) };
  }

  /** Either tree may have been removed. */
  worktrees(): Promise<Worktree[]> {
    return listWorktrees(existsSync(this.home.repo.root) ? this.home.repo : this.#current.repo);
  }

  /** Turns to a worktree. The path comes from a page, so it must be one that git lists. */
  show(root: string): Promise<void> {
    return this.#serial.run(async () => {
      if (!(await this.worktrees()).some((tree) => tree.root === root)) {
        throw new Error(`Cannot show "${root}": it is not a worktree of this repo`);
      }
      this.#turnTo(root);
    });
  }

  /** Turns to Claude's worktree if Claude has just entered it. While Claude stays put, the user's choice stands. */
  follow(folder: string): Promise<void> {
    return this.#serial.run(async () => {
      if (folder === this.#claude.folder || !existsSync(folder)) return;
      const real = realpathSync(folder) + sep;
      // Claude Code makes its worktrees inside the main one.
      const [tree] = (await this.worktrees()).filter(({ top }) => real.startsWith(top + sep))
        .sort((a, b) => b.top.length - a.top.length);
      const before = this.#claude;
      this.#claude = { folder, root: tree?.root ?? before.root };
      if (this.#claude.root !== before.root) this.#turnTo(this.#claude.root);
    });
  }

  [Symbol.dispose](): void {
    for (const explorer of new Set([this.#current, this.home])) explorer[Symbol.dispose]();
  }

  #turnTo(root: string): void {
    const [left, { home }] = [this.#current, this];
    if (root === left.repo.root) return;
    left.notes.stop();
    this.#current = root === home.repo.root ? home : new Explorer(openRepo(root), { live: true }, home);
    home.dispatcher.tree = this.#current;
    this.moves.tell();
    if (left !== home) left[Symbol.dispose]();
  }
}
