import { importCaveats } from "../../../protocol/caveats.ts";
import type { Callees, CodeSymbol } from "../../../protocol/symbols.ts";
import { clip } from "../../../text/words.ts";
import { LONGEST_NAME } from "../../sites.ts";
import type { TermId } from "../syntax/file.ts";
import type { Declared, Source } from "../types/program.ts";
import { type GoCode, type Mention, typesMadeBy } from "./code.ts";

const FUNCTIONS = new Set(["function", "method", "requirement"]);
const WORD = /^[\p{L}\p{N}_]*/u;
const QUALIFIERS = /(?:[\p{L}\p{N}_]+\.)*$/u;

/** The callee as it is written, such as `s.db.Query`, or `….Query` after a call or an index. */
function spellingOf({ name: own, position }: Mention, text: string): string {
  const name = own ?? WORD.exec(text.slice(position, position + LONGEST_NAME))?.[0];
  const before = text.slice(Math.max(0, position - LONGEST_NAME), position);
  const qualifiers = QUALIFIERS.exec(before)?.[0] ?? "";
  const isCut = /\.\s*$/.test(before.slice(0, before.length - qualifiers.length));
  return clip(`${isCut ? "…." : ""}${qualifiers}${name || "…"}`, LONGEST_NAME);
}

/** A function literal that a variable holds is written inside the symbol, where its own calls are found. */
function holdsLiteral({ terms }: Source, callee: TermId): boolean {
  const term = terms[callee];
  return term[0] === "local" && terms[term[1]][0] === "literal";
}

/** The uses inside a symbol. One with no name stands for some lines of its file. */
function mentionsInside(symbol: CodeSymbol, code: GoCode): Mention[] {
  if (symbol.name) {
    const { file, start, end } = code.declarationOf(symbol);
    return code.mentionsIn(file, ([, position]) => position >= start && position < end);
  }
  const file = code.program.files.get(symbol.file);
  return file ? code.mentionsIn(file, ([, , line]) => line >= symbol.line && line <= symbol.endLine) : [];
}

/** What a symbol calls and constructs, with the functions inside it. */
export async function calleesOf(symbol: CodeSymbol, code: GoCode): Promise<Callees> {
  const [lines, module] = [await code.linesOf(symbol.file), code.workspace.index.module(symbol.file)];
  const caveats = importCaveats(module ? [module] : []);
  const callees: Callees = { symbol, sites: [], indirect: [], outside: [], unresolved: [], caveats };
  const symbolsOf = (all: Declared[]): CodeSymbol[] => all.flatMap((declared) => code.symbolOf(declared) ?? []);
  for (const mention of mentionsInside(symbol, code)) {
    const { file, name, position, around: term, meaning } = mention;
    const isCall = term[0] === "call";
    const { mode, declared, type } = isCall ? code.checker.meaning(file, term[1]) : meaning;
    if (mode === "builtin" || (isCall && (mode === "type" || holdsLiteral(file, term[1])))) continue;
    const kind = isCall ? "call" : term[0] === "value" ? "new" : "reference";
    if (kind === "reference" && !FUNCTIONS.has(declared[0]?.kind)) continue;
    const isImplied = kind === "new" && !name && declared.length === 0;
    const site = code.site(file, lines, position, kind);
    const targets = symbolsOf(isImplied ? typesMadeBy(meaning) : declared);
    // The interfaces of the standard library have so many implementations that these would lead everywhere.
    const through = declared[0]?.file.isOutside ? undefined : code.dispatch.interfaceOf(meaning);
    const implementations = through
      ? symbolsOf(code.dispatch.implementationsOf(through, meaning.declared[0].name))
      : [];
    for (const target of targets) callees[kind === "reference" ? "indirect" : "sites"].push({ ...site, target });
    for (const target of implementations) callees.indirect.push({ ...site, target });
    const isOutside = type.kind === "outside" || declared[0]?.file.isOutside;
    // The method of an interface with no name is no symbol, so its implementations stand for the call.
    if (targets.length + implementations.length > 0 || kind === "reference") continue;
    if (kind === "new" && (isImplied || !isOutside)) continue;
    callees[isOutside ? "outside" : "unresolved"].push({ ...site, name: spellingOf(mention, lines.text) });
  }
  return callees;
}
