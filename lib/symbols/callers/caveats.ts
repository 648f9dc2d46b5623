import * as ast from "tsnative/ast";
import { firstOf } from "../../model/words.ts";
import type { Compilation } from "../compiler/compilation.ts";
import type { Declared } from "../syntax/declarations.ts";
import { hasModifier } from "../syntax/nodes.ts";
import type { Trace } from "./trace.ts";

const MOST_NAMED = 5;

export function listed(items: Iterable<string>): string {
  return firstOf([...new Set(items)].sort(), MOST_NAMED).join(", ");
}

/** Says which files the compiler was not given. */
export function unreadCaveats({ scripts }: Compilation): string[] {
  const unread = [...scripts].filter(([, { failure }]) => failure).map(([file]) => file);
  return unread.length > 0 ? [`Not searched, as too large or unreadable: ${listed(unread)}.`] : [];
}

/** Says in which of the files the parser had to guess. */
export async function syntaxCaveats(files: string[], compilation: Compilation): Promise<string[]> {
  const broken = await compilation.withSyntaxErrors(files);
  return broken.length > 0 ? [`A syntax error may hide calls in ${listed(broken)}.`] : [];
}

/** Says when code outside the repo may call a method. */
export async function memberCaveats(
  { family, compilation }: Trace,
  { kind, nodes: [member] }: Declared,
): Promise<string[]> {
  if (kind !== "method" || hasModifier(member, "Private") || ast.isConstructorDeclaration(member)) return [];
  const supers = await family.supersOf(member);
  if (supers.some(({ declarations }) => declarations.every((handle) => !compilation.fileOf(handle)))) {
    return ["It implements a member of a package or the platform. Calls through that type are not listed."];
  }
  return await family.hasUnknownBase(member)
    ? ["Its class builds on a package that is not installed, which may call it."]
    : [];
}
