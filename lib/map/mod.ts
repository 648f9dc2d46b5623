export { mainParts, outlineScene } from "./main_parts.ts";
export { viewShowing, viewWithBoxes } from "./reveal.ts";
export { buildScene } from "./scene.ts";
