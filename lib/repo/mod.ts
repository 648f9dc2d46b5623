export { writeAtomically } from "./atomic_write.ts";
export { git } from "./git.ts";
export { homeDir, openRepo, type Repo, typedFolder } from "./repo.ts";
export { readSource } from "./source.ts";
