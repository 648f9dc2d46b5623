export { mainParts, outlineScene } from "./main_parts.ts";
export { viewShowing } from "./reveal.ts";
export { buildScene } from "./scene.ts";
