export { exportHtml } from "./html.ts";
export { exportMarkdown } from "./markdown.ts";
export { collectNotes } from "./snapshot.ts";
