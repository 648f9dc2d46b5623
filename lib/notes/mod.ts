export { RepoDocs } from "./docs.ts";
export { NotesWriting } from "./writing.ts";
