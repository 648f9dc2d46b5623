import type { Question, SessionState } from "./conversation.ts";

export function isOpen({ state }: Question): boolean {
  return state !== "answered" && state !== "withdrawn";
}

/** An open question that no live Claude has been given, so it waits for the user to offer it to one. */
export function isStranded(question: Question, { id, attached, peers }: SessionState): boolean {
  return isOpen(question) && !(question.session === id ? attached : peers.includes(question.session));
}
