import * as ast from "tsnative/ast";
import { type Type, TypeFlags } from "tsnative/async";
import type { Located } from "../compiler/compilation.ts";
import { accessAround, hasModifier, isName, type Name, nameNodeOf, nodesAt, withShells } from "../syntax/nodes.ts";
import { useOf } from "../syntax/uses.ts";
import { inBatches } from "../../../async/batches.ts";
import { type Family, ownerOf } from "./family.ts";
import { DIRECT, UNSURE } from "./findings.ts";
import { keysOf, overlap } from "./meanings.ts";
import { isFileLocal } from "./scope.ts";
import type { ValueFlow } from "./value_flow.ts";
import type { Mention, Mentions } from "./mentions.ts";

/** The `]` of a call such as `handlers[name](…)`. */
const COMPUTED_CALL = /\](?<!["'\d\[]\])(?=!?(\?\.)?\(|\.(call|apply)\()/g;

const NOT_A_NAME = TypeFlags.NumberLike | TypeFlags.ESSymbolLike | TypeFlags.Nullable;

/** For each list of a word's mentions, its members by each declaration that they implement or override. */
const heirsAmong = new WeakMap<Mention[], Promise<Map<string, Mention[]>>>();

async function groupBySupers(mentions: Mention[], family: Family): Promise<Map<string, Mention[]>> {
  const members = mentions.filter(({ node }) => nameNodeOf(node.parent) === node && ownerOf(node.parent));
  const supers = await Promise.all(members.map(({ node }) => family.supersOf(node.parent)));
  const heirs = new Map<string, Mention[]>();
  members.forEach((member, at) => supers[at].flatMap(keysOf).forEach((key) => heirs.getOrInsert(key, []).push(member)));
  return heirs;
}

/** The names of the members that implement or override the one with this name. */
export async function implementationsOf(name: Name, mentions: Mentions, family: Family): Promise<Mention[]> {
  const [{ keys }, all] = await Promise.all([mentions.meanings.declared(name), mentions.of(name.text)]);
  const heirs = await heirsAmong.getOrInsertComputed(all, () => groupBySupers(all, family));
  return [...new Set(keys.flatMap((key) => heirs.get(key) ?? []))].filter(({ node }) => node !== name);
}

/** A member without a body stands for those that implement it. */
export async function addImplementations(flow: ValueFlow, name: Name): Promise<void> {
  const { parent: member, text: word } = name;
  const isSignature = ast.isMethodSignatureDeclaration(member) || ast.isPropertySignatureDeclaration(member);
  if (!isSignature && !(ast.isClassElement(member) && hasModifier(member, "Abstract"))) return;
  await Promise.all((await implementationsOf(name, flow.mentions, flow.family)).map(async ({ parsed, node }) => {
    flow.findings.add({ parsed, node }, "reference", DIRECT);
    const { keys } = await flow.meanings.declared(node);
    await flow.hold({ word, keys, access: { ...DIRECT, via: parsed.label(node.parent) } });
  }));
}

/** A call through an interface may reach a member whose owner fits that interface without naming it. */
export async function addLookalikes(flow: ValueFlow, word: string): Promise<void> {
  const members = [...flow.members.keys()].filter((member) => nameNodeOf(member)?.text === word);
  const held = new Set(flow.holders.flatMap(({ keys }) => keys));
  const others = members.length > 0
    ? (await flow.mentions.of(word)).filter(({ meaning }) => !meaning.keys.some((key) => held.has(key)))
    : [];
  await Promise.all(others.map(async (mention) => {
    const fits = await Promise.all(members.map((member) => flow.family.fitsByShape(member, mention)));
    const [home] = fits.includes(true) ? await flow.compilation.locate(mention.meaning.symbol?.declarations ?? []) : [];
    if (home) await flow.visit(mention, { ...UNSURE, via: home.parsed.label(home.node) });
  }));
}

async function mayBe(word: string, key: Type): Promise<boolean> {
  const alternatives = key.isUnionType() ? await key.getTypes() : [key];
  return alternatives.some((one) => one.isStringLiteralType() ? one.value === word : !(one.flags & NOT_A_NAME));
}

/** Whatever is taken from a table by a computed key, as in `const handler = handlers[name]`, may be any of its entries. */
async function addTableLookups(flow: ValueFlow, { parsed, node: entry }: Located): Promise<void> {
  const use = ast.isObjectLiteralExpression(entry.parent) ? useOf(entry.parent) : undefined;
  if (use?.is !== "stored" || !isName(use.name)) return;
  const { keys } = await flow.meanings.declared(use.name);
  const mentions = await flow.mentions.of(
    use.name.text,
    isFileLocal(use.name) && !parsed.declaredBy(use.by)?.exported ? [parsed.file] : undefined,
  );
  await Promise.all(
    mentions.filter(({ meaning }) => overlap(meaning.keys, keys)).map(async ({ parsed, node: table }) => {
      const owner = withShells(accessAround(table) ?? table);
      const { parent: node } = owner;
      if (!ast.isElementAccessExpression(node) || node.expression !== owner || nameNodeOf(node)) return;
      const key = await flow.meanings.typeAt(node.argumentExpression);
      if (await mayBe(nameNodeOf(entry)?.text ?? "", key)) await flow.value({ parsed, node }, UNSURE);
    }),
  );
}

/** `object[key]()` may call any member of the object. */
async function addMemberLookups(flow: ValueFlow, file: string, positions: number[]): Promise<void> {
  const { compilation, meanings, members, findings } = flow;
  const parsed = await compilation.parsed(file);
  const ends = new Set(positions);
  const accesses = nodesAt(parsed.source, positions).filter(ast.isElementAccessExpression).filter(({ end }) =>
    ends.has(end - 1)
  );
  const words = new Set([...members.keys()].map((member) => nameNodeOf(member)?.text));
  const held = flow.holders.filter(({ word, access }) => words.has(word) && access.sure && access.depth === 0);
  await Promise.all(accesses.map(async (node) => {
    const [receiver, key] = await meanings.checker.getTypeAtLocation([node.expression, node.argumentExpression]);
    for (const { word, keys } of held) {
      const isHeld = await mayBe(word, key) &&
        overlap((await meanings.membersOf(receiver, word)).flatMap(keysOf), keys);
      if (isHeld) findings.add({ parsed, node }, "call", UNSURE);
    }
  }));
}

/** Adds, as unresolved, the calls that pick a member by a name that is only known when the code runs. */
export async function addComputedCalls(flow: ValueFlow): Promise<void> {
  const { compilation, members } = flow;
  if (members.size === 0) return;
  // Vendored code is full of such calls and slow to check, and a file knows no type that its imports do not lead to.
  const dependents = compilation.workspace.index.dependentsOf([...members.values()].map(({ file }) => file));
  const calls = [...compilation.matches(COMPUTED_CALL)].filter(([file]) => dependents.has(file));
  await Promise.all([
    inBatches(calls, ([file, positions]) => addMemberLookups(flow, file, positions)),
    ...[...members].map(([node, parsed]) => addTableLookups(flow, { parsed, node })),
  ]);
}
