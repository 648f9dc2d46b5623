// Compares `callers` with TypeScript 6's checker on symbols drawn at random.
// Usage: deno run -A bench/callers_check.ts [--count 30] [--seed 1] REPO...
import { parseArgs } from "node:util";
import ts from "typescript";
import { LiveGraph } from "../lib/graph/mod.ts";
import type { Callers, CodeSymbol, Outline } from "../lib/protocol/symbols.ts";
import { openRepo } from "../lib/repo/mod.ts";
import { Symbols } from "../lib/symbols/mod.ts";
import { drawSymbols } from "./draw_symbols.ts";
import { languageService } from "./typescript6.ts";

/** The name or expression that a node calls. */
function calleeOf(node: ts.CallLikeExpression): ts.Node | undefined {
  if (ts.isBinaryExpression(node) || ts.isJsxOpeningFragment(node)) return undefined;
  let callee: ts.Node = ts.isTaggedTemplateExpression(node)
    ? node.tag
    : ts.isJsxOpeningLikeElement(node)
    ? node.tagName
    : node.expression;
  if (ts.isDecorator(node) && ts.isCallExpression(callee)) return undefined;
  while (ts.isParenthesizedExpression(callee) || ts.isNonNullExpression(callee) || ts.isAsExpression(callee)) {
    callee = callee.expression;
  }
  if (ts.isPropertyAccessExpression(callee) && ["call", "apply"].includes(callee.name.text)) callee = callee.expression;
  return ts.isPropertyAccessExpression(callee)
    ? callee.name
    : ts.isElementAccessExpression(callee)
    ? callee.argumentExpression
    : callee;
}

function placeOf(node: ts.Node, root: string): string {
  const source = node.getSourceFile();
  return `${source.fileName.slice(root.length + 1)}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}

/** `file:line name` of a declaration. A constructor counts as its class. */
function keyOf(declaration: ts.Declaration, root: string): string {
  const node = ts.isConstructorDeclaration(declaration) ? declaration.parent : declaration;
  return `${placeOf(node, root)} ${ts.getNameOfDeclaration(node)?.getText() ?? "default"}`;
}

/** Every call of the repo, under each declaration that its name or its resolved signature leads to. */
function callsByDeclaration(program: ts.Program, root: string): Map<string, Set<string>> {
  const checker = program.getTypeChecker();
  const calls = new Map<string, Set<string>>();
  function visit(node: ts.Node): void {
    ts.forEachChild(node, visit);
    const callee = ts.isCallLikeExpression(node) && calleeOf(node);
    if (!callee || ts.isFunctionLike(callee)) return;
    const symbol = checker.getSymbolAtLocation(callee);
    const target = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
    for (const declaration of [...target?.declarations ?? [], checker.getResolvedSignature(node)?.declaration]) {
      if (!declaration || declaration.pos < 0) continue;
      calls.getOrInsert(keyOf(declaration, root), new Set()).add(placeOf(callee, root));
    }
  }
  for (const file of program.getRootFileNames()) {
    visit(program.getSourceFile(file) ?? ts.createSourceFile(file, "", ts.ScriptTarget.Latest));
  }
  return calls;
}

function expectedFor(
  { file, name, line, endLine }: CodeSymbol,
  calls: Map<string, Set<string>>,
  outline: Outline,
): Set<string> {
  const last = name.replace(/~\d+$/, "").split(".").at(-1);
  const lines = Array.from({ length: endLine - line + 1 }, (_, at) => line + at).filter((at) =>
    at === line || !outline.symbols.some((inner) => inner.line === at)
  );
  return new Set(lines.flatMap((at) => [...calls.get(`${file}:${at} ${last}`) ?? []]));
}

function differences({ sites, unresolved }: Callers, expected: Set<string>): string[] {
  const at = ({ file, line }: { file: string; line: number }): string => `${file}:${line}`;
  const found = new Map(sites.filter(({ kind }) => kind !== "reference").map((site) => [at(site), site]));
  const doubtful = new Set(unresolved.map(at));
  return [
    ...[...expected].filter((place) => !found.has(place)).map((place) =>
      `${doubtful.has(place) ? "unresolved here" : "missing"} ${place}`
    ),
    ...[...found].filter(([place]) => !expected.has(place)).map(([place, { via }]) =>
      `extra ${place}${via ? ` via ${via}` : ""}`
    ),
  ];
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { count: { type: "string", default: "30" }, seed: { type: "string", default: "1" } },
});
for (const folder of positionals) {
  const repo = openRepo(folder);
  using graph = new LiveGraph(repo);
  using symbols = new Symbols(repo, graph);
  const program = (await languageService(repo, graph)).getProgram();
  if (!program) throw new Error(`Cannot compile "${folder}" with TypeScript 6`);
  const calls = callsByDeclaration(program, repo.root);
  const drawn = await drawSymbols(graph, symbols, Number(values.count), values.seed);
  let [agreeing, total] = [0, 0];
  for (const symbol of drawn) {
    const [id, expected] = [
      `${symbol.file}#${symbol.name}`,
      expectedFor(symbol, calls, await symbols.outline(symbol.file)),
    ];
    const faults = differences(await symbols.callers(id), expected);
    total += expected.size;
    if (faults.length === 0) agreeing++;
    else console.log(`${id}\n  ${faults.join("\n  ")}`);
  }
  console.log(`${repo.name}: ${agreeing} of ${drawn.length} symbols agree; TypeScript 6 has ${total} sites for them`);
}
