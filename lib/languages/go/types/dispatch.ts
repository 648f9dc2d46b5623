import { isExported, type TermId } from "../syntax/file.ts";
import type { Checker } from "./checker.ts";
import type { Meaning } from "./meaning.ts";
import { flatten, lookUp } from "./members.ts";
import type { Declared, Program, Source } from "./program.ts";
import { mayBeIdentical } from "./identity.ts";
import { dereferenced, type Members, type Type } from "./types.ts";

/** `perhaps` is for a type that would need methods from an embedded type that cannot be seen into. */
type Fit = "yes" | "perhaps" | "no";

/** A type that is built on another. A struct with no name is not `declared`. */
interface Heir {
  type: Type;
  declared?: Declared;
}

/** Tells which methods a call through an interface can reach. */
export class Dispatch {
  readonly #holders = new Map<Declared, Type[]>();
  readonly #fits = new Map<Declared, Map<Members, Fit>>();
  /** By the name of the type that they are built on. */
  readonly #heirs = new Map<string, Map<Declared, Heir[]>>();
  readonly #fileHeirs = new Map<Source, [TermId, Heir][]>();
  readonly #implementations = new Map<Members, Map<string, Declared[]>>();

  constructor(private readonly program: Program, private readonly checker: Checker) {}

  /** The interface that a use names a method of, if it does. */
  interfaceOf({ declared, receiver }: Meaning): Members | undefined {
    const body = receiver && declared[0]?.kind === "requirement" ? this.checker.bodiesOf(receiver)[0] : undefined;
    const underlying = body && this.checker.underlying(body);
    return underlying?.kind === "interface" ? underlying : undefined;
  }

  /** The methods that a call of an interface's method can reach. */
  implementationsOf(through: Members, wanted: string): Declared[] {
    return this.#implementations.getOrInsert(through, new Map()).getOrInsertComputed(wanted, () => {
      const all = this.program.filesWith(wanted, "declarations").flatMap(({ declared }) => declared);
      return all.filter((one) => one.name === wanted && one.kind === "method" && this.reaches(through, one) === "yes");
    });
  }

  /** Whether some type that has the method, as its own or through embedding, implements all of the interface. */
  reaches(wanted: Members, method: Declared): Fit {
    return this.#fits.getOrInsert(method, new Map()).getOrInsertComputed(wanted, () => {
      const { parts } = flatten(this.checker, wanted);
      const required = parts.flatMap(({ members, bindings }) =>
        members.map((one): [Declared, Type] => [one, this.checker.typeIn(one, bindings)])
      );
      const own = required.find(([{ name }]) => name === method.name);
      if (!own || !mayBeIdentical(own[1], this.checker.typeIn(method))) return "no";
      const embeds = parts.flatMap((part) => part.embeds);
      const fits = this.#holdersOf(method).filter((type) => embeds.every((embed) => this.#admits(embed, type)))
        .map((type) => this.#fit(type, required, method));
      return fits.includes("yes") ? "yes" : fits.includes("perhaps") ? "perhaps" : "no";
    });
  }

  /** False where a constraint lists the types that it allows, as `A | *B` does, and this one is not among them. */
  #admits(embed: Type, type: Type): boolean {
    const listed = (embed.kind === "union" ? embed.types : [embed]).map(dereferenced);
    return listed.some((one) =>
      one.kind !== "named" || type.kind !== "named" || one.variants.includes(type.variants[0]) ||
      this.checker.underlying(one).kind === "interface"
    );
  }

  #fit(type: Type, required: [Declared, Type][], method: Declared): Fit {
    let fit: Fit = "yes";
    for (const [{ name, file }, signature] of required) {
      const { member, unseen } = lookUp(this.checker, type, name, isExported(name) ? method.file : file);
      // An embedded outside type may have any exported method, but one of `sync` only those of a lock.
      const mayHaveIt = unseen?.some((one) =>
        one.kind !== "outside" || (isExported(name) && (one.path !== "sync" || /^R?(Lock|Unlock)$/.test(name)))
      );
      if (mayHaveIt) fit = "perhaps";
      else if (!member || member.declared[0].kind === "field" || !mayBeIdentical(member.type, signature)) return "no";
    }
    return fit;
  }

  /** The types that have a method: its receiver's, and those that embed that by any chain. */
  #holdersOf(method: Declared): Type[] {
    return this.#holders.getOrInsertComputed(method, () => {
      const owner = method.file.scope.find(method.container ?? "", method.file);
      if (owner.length === 0) return [];
      const own = this.checker.declared(owner).type;
      const [bases, types] = [new Set(own.kind === "named" ? own.variants : []), [own]];
      for (const base of bases) {
        for (const { type, declared } of this.#heirsOf(base)) {
          if (declared && bases.has(declared)) continue;
          if (declared) bases.add(declared);
          if (lookUp(this.checker, type, method.name, method.file).member?.declared.includes(method)) types.push(type);
        }
      }
      return types;
    });
  }

  /** The structs that embed a type, and the types and aliases that are declared as it, which get what it embeds. */
  #heirsOf(base: Declared): Heir[] {
    const byBase = this.#heirs.getOrInsertComputed(base.name, (name) => {
      const heirs = new Map<Declared, Heir[]>();
      for (const file of this.program.filesWith(name, "terms")) {
        for (const [written, heir] of this.#heirsIn(file)) {
          for (const one of this.#namedBy(file, written)) heirs.getOrInsert(one, []).push(heir);
        }
      }
      return heirs;
    });
    return byBase.get(base) ?? [];
  }

  /** Each type in a file that may be built on another, with the term for that other. */
  #heirsIn(file: Source): [TermId, Heir][] {
    return this.#fileHeirs.getOrInsertComputed(file, () => {
      const types = file.declared.filter(({ kind }) => kind === "type" || kind === "alias");
      const heirs = types.map((declared) => ({ declared, type: this.checker.declared([declared]).type }));
      const named = heirs.map((heir): [TermId, Heir] => [heir.declared.term, heir]);
      const byTerm = new Map(named);
      const embedders = file.terms.flatMap((term, id) =>
        (term[0] === "struct" ? term[1] : []).map((place) => file.declared[place]).filter(({ embedded }) => embedded)
          .map((field): [TermId, Heir] => [field.term, byTerm.get(id) ?? { type: this.checker.meaning(file, id).type }])
      );
      return [...named, ...embedders];
    });
  }

  #namedBy(file: Source, id: TermId): Declared[] {
    const term = file.terms[id];
    return this.checker.meaning(file, term[0] === "star" ? term[1] : id).declared;
  }
}
