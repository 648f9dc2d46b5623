export { isTemporary, writeAtomically } from "./atomic_write.ts";
export { CacheFile } from "./cache.ts";
export { checkFileCount, type FileStatus, linkTarget, listPaths, MAX_FILES, statusOf } from "./files.ts";
export { watchFolder } from "./folder_watch.ts";
export { hashOf, shortHash } from "./hash.ts";
export {
  blobSizes,
  type Commit,
  commitCounts,
  commitsFrom,
  defaultBranch,
  findCommit,
  mainWorkTree,
  mergeBase,
  readBlobs,
} from "./history.ts";
export { JsonFolder, type Loaded } from "./json_folder.ts";
export { makeStateDir, withLock } from "./lock.ts";
export { homeDir, openRepo, PRODUCT_ROOT, type Repo, typedFolder } from "./repo.ts";
export { scratchFolder } from "./scratch.ts";
export { checkReadable, MAX_FILE_BYTES, readConfig, readSource, toText, Unreadable } from "./source.ts";
export { RepoWatcher } from "./watcher.ts";
export type { Difference } from "./difference.ts";
export { diffWorkTree } from "./work_tree.ts";
