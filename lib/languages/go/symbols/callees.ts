import { importCaveats } from "../../../protocol/caveats.ts";
import type { Callees, CodeSymbol } from "../../../protocol/symbols.ts";
import { clip } from "../../../text/words.ts";
import { nameIn } from "../syntax/file.ts";
import type { GoCode, Mention } from "./code.ts";

const LONGEST_NAME = 60;
const WORD = /^[\p{L}\p{N}_]*/u;
const QUALIFIERS = /(?:[\p{L}\p{N}_]+\.)*$/u;

/** The callee as it is written, such as `s.db.Query`, or `….Query` after a call or an index. */
function spellingOf({ file, use: [term, position] }: Mention, text: string): string {
  const name = nameIn(file.syntax.terms[term]) ?? WORD.exec(text.slice(position, position + LONGEST_NAME))?.[0];
  const before = text.slice(Math.max(0, position - LONGEST_NAME), position);
  const qualifiers = QUALIFIERS.exec(before)?.[0] ?? "";
  const isCut = /\.\s*$/.test(before.slice(0, before.length - qualifiers.length));
  return clip(`${isCut ? "…." : ""}${qualifiers}${name || "…"}`, LONGEST_NAME);
}

/** What a symbol calls and constructs, with the functions inside it. */
export async function calleesOf(symbol: CodeSymbol, code: GoCode): Promise<Callees> {
  const { file, start, end } = code.declarationOf(symbol);
  const { text } = await code.linesOf(file.path);
  const module = code.workspace.index.module(file.path);
  const callees: Callees = { symbol, sites: [], outside: [], unresolved: [], caveats: importCaveats(module ? [module] : []) };
  const mentions = code.mentionsIn(file, ([, at, , around]) => around !== undefined && at >= start && at < end);
  for (const mention of mentions) {
    const { use: [, position, , around = 0] } = mention;
    const term = file.syntax.terms[around];
    const isCall = term[0] === "call";
    const { mode, declared, type } = isCall ? code.checker.meaning(file, term[1]) : mention.meaning;
    // A function literal that a variable holds is written inside the symbol, where its own calls are found.
    if (mode === "builtin" || (isCall && (mode === "type" || holdsLiteral(file, term[1])))) continue;
    const site = await code.site(file, position, isCall ? "call" : "new");
    const targets = declared.flatMap((one) => code.symbolOf(one) ?? []);
    const isOutside = type.kind === "outside" || declared[0]?.file.isOutside;
    for (const target of targets) callees.sites.push({ ...site, target });
    if (targets.length > 0 || (!isCall && !isOutside)) continue;
    callees[isOutside ? "outside" : "unresolved"].push({ ...site, name: spellingOf(mention, text) });
  }
  return callees;
}

function holdsLiteral({ syntax: { terms } }: Mention["file"], callee: number): boolean {
  const term = terms[callee];
  return term[0] === "local" && terms[term[1]][0] === "literal";
}
