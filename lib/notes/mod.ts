export { noteRequest } from "./plan.ts";
export { NotesWriting } from "./writing.ts";
