export { MERGE_BASE } from "./bases.ts";
export { ChangeReview } from "./review.ts";
