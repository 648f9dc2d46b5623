export { checkCitations } from "./check_citation.ts";
export { currentSubject, followSubject } from "./follow.ts";
export { holdsUncitedLines } from "./format.ts";
export { type CheckedPanels, duplicatesIn, Panels } from "./panels.ts";
export { editContent, editPanel } from "./mend.ts";
export { remember } from "./remember.ts";
export { PANELS_FOLDER } from "../protocol/citations.ts";
export { PanelWriter, Refusal, type Written } from "./writer.ts";
