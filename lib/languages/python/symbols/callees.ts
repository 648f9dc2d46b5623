import type { Callees, CodeSymbol } from "../../../protocol/symbols.ts";
import { clip } from "../../../text/words.ts";
import { LONGEST_NAME } from "../../sites.ts";
import type { Binding, Node, PythonFile } from "../syntax/file.ts";
import { dottedName, expressionOf, lastName } from "../syntax/nodes.ts";
import { scopeBehind } from "../types/receivers.ts";
import { isBinding } from "../types/names.ts";
import type { Program } from "../types/program.ts";
import { concrete } from "../types/generics.ts";
import { bindingsOf, isCalled, siteAt, syntaxCaveats } from "./sites.ts";

function nodesIn(roots: Node[]): Node[] {
  const nodes = [...new Set(roots)];
  for (const node of nodes) for (const inner of node.children) nodes.push(inner);
  return nodes;
}

/** The statements of a symbol. One with no name stands for the top-level code on its lines. */
function statementsOf(symbol: CodeSymbol, program: Program): [PythonFile, Node[]] {
  const top = symbol.name ? undefined : program.file(symbol.file);
  if (top) {
    const isOnLines = ({ start, end }: Node): boolean =>
      top.lines.numberAt(start) <= symbol.endLine && top.lines.numberAt(end - 1) >= symbol.line;
    return [top, top.scope.node.children.filter(isOnLines)];
  }
  const [file, bindings] = bindingsOf(symbol, program);
  return [file, bindings.map(({ statement }) => statement)];
}

function isDefinition({ kind }: Binding): boolean {
  return kind === "function" || kind === "class";
}

/** The functions and classes that calling an expression runs, and whether it may run outside or unknown code. */
function destinationsOf(callee: Node, program: Program): { targets: Binding[]; rest?: "outside" | "unresolved" } {
  const name = callee.type === "subscript" ? undefined : lastName(callee);
  const named = name ? program.meaningsOf(name).filter(isBinding) : [];
  const values = concrete(program.typeOf(callee));
  const held = values.flatMap((value) => {
    if (value.kind === "instance") return program.members.declared(value.of, "__call__")?.bindings ?? [];
    return scopeBehind(value)?.binding ?? [];
  });
  const direct = named.filter((one) => isDefinition(one) && one.symbol?.kind !== "property");
  const all = direct.length > 0 ? direct : held;
  const targets = all.filter(({ scope, symbol }) => symbol && scope.file !== program.stubs);
  if (targets.length > 0) return { targets };
  if (all.length > 0 || (values.length > 0 && values.every(({ kind }) => kind === "outside"))) {
    return { targets, rest: "outside" };
  }
  // A lambda's own calls are found where it is written.
  const lambdas = values.length > 0 && values.every(({ kind }) => kind === "function");
  return lambdas ? { targets: named.filter(({ symbol }) => symbol) } : { targets, rest: "unresolved" };
}

/** What may run though no call names it: overrides, constructors, properties and functions that are passed on. */
function indirectIn(nodes: Node[], file: PythonFile, program: Program): Callees["sites"] {
  const indirect: Callees["sites"] = [];
  for (const name of nodes.filter((node) => node.name && node.flow)) {
    const expression = expressionOf(name);
    const kind = isCalled(expression) ? "call" : "reference";
    const members = expression === name ? [] : program.members.of(program.typeOf(expression.children[0]), name.name);
    const named = program.meaningsOf(name).filter(isBinding).filter(({ scope }) => scope.file !== program.stubs);
    const functions = named.filter((one) => one.kind === "function");
    const overrides = functions.length > 0
      ? members.flatMap((member) => program.dispatch.alternativesTo(member, name.name))
      : [];
    // To construct a class is to run the constructor that it has or inherits.
    const constructors = named.flatMap((one) =>
      one.kind === "class" && kind === "call" ? program.members.declared(one.body, "__init__")?.bindings ?? [] : []
    );
    for (const { symbol: target, scope } of new Set([...kind === "call" ? constructors : functions, ...overrides])) {
      if (target && scope.file !== program.stubs) indirect.push({ ...siteAt(file, name, kind), target });
    }
  }
  return indirect;
}

/** What a symbol calls and constructs, with the functions inside it. */
export function calleesOf(symbol: CodeSymbol, program: Program): Callees {
  const [file, statements] = statementsOf(symbol, program);
  const nodes = nodesIn(statements).sort((a, b) => a.end - b.end);
  const [indirect, caveats] = [indirectIn(nodes, file, program), syntaxCaveats(file.errorLine ? [file.path] : [])];
  const callees: Callees = { symbol, sites: [], indirect, outside: [], unresolved: [], caveats };
  for (const callee of nodes.filter(isCalled)) {
    const name = lastName(callee);
    const { targets, rest } = destinationsOf(callee, program);
    for (const { symbol: target, kind } of new Set(targets)) {
      if (target) callees.sites.push({ ...siteAt(file, name ?? callee, kind === "class" ? "new" : "call"), target });
    }
    const written = name && callee.type === "attribute" ? `….${name.name}` : file.text.slice(callee.start, callee.end);
    const spelled = clip(dottedName(callee) ?? written.replace(/\s+/g, " "), LONGEST_NAME);
    if (rest) callees[rest].push({ ...siteAt(file, name ?? callee, "call"), name: spelled });
  }
  return callees;
}
