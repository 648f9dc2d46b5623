import { messageOf } from "../../text/words.ts";
import type { Lowered } from "../evaluator/lowering.ts";
import type { Program } from "../evaluator/tree.ts";
import { loadParser, type Parse } from "../tree_sitter.ts";
import { derivation, type Findings, type HttpReader, type Sources } from "./reader.ts";

/**
 * The reader of a language that tree-sitter parses. No module awaits its parser at the top: Deno panics if such a module
 * is imported twice at once.
 */
export async function loadTreeReader(
  language: Parameters<typeof loadParser>[0],
  lower: (text: string, parse: Parse) => Lowered,
  read: (sources: Sources, program: (file: string) => Program) => Findings,
): Promise<HttpReader> {
  const parse = await loadParser(language);
  const programs = derivation((text): Program => {
    try {
      const { errorLine, ...program } = lower(text, parse);
      return errorLine ? { ...program, failure: `syntax error at line ${errorLine}` } : program;
    } catch (error) {
      return { body: [], stars: [], failure: messageOf(error) };
    }
  });
  return { programs, read: (sources) => read(sources, (file) => sources.derived(programs, file)) };
}
