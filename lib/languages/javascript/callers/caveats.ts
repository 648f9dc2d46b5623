import * as ast from "tsnative/ast";
import { listed } from "../../../text/words.ts";
import type { Compilation } from "../compiler/compilation.ts";
import { type Declared, declaredName } from "../syntax/recognise.ts";
import { childrenOf, hasModifier } from "../syntax/nodes.ts";
import type { ValueFlow } from "./value_flow.ts";

const IMPLICIT = new Set(["then", "toJSON", "toString", "valueOf"]);

/** Says in which of the files the parser had to guess. */
export async function syntaxCaveats(files: string[], compilation: Compilation): Promise<string[]> {
  const trees = await Promise.all(files.map((file) => compilation.parsed(file)));
  const broken = trees.filter(({ hasSyntaxError }) => hasSyntaxError).map(({ file }) => file);
  return broken.length > 0 ? [`A syntax error may hide calls in ${listed(broken)}.`] : [];
}

/** Says when a method may be called without its name standing in the repo. */
export async function memberCaveats(
  { family, compilation }: ValueFlow,
  { kind, nodes: [member] }: Declared,
  isCalled: boolean,
): Promise<string[]> {
  if (kind !== "method" || ast.isConstructorDeclaration(member)) return [];
  const name = declaredName(member)?.text;
  if (name === undefined) return ["Its name is computed, so its uses cannot be searched for."];
  if (IMPLICIT.has(name)) return ["The language calls a method of this name by itself. Such calls are not listed."];
  if (childrenOf(member).some(ast.isDecorator)) return ["It has a decorator, through which a framework may call it."];
  if (hasModifier(member, "Private")) return [];
  const supers = await family.supersOf(member);
  if (supers.some(({ declarations }) => declarations.every((handle) => !compilation.fileOf(handle)))) {
    return ["It implements a member of a package or the platform. Calls through that type are not listed."];
  }
  // A base class calls few of its heirs' methods, and hardly ever one that the repo calls too.
  return !isCalled && await family.hasUnknownBase(member)
    ? ["Its class builds on a package that is not installed, which may call it."]
    : [];
}
