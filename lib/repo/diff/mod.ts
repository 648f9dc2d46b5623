export type { Difference } from "./difference.ts";
export { destinationOf, type PastMoves, Renames } from "./renames.ts";
export { diffWorkTree } from "./work_tree.ts";
