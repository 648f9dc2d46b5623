export { generateFiles, generateRepo, modulePath, type Shape, SHAPES } from "./generated.ts";
export {
  baselineNode,
  denoRun,
  depcruise,
  explorer,
  installTools,
  makeScratch,
  PROJECT,
  runProgram,
  type Scratch,
  tsconfigFlag,
} from "./programs.ts";
export { type BenchRepo, commitAll, copyRepo, pinnedRepos, reposFrom } from "./repos.ts";
export { machine, milliseconds, printTable, ratio } from "./table.ts";
export { median, SETTLE_MS, sideBySide, timed } from "./timing.ts";
