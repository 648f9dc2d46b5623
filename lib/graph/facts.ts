import { hashOf, isData, MAX_FILE_BYTES, Unreadable } from "../repo/mod.ts";
import { isBinaryName } from "./classify.ts";
import type { Code, ImportReader } from "../languages/language.ts";
import { languageOf } from "../languages/mod.ts";
import { isMinified } from "../text/lines.ts";

/** What a file's content says, whatever else is in the repo. */
export interface Facts {
  /** A hash of the text, or the file's stamp if it has none. */
  version: string;
  bytes: number;
  lines: number;
  /** A hash of what is parsed of it, under which its syntax is kept. */
  codeKey?: string;
  barrel?: true;
  serves?: true;
  generated?: true;
  /** Set for data, which is not read. */
  isData?: true;
  /** Why a file that a language owns could not be read. */
  unreadable?: string;
}

const GENERATED_MARK =
  /^\s*(\/\/|\/?\*|#|<!--).*(@generated\b|\bDO NOT EDIT\b|\b[Tt]his (file|code|class) (is|was|has been) (auto(matically)?[- ]?)?generated)/m;

function countLines(text: string): number {
  let lines = text === "" || text.endsWith("\n") ? 0 : 1;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) lines++;
  return lines;
}

/** A file of some state of the repo. `read` may throw `Unreadable`. */
export interface Content {
  bytes: number;
  stamp: string;
  read(): string;
  /** What its project needs of it besides imports. */
  detail?: string;
  /** Set where it is known to be data, whatever its name. */
  isData?: true;
}

/** Reads a file for its facts, and for the code that is still to be parsed. */
export function examine(
  path: string,
  content: Content,
  reader?: ImportReader,
): { facts: Facts; code?: Code } {
  const { bytes, stamp, read, detail } = content;
  const unread: Facts = { version: stamp, bytes, lines: 0 };
  if (isBinaryName(path)) return { facts: unread };
  if (content.isData || (!reader && isData(path, bytes))) return { facts: { ...unread, isData: true } };
  let text: string;
  try {
    text = read();
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    if (!languageOf(path)) return { facts: unread };
    return { facts: { ...unread, unreadable: error.reason, ...bytes > MAX_FILE_BYTES && { generated: true } } };
  }
  const facts: Facts = { version: hashOf(text), bytes, lines: countLines(text) };
  if (GENERATED_MARK.test(text.slice(0, 600))) facts.generated = true;
  if (!reader) return { facts };
  if (languageOf(path) && isMinified(text.length, facts.lines)) facts.generated = true;
  const { code, barrel, serves } = reader.skim(path, text, detail);
  if (barrel) facts.barrel = true;
  if (serves) facts.serves = true;
  if (code) facts.codeKey = hashOf(`${code.extension} ${code.detail} ${code.text}`);
  return { facts, code };
}
