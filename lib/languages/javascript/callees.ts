import * as ast from "tsnative/ast";
import type { NodeHandle } from "tsnative/async";
import type { Callees, CodeSymbol } from "../../protocol/symbols.ts";
import { LONGEST_NAME } from "../sites.ts";
import { syntaxCaveats } from "./callers/caveats.ts";
import { implementationsOf } from "./callers/dispatch.ts";
import { Family } from "./callers/family.ts";
import type { Meanings } from "./callers/meanings.ts";
import { Mentions } from "./callers/mentions.ts";
import { isFromOutside } from "./callers/origins.ts";
import type { Compilation, Located } from "./compiler/compilation.ts";
import { declaredName, valueOf } from "./syntax/recognise.ts";
import { accessAround, isFunctionValue, isModuleLoad, nameNodeOf, walk } from "./syntax/nodes.ts";
import type { Parsed } from "./syntax/parsed.ts";
import { type Invocation, invocationOf, sourcesOf } from "./syntax/uses.ts";
import { coreOf } from "./syntax/wrappers.ts";

type Destination = CodeSymbol | "outside" | "unresolved";

/** How many variables and properties are followed from a call to the function that they hold. */
const MOST_STEPS = 8;

/** The expressions that a callee may come to: both sides of `(a ?? b)()`. */
function endsOf(callee: ast.Node): ast.Node[] {
  const sources = sourcesOf(callee);
  return sources.length > 0 ? sources.flatMap(endsOf) : [callee];
}

/** `<div>` renders no symbol. */
function isTag(callee: ast.Node): boolean {
  return ast.isJsxNamespacedName(callee) || (ast.isIdentifier(callee) && /^[a-z]|-/.test(callee.text));
}

/** The names whose values are handed on: as an argument, an attribute or a property of an object. */
function passedNames(node: ast.Node, parsed: Parsed): ast.Node[] {
  if (ast.isShorthandPropertyAssignment(node)) return [node.name];
  const values = ast.isCallExpression(node) || ast.isNewExpression(node)
    ? [...node.arguments ?? []].filter((argument) => argument !== invocationOf(node)?.callee)
    // The code for markup has each attribute's value in an array.
    : ast.isArrayLiteralExpression(node) && parsed.isGlue(node)
    ? [...node.elements]
    : ast.isPropertyAssignment(node)
    ? [node.initializer]
    : ast.isJsxExpression(node) && node.expression
    ? [node.expression]
    : [];
  return values.flatMap(endsOf).filter((value) => ast.isIdentifier(value) || ast.isPropertyAccessExpression(value));
}

async function callsIn(nodes: ast.Node[], meanings: Meanings): Promise<Invocation[]> {
  const invocations = nodes.filter((node) => !isModuleLoad(node)).flatMap((node) => invocationOf(node) ?? []);
  const calls = await Promise.all(invocations.map(async ({ kind, callee, through }) => {
    const ends = endsOf(through && !await meanings.isFunctionMethod(through) ? through : callee);
    return ends.filter((end) => !isFunctionValue(end) && !(kind === "jsx" && isTag(end))).map((callee) => ({
      kind,
      callee,
    }));
  }));
  return calls.flat().sort((a, b) => a.callee.end - b.callee.end);
}

/** Finds what a callee stands for, through the variables and properties that hold it. */
class Destinations {
  constructor(private compilation: Compilation, private meanings: Meanings) {}

  async destinationOf({ parsed, node }: Located, steps = 0): Promise<Destination> {
    const name = nameNodeOf(node) ?? node;
    const { symbol } = await this.meanings.read(name);
    if (!symbol && await isFromOutside({ parsed, node: name }, this.compilation, this.meanings)) return "outside";
    const homes = await this.compilation.locate(symbol?.declarations ?? []);
    if (symbol && homes.length === 0) return "outside";
    const named = homes.map((home) => this.#symbolAt(home)).find((found) => found !== undefined);
    if (named?.kind === "function" || named?.kind === "method" || named?.kind === "class") return named;
    const held = homes[0] && steps < MOST_STEPS ? heldBy(homes[0].node) : undefined;
    const behind = held ? await this.destinationOf({ parsed: homes[0].parsed, node: held }, steps + 1) : "unresolved";
    return typeof behind === "object" ? behind : await this.#bySignature(node) ?? named ?? behind;
  }

  /** The function that a name means as it stands, if it is one of the repo's. */
  async functionNamed(node: ast.Node): Promise<CodeSymbol[]> {
    const { symbol } = await this.meanings.read(nameNodeOf(node) ?? node);
    const named = (await this.compilation.locate(symbol?.declarations.slice(0, 1) ?? [])).flatMap((home) =>
      this.#symbolAt(home) ?? []
    );
    return named.filter(({ kind }) => kind === "function" || kind === "method");
  }

  /** The members that a call of a method or a typed property may run in its place. */
  async implementationsBehind(callee: ast.Node, target: CodeSymbol): Promise<CodeSymbol[]> {
    const receiver = accessAround(nameNodeOf(callee) ?? callee)?.expression;
    if (!receiver || receiver.kind === ast.SyntaxKind.SuperKeyword || !["method", "property"].includes(target.kind)) {
      return [];
    }
    const name = declaredName((await this.compilation.declarationOf(target))[1].nodes[0]);
    const [mentions, family] = [Mentions.in(this.compilation), new Family(this.compilation, this.meanings)];
    const members = name ? await implementationsOf(name, mentions, family) : [];
    const reachable = await Promise.all(
      members.map(async ({ node }) =>
        await (await family.dispatchTest(node.parent))({ node: nameNodeOf(callee) ?? node })
      ),
    );
    const found = await Promise.all(
      members.filter((_, at) => reachable[at]).map(async ({ parsed, node }) => {
        const held = heldBy(node.parent);
        return held ? await this.functionNamed(held) : this.#symbolAt({ parsed, node: node.parent }) ?? [];
      }),
    );
    return found.flat();
  }

  #symbolAt({ parsed, node }: Located): CodeSymbol | undefined {
    const declared = parsed.declaredBy(ast.isConstructorDeclaration(node) ? node.parent : node) ??
      (isFunctionValue(node)
        ? parsed.declarations.find(({ nodes }) => coreOf(valueOf(nodes[0]) ?? nodes[0]) === node)
        : undefined);
    return declared && parsed.symbol(declared);
  }

  /** The type of `const run = makeRunner()` still knows which function it came from. */
  async #bySignature(callee: ast.Node): Promise<CodeSymbol | undefined> {
    const types = await this.meanings.alternativesOf(await this.meanings.typeAt(callee));
    const signatures = (await Promise.all(types.map((type) => type.getCallSignatures()))).flat();
    const handles = signatures.flatMap(({ declaration }): NodeHandle[] => declaration ? [declaration] : []);
    const [home] = types.length === 1 ? await this.compilation.locate(handles) : [];
    return home && this.#symbolAt(home);
  }
}

/** The name whose value a constant or a property is given. */
function heldBy(declaration: ast.Node): ast.Node | undefined {
  if (ast.isShorthandPropertyAssignment(declaration)) return declaration.name;
  if (ast.isBindingElement(declaration)) return declaration.propertyName ?? declaration.name;
  const value = ast.isParameterDeclaration(declaration) ? undefined : valueOf(declaration);
  return value && nameNodeOf(coreOf(value));
}

/** What a symbol calls, constructs and renders, with the functions inside it. */
export async function calleesOf(symbol: CodeSymbol, compilation: Compilation): Promise<Callees> {
  const parsed = await compilation.parsed(symbol.file);
  const roots = symbol.name === ""
    ? parsed.source.statements.filter(({ pos, end }) =>
      parsed.lines.numberAt(pos) <= symbol.endLine && parsed.lines.numberAt(end) >= symbol.line
    )
    : (await compilation.declarationOf(symbol))[1].nodes;
  const nodes = [...new Set(roots.flatMap((root) => [...walk(root)]))];
  const { meanings } = Mentions.in(compilation);
  const [finder, calls] = [new Destinations(compilation, meanings), await callsIn(nodes, meanings)];
  const destinations = await Promise.all(calls.map(({ callee }) => finder.destinationOf({ parsed, node: callee })));
  const callees: Callees = {
    symbol,
    sites: [],
    indirect: [],
    outside: [],
    unresolved: [],
    caveats: await syntaxCaveats([symbol.file], compilation),
  };
  const { markupFailure } = compilation.scripts.get(symbol.file) ?? {};
  if (markupFailure) callees.caveats.push(`The template of ${symbol.file} is not read, as ${markupFailure}.`);
  calls.forEach(({ kind, callee }, at) => {
    const [destination, name] = [destinations[at], nameNodeOf(callee)];
    const site = parsed.site(name ?? callee, kind);
    const spelled = parsed.quote(callee, LONGEST_NAME);
    if (typeof destination === "object") callees.sites.push({ ...site, target: destination });
    else callees[destination].push({ ...site, name: name && /[(…]/.test(spelled) ? `….${name.text}` : spelled });
  });
  const indirect = await Promise.all([
    ...calls.map(async ({ kind, callee }, at) => {
      const destination = destinations[at];
      const targets = typeof destination === "object" ? await finder.implementationsBehind(callee, destination) : [];
      return targets.map((target) => ({ ...parsed.site(nameNodeOf(callee) ?? callee, kind), target }));
    }),
    ...nodes.flatMap((node) => passedNames(node, parsed)).map(async (node) =>
      (await finder.functionNamed(node)).map((target) => ({ ...parsed.site(node, "reference"), target }))
    ),
  ]);
  return { ...callees, indirect: indirect.flat() };
}
