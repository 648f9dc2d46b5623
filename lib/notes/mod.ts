export { NotesWriting } from "./writing.ts";
