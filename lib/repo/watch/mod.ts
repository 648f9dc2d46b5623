export { watchFolder } from "./folder.ts";
export { RepoWatcher } from "./watcher.ts";
