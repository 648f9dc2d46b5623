export { roleOf } from "./classify.ts";
export { type Embedded, embeddedScript, isComponent } from "../languages/javascript/embedded.ts";
export { CacheFile, hashOf } from "../repo/cache.ts";
export type { Content } from "./facts.ts";
export { type GraphOptions, LiveGraph } from "./live_graph.ts";
export { scanOnce } from "./scan_once.ts";
export type { Overlay } from "./scanner.ts";
export type { Resolutions, Snapshot } from "./snapshot.ts";
export { RuleCheck } from "./rule_check.ts";
