import { ROOT } from "./paths.ts";

/** What Claude is asked for each of the architecture notes. */
export function noteRequest(subject: string): string {
  return subject === ROOT
    ? "Write the overview for this repo's architecture notes as a panel: what the project does, its main parts and " +
      "how they rest on each other (with a diagram), and where a newcomer should start reading."
    : "Write this part's architecture note as a panel: what it is for, its few key modules, how it is used by the " +
      "rest, and anything that would surprise a newcomer. Build on the existing notes rather than repeating them.";
}
