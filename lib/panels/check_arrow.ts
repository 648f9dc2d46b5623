import { isWithin } from "../protocol/paths.ts";
import { formatSubject } from "../protocol/subject.ts";
import { firstOf, messageOf } from "../text/words.ts";
import type { Arrow, ArrowState } from "../protocol/panel.ts";
import type { Site } from "../protocol/symbols.ts";
import type { Symbols } from "../symbols/mod.ts";
import { candidatesFor, type Memory, placeOf } from "./check_citation.ts";
import type { CodeView } from "./code_view.ts";

type End = ReturnType<typeof placeOf>;

function importFault(code: CodeView, from: End, to: End): string | undefined {
  const missing = [from, to].find(({ path }) => !code.index.has(path));
  if (missing) return code.index.explainMissing(missing.path);
  const joins = (a: End, b: End): boolean =>
    code.index.imports(a.path).some((edge) => isWithin(edge.to, b.path)) ||
    code.index.importers(b.path).some((edge) => isWithin(edge.from, a.path));
  if (joins(from, to)) return undefined;
  return joins(to, from) ? "the import runs the other way" : "there is no such import";
}

async function callFault(code: CodeView, symbols: Symbols, from: End, to: End): Promise<string | undefined> {
  const calls = (await symbols.callers(formatSubject(to))).sites.filter(({ kind }) => kind !== "reference");
  const caller = from.kind === "path" && code.index.has(from.path)
    ? undefined
    : await symbols.find(formatSubject(from));
  const isCaller = ({ file, line }: Site): boolean =>
    caller ? file === caller.file && line >= caller.line && line <= caller.endLine : isWithin(file, from.path);
  if (calls.some(isCaller)) return undefined;
  const real = [...new Set(calls.map(({ file, enclosing }) => enclosing ? `${file}#${enclosing}` : file))];
  return `the compiler finds no such call; its callers are ${firstOf(real, 5).join(", ") || "none"}`;
}

/** Checks an `imports` arrow against the graph and a `calls` arrow against the compiler. */
export async function checkArrow(
  code: CodeView,
  symbols: Symbols | undefined,
  arrow: Arrow,
  memory: Memory,
): Promise<ArrowState> {
  if (arrow.kind === "other") return { status: "unchecked" };
  if (arrow.kind === "calls" && !symbols) return { status: "checking" };
  const [from, to] = await Promise.all([arrow.from, arrow.to].map(async (name) => {
    const place = placeOf(code, name);
    const [path = place.path] = await candidatesFor(code, place.path, memory);
    return { ...place, path };
  }));
  const problem = arrow.kind === "calls" && symbols
    ? await callFault(code, symbols, from, to).catch(messageOf)
    : importFault(code, from, to);
  // A call can also be led elsewhere by the barrel that the caller takes it from.
  const paths = [
    from.path,
    to.path,
    ...arrow.kind === "calls" ? code.index.imports(from.path).map((edge) => edge.to) : [],
  ];
  return problem ? { status: "broken", problem } : { status: "holds", paths: [...new Set(paths)] };
}
