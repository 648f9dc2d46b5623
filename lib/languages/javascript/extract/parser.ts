// All that needs TypeScript's parser. It is loaded as one bundle.
export { cruiseHeads } from "./cruise.ts";
export { namesOf } from "./free_names.ts";
