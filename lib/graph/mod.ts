export { roleOf } from "./classify.ts";
export type { Content } from "./facts.ts";
export { type GraphOptions, LiveGraph } from "./live_graph.ts";
export { RuleCheck } from "./rule_check.ts";
export type { Overlay } from "./scanner.ts";
export type { Snapshot } from "./snapshot.ts";
