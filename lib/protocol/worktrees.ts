/** One of a repo's checkouts. */
export interface Worktree {
  /** The explored folder in that checkout, as an absolute, real path. */
  root: string;
  /** Its branch, or its folder's name if it has none. */
  name: string;
}
