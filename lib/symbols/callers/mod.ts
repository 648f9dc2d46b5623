import * as ast from "tsnative/ast";
import type { Callers, CodeSymbol, Site } from "../../protocol/symbols.ts";
import type { Compilation, Located } from "../compiler/compilation.ts";
import { type Declared, declaredName, valueOf } from "../syntax/declarations.ts";
import { DEFAULT } from "../syntax/exports.ts";
import { accessAround, hasModifier, isFunctionValue, nameNodeOf } from "../syntax/nodes.ts";
import type { Parsed } from "../syntax/parsed.ts";
import { coreOf } from "../syntax/wrappers.ts";
import { syntaxCaveats, unreadCaveats } from "./caveats.ts";
import { ownerOf } from "./family.ts";
import { byPlace, DIRECT } from "./findings.ts";
import { markupSites } from "./markup.ts";
import { keysOf, Meanings, overlap } from "./meanings.ts";
import { isClassicScript, isFileLocal } from "./scope.ts";
import { labelOf, Trace } from "./trace.ts";

const UNSURE = { ...DIRECT, sure: false };

/** The symbol's syntax in the compiler's tree. */
export async function declarationOf({ file, name }: CodeSymbol, compilation: Compilation): Promise<[Parsed, Declared]> {
  const parsed = await compilation.parsed(file);
  const declared = parsed.declarations.find((one) => one.name === name);
  if (!declared) throw new Error(`Cannot find the symbol "${file}#${name}"`);
  return [parsed, declared];
}

async function isCallable({ kind, nodes: [node] }: Declared, meanings: Meanings): Promise<boolean> {
  if (kind !== "variable" && kind !== "property") return kind === "function" || kind === "method" || kind === "class";
  return await meanings.mayBeCalled(
    await meanings.checker.getTypeAtLocation(declaredName(node) ?? valueOf(node) ?? node),
  );
}

/** `a.js` and `a.d.ts` declare the same things, and an import may lead to either. */
async function twinsOf({ file, name }: CodeSymbol, compilation: Compilation): Promise<Located[]> {
  const twin = /\.d\.[mc]?ts$/.test(file)
    ? file.replace(/\.d\.([mc]?)ts$/, ".$1js")
    : file.replace(/\.([mc]?)jsx?$/, ".d.$1ts");
  if (twin === file || !compilation.scripts.has(twin)) return [];
  const parsed = await compilation.parsed(twin);
  return parsed.declarations.find((one) => one.name === name)?.nodes.map((node) => ({ parsed, node })) ?? [];
}

async function start(trace: Trace, { parsed, node }: Located): Promise<void> {
  if (ast.isConstructorDeclaration(node)) {
    return await trace.declaration({ parsed, node: node.parent }, { ...DIRECT, callsOnly: true });
  }
  const value = valueOf(node);
  const core = value && coreOf(value);
  // The value may have a name of its own, as in `const a = function b() {}`, or no other, as in `export default 1`.
  const isStart = core &&
    (isFunctionValue(core) || ast.isClassExpression(core) || ast.isExportAssignment(node) ||
      ast.isBinaryExpression(node));
  await Promise.all([
    ast.isBinaryExpression(node) || trace.declaration({ parsed, node }, DIRECT),
    isStart &&
    trace.declaration({ parsed, node: isFunctionValue(core) || ast.isClassExpression(core) ? core : value }, DIRECT),
  ]);
}

/** A member without a body stands for those that implement it. */
async function addImplementations(trace: Trace, name: ast.Node, word: string): Promise<void> {
  const { keys } = await trace.meanings.declared(name);
  const members = (await trace.mentions.of(word)).filter(({ node }) =>
    node !== name && nameNodeOf(node.parent) === node && ownerOf(node.parent)
  );
  await Promise.all(members.map(async ({ parsed, node }) => {
    if (!overlap((await trace.family.supersOf(node.parent)).flatMap(keysOf), keys)) return;
    trace.findings.add({ parsed, node }, "reference", DIRECT);
    const { keys: own } = await trace.meanings.declared(node);
    await trace.hold({ word, keys: own, route: { ...DIRECT, via: labelOf(parsed, node) } });
  }));
}

/** Calls through an interface that the member's owner fits without naming it may reach the member. */
async function addLookalikes(trace: Trace, member: ast.Node, word: string): Promise<void> {
  const held = new Set(trace.holders.flatMap(({ keys }) => keys));
  const others = (await trace.mentions.of(word)).filter(({ meaning }) => !meaning.keys.some((key) => held.has(key)));
  await Promise.all(others.map(async (mention) => {
    if (!await trace.family.fitsByShape(member, mention)) return;
    const [home] = await trace.compilation.locate(mention.meaning.symbol?.declarations ?? []);
    await trace.visit(mention, { ...UNSURE, via: labelOf(home.parsed, nameNodeOf(home.node) ?? home.node) });
  }));
}

/** In classic scripts, a top-level name that no other script declares is what every free use of it means. */
async function addGlobalUses(trace: Trace, name: ast.Node, word: string): Promise<void> {
  const mentions = await trace.mentions.of(word);
  const isGlobal = ({ parsed, node }: Located): boolean =>
    isClassicScript(parsed.source) && parsed.declaredBy(node.parent)?.name === word;
  if (mentions.filter(isGlobal).some(({ parsed }) => parsed.source !== name.getSourceFile())) return;
  const free = mentions.filter(({ node, meaning }) =>
    !meaning.own && !accessAround(node) && !ast.isBindingElement(node.parent)
  );
  await Promise.all(free.map((mention) => trace.visit(mention, DIRECT)));
}

async function memberCaveats(trace: Trace, member: ast.Node): Promise<string[]> {
  const supers = await trace.family.supersOf(member);
  const isForeign = supers.some(({ declarations }) =>
    declarations.every((handle) => !trace.compilation.fileOf(handle))
  );
  if (isForeign) {
    return ["It implements a member of a package or the platform. Calls through that type are not listed."];
  }
  return await trace.family.hasUnknownBase(member) && !hasModifier(member, "Private")
    ? ["Its class builds on a package that is not installed, which may call it."]
    : [];
}

/** Every use of a symbol in the repo. */
export async function callersOf(symbol: CodeSymbol, compilation: Compilation): Promise<Callers> {
  const [parsed, declared] = await declarationOf(symbol, compilation);
  const meanings = new Meanings(compilation.checker);
  const trace = new Trace(compilation, meanings, await isCallable(declared, meanings));
  const own = declared.nodes.map((node) => ({ parsed, node }));
  await Promise.all([...own, ...await twinsOf(symbol, compilation)].map((located) => start(trace, located)));

  const [node] = declared.nodes;
  const name = declaredName(node);
  const isAbstract = ast.isTypeElement(node) && !ast.isClassElement(node) ||
    hasModifier(node, "Abstract") && ast.isClassElement(node);
  if (name && isAbstract) await addImplementations(trace, name, name.text);
  if (name && !declared.container && !declared.local && isClassicScript(parsed.source)) {
    await addGlobalUses(trace, name, name.text);
  }

  const publicWords = trace.holders.filter(({ files, word, route }) =>
    !files && route.sure && route.depth === 0 && (!route.via || word === name?.text)
  );
  const words = new Set([...publicWords.map(({ word }) => word), ...name && !isFileLocal(name) ? [name.text] : []]);
  words.delete(DEFAULT);
  if (trace.isCallable) {
    await Promise.all([...words].map((word) => trace.unresolved(word, UNSURE)));
    for (const member of [...trace.members]) {
      if (name && nameNodeOf(member)?.text === name.text) await addLookalikes(trace, member, name.text);
    }
  }
  const searched = [...new Set([symbol.file, ...[...words].flatMap((word) => compilation.filesWith(word))])];
  const withRole = (site: Site): Site =>
    compilation.workspace.index.module(site.file)?.role === "test" ? { ...site, inTest: true } : site;
  return {
    symbol,
    sites: trace.findings.sites(true).map(withRole),
    unresolved: [...trace.findings.sites(false), ...await markupSites(trace)].sort(byPlace).map(withRole),
    caveats: [
      ...declared.kind === "method" ? await memberCaveats(trace, node) : [],
      ...await syntaxCaveats(searched, compilation),
      ...unreadCaveats(compilation),
    ],
  };
}
