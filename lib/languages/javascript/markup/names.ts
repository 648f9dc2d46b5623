import { wordPositions } from "../../../text/lines.ts";

export function isIdentifier(text: string): boolean {
  return /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(text);
}

export function hasWord(text: string, word: string): boolean {
  return wordPositions(text, word).length > 0;
}
