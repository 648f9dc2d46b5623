export { Symbols } from "./symbols.ts";
export type { Offered } from "./offered.ts";
export type { Revision } from "./revision.ts";
