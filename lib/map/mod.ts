export { mainParts, outlineScene } from "./main_parts.ts";
export { viewShowing, viewWithBoxes } from "./reveal.ts";
export { buildScene, withSystem } from "./scene.ts";
