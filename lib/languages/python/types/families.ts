import type { Binding, Scope } from "../syntax/file.ts";
import { hasMember, isProtocol } from "../syntax/symbols.ts";
import { basesOf, lastName } from "../syntax/nodes.ts";
import { Part } from "./inference.ts";

/** A class's header, up to some place in its brackets. These patterns spare parsing the files that do not match. */
const IN_BASES = String.raw`\bclass\s+[^\s(]+[^(\n]{0,200}\((?:[^:#]|#.*[\r\n]){0,2000}`;
const SEVERAL_BASES = new RegExp(String.raw`${IN_BASES},(?:\s|#.*[\r\n])*[\w*]+\b(?!\s*=)`);

/** Matches a text that has a name in a class's brackets, or gives it another name. */
function inheritsOrRenames(name: string): RegExp {
  const word = String.raw`\b${RegExp.escape(name)}\b`;
  return new RegExp(String.raw`${IN_BASES}${word}|${word}\s+as\b|= *[\w.]*${word}(?![(.])`);
}

function declares(name: string): RegExp {
  return new RegExp(String.raw`\bdef\s+${name}\b|(^[ \t]+|\bself\.)${name}\s*(:|=[^=])`, "m");
}

function isAliasOf(binding: Binding, name: string): boolean {
  if (binding.scope.kind !== "module") return false;
  if (binding.kind === "import") return binding.member === name;
  return binding.kind === "variable" && lastName(binding.origin?.node)?.name === name;
}

function classesAmong(bindings: Binding[]): Scope[] {
  return bindings.flatMap((one) => one.kind === "class" ? one.body : []);
}

/** Finds the classes that inherit from a class, or have a member. */
export class Families extends Part {
  readonly #families = this.program.inference.table<Scope, Scope[]>();
  readonly #builtOn = this.program.inference.table<string, { heirs: Map<Scope, Scope[]>; aliases: string[] }>();
  /** Under a member's name, or under the pattern that found them. */
  readonly #classes = this.program.inference.table<string | RegExp, Scope[]>();

  /** A class and all that inherit from it. */
  of(base: Scope): Scope[] {
    return this.#families.getOrInsertComputed(base, () => {
      const family = new Set([base]);
      for (const scope of family) {
        const names = new Set([scope.binding?.name ?? ""]);
        for (const name of names) {
          const { heirs, aliases } = this.#builtOn.getOrInsertComputed(name, () => this.#findBuiltOn(name));
          for (const alias of aliases) names.add(alias);
          for (const heir of heirs.get(scope) ?? []) family.add(heir);
        }
      }
      return [...family];
    });
  }

  /** A list that has every class which brings two families together, as a mixin's user does. It may have others too. */
  joining(owner: Scope, other: Scope): Scope[] {
    if (isProtocol(other) || this.#isQuicker(owner, "class", SEVERAL_BASES)) return this.of(owner);
    const find = (): Scope[] =>
      classesAmong(this.#bindingsIn("class", SEVERAL_BASES)).filter(({ node }) => basesOf(node).length > 1);
    return this.#classes.getOrInsertComputed(SEVERAL_BASES, find);
  }

  /** The classes that declare or assign a member of some name. */
  withMember(name: string): Scope[] {
    return this.#classes.getOrInsertComputed(name, () => {
      const members = this.#bindingsIn(name, declares(name)).filter((one) =>
        one.name === name && one.scope.kind === "class"
      );
      return [...new Set(members.map(({ scope }) => scope))];
    });
  }

  /** The heirs of a class that declare or assign a member of some name. */
  heirsWith(base: Scope, name: string): Scope[] {
    const all = this.#isQuicker(base, name, declares(name)) ? this.of(base) : this.withMember(name);
    return all.filter((one) => one !== base && hasMember(one, name) && this.program.classes.inherits(one, base));
  }

  /** Whether to find a class's family is likely to parse fewer files than there are with a word and a pattern. */
  #isQuicker(base: Scope, word: string, pattern: RegExp): boolean {
    const [{ program }, name] = [this, base.binding?.name ?? ""];
    return this.#families.has(base) ||
      program.pathsWith(name, inheritsOrRenames(name)).length < program.pathsWith(word, pattern).length;
  }

  /** The classes that may have a base of some name, under each of their bases, and the other names that it is given. */
  #findBuiltOn(name: string): { heirs: Map<Scope, Scope[]>; aliases: string[] } {
    const [heirs, bindings] = [new Map<Scope, Scope[]>(), this.#bindingsIn(name, inheritsOrRenames(name))];
    for (const heir of classesAmong(bindings)) {
      for (const base of this.program.classes.ancestryOf(heir).order) heirs.getOrInsert(base, []).push(heir);
    }
    return { heirs, aliases: bindings.filter((one) => isAliasOf(one, name)).map((alias) => alias.name) };
  }

  #bindingsIn(word: string, pattern: RegExp): Binding[] {
    return this.program.pathsWith(word, pattern).flatMap((path) => this.program.file(path)?.bindings ?? []);
  }
}
