export { ChangeReview } from "./review.ts";
