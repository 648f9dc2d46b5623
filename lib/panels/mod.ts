export { checkCitations } from "./check_citation.ts";
export type { CodeView } from "./code_view.ts";
export { PanelEditor } from "./editor.ts";
export { currentSubject, followSubject } from "./follow.ts";
export { holdsUncitedLines } from "./format.ts";
export { duplicatesIn, Panels } from "./panels.ts";
export { editContent, editPanel } from "./mend.ts";
export { remember } from "./remember.ts";
export { PanelWriter, Refusal } from "./writer.ts";
