export { type CheckedPanels, Panels } from "./panels.ts";
export { PANELS_FOLDER } from "./store.ts";
export { PanelWriter, type Written } from "./writer.ts";
