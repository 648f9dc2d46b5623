export { builtFile, IS_CHECKOUT } from "./built.ts";
export { CacheFile } from "./cache.ts";
export {
  checkFileCount,
  type FileStatus,
  isNestedRepo,
  linkTarget,
  listPaths,
  MAX_FILES,
  statusOf,
  unlistedAmong,
} from "./files.ts";
export { isData, untrackedDataSets } from "./data.ts";
export { hashOf, shortHash } from "./hash.ts";
export * from "./history.ts";
export { JsonFolder, type Loaded, StateFile } from "./json_folder.ts";
export { claimStateDir, makeStateDir, StateLock } from "./state.ts";
export { homeDir, openRepo, PRODUCT_ROOT, type Repo, typedFolder } from "./repo.ts";
export { isTemporary, writeAtomically } from "./temporary.ts";
export * from "./source.ts";
export { listWorktrees, type Worktree } from "./worktrees.ts";
