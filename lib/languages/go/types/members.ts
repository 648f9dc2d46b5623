import { isExported } from "../syntax/file.ts";
import type { Checker } from "./checker.ts";
import type { Declared, Source } from "./program.ts";
import { acrossBuilds } from "./identity.ts";
import { bindingsOf, dereferenced, type Members, substitute, type Type } from "./types.ts";

/** A field or a method, as some type has it. */
interface Member {
  declared: Declared[];
  type: Type;
  /** The type that has it without embedding. For an interface's method, that is the whole interface. */
  owner: Type;
}

/** A member, or else the types on the way whose members are not all known. */
type Lookup = { member: Member; unseen?: undefined } | { member?: undefined; unseen: Type[] };

/** An interface with all that it embeds. */
export function flatten(checker: Checker, root: Members): { parts: Members[]; unseen: Type[] } {
  const [parts, unseen, seen]: [Members[], Type[], Set<Declared>] = [[root], [], new Set()];
  for (const part of parts) {
    for (const embed of part.embeds) {
      if (embed.kind === "named" && seen.has(embed.variants[0])) continue;
      if (embed.kind === "named") seen.add(embed.variants[0]);
      const inner = checker.underlying(embed);
      if (inner.kind === "interface") parts.push(inner);
      else if (isUnseen(inner)) unseen.push(inner);
    }
  }
  return { parts, unseen };
}

/** Without the declarations of the standard library, `error` is a basic type with a method. */
function isUnseen(type: Type): boolean {
  return type.kind === "unknown" || type.kind === "outside" || (type.kind === "basic" && type.name === "error");
}

/** Code that compiles has several members of one name at one depth only in the variants of different builds. */
function merged(members: Member[], from: Source): Member {
  if (members.length === 1) return members[0];
  const declared = from.program.variantsFor(from, [...new Set(members.flatMap((member) => member.declared))]);
  const built = members.filter((member) => member.declared.some((one) => declared.includes(one)));
  return { declared, type: acrossBuilds(built.map(({ type }) => type)), owner: built[0].owner };
}

/** Finds a field or a method as Go does: the one that is reached through the fewest embedded fields. */
export function lookUp(checker: Checker, start: Type, name: string, from: Source): Lookup {
  const whole = dereferenced(start);
  if (whole.kind === "union") {
    const lookups = whole.types.map((type) => lookUp(checker, type, name, from));
    const members = lookups.flatMap(({ member }) => member ?? []);
    if (members.length > 0) return { member: merged(members, from) };
    return { unseen: lookups.flatMap(({ unseen = [] }) => unseen) };
  }
  const [unseen, seen]: [Type[], Set<Declared | Type>] = [[], new Set()];
  // A name in lower case is another name in each package.
  const isWanted = (one: Declared): boolean => one.name === name && (isExported(name) || one.file.scope === from.scope);
  for (let level = [start]; level.length > 0;) {
    const next: Type[] = [];
    const found: Member[] = [];
    for (const owner of level.map(dereferenced)) {
      const identity = owner.kind === "named" ? owner.variants[0] : owner;
      if (seen.has(identity)) continue;
      seen.add(identity);
      if (owner.kind === "named") {
        const { file, name: typeName, local } = owner.variants[0];
        const methods = local ? [] : file.scope.find(`${typeName}.${name}`, from).filter(isWanted);
        const type = methods[0] && substitute(checker.declared(methods).type, bindingsOf(methods[0], owner.args));
        if (type) found.push({ declared: methods, type, owner });
        if (file.isOutside) unseen.push({ kind: "outside", path: file.scope.folder, args: owner.args });
        else if (!file.scope.isWhole) unseen.push({ kind: "unknown" });
      }
      for (const body of checker.bodiesOf(owner).map(dereferenced).map((body) => checker.underlying(body))) {
        if (isUnseen(body)) unseen.push(body);
        if (body.kind !== "struct" && body.kind !== "interface") continue;
        const flat = body.kind === "interface" ? flatten(checker, body) : { parts: [body], unseen: [] };
        unseen.push(...flat.unseen);
        const part = flat.parts.find(({ members }) => members.some(isWanted));
        const declared = part?.members.find(isWanted);
        if (part && declared) {
          found.push({ declared: [declared], type: checker.typeIn(declared, part.bindings), owner });
        }
        for (const field of body.members) if (field.embedded) next.push(checker.typeIn(field, body.bindings));
      }
    }
    if (found.length > 0) return { member: merged(found, from) };
    level = next;
  }
  return { unseen };
}

/** The one underlying type that a constraint such as `~[]E` allows, or else the constraint. */
export function coreOf(checker: Checker, constraint: Type): Type {
  const body = checker.underlying(constraint);
  if (body.kind !== "interface") return body.kind === "union" ? checker.underlying(body.types[0]) : body;
  const terms = flatten(checker, body).parts.flatMap(({ embeds }) => embeds).map((embed) => checker.underlying(embed));
  const term = terms.find(({ kind }) => kind !== "interface") ?? body;
  return substitute(term.kind === "union" ? checker.underlying(term.types[0]) : term, body.bindings);
}
