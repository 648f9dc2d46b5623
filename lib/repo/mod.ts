export { writeAtomically } from "./atomic_write.ts";
export { checkFileCount, type FileStatus, linkTarget, listPaths, MAX_FILES, statusOf } from "./files.ts";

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
export { homeDir, openRepo, type Repo, typedFolder } from "./repo.ts";
export { scratchFolder } from "./scratch.ts";
export { checkReadable, MAX_FILE_BYTES, readConfig, readSource, toText, Unreadable } from "./source.ts";
export { RepoWatcher } from "./watcher.ts";
export { type Difference, diffWorkTree } from "./work_tree.ts";
