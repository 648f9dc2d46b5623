export { Symbols } from "./symbols.ts";
export type { Offered } from "./offered.ts";
export type { Revision } from "./revision.ts";
export type { CheckedFiles } from "./errors.ts";
export type { Edit } from "./suspects.ts";
export type { Dead } from "./unused/since.ts";
