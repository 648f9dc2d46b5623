import { isExported } from "../syntax/file.ts";
import type { Checker } from "./checker.ts";
import type { Meaning } from "./meaning.ts";
import { flatten, lookUp } from "./members.ts";
import type { Declared, Program } from "./program.ts";
import { dereferenced, mayBeIdentical, type Members, type Type } from "./types.ts";

/** `perhaps` is for a type that would need methods from an embedded type that cannot be seen into. */
export type Fit = "yes" | "perhaps" | "no";

/** Tells which methods a call through an interface can reach. */
export class Dispatch {
  readonly #holders = new Map<Declared, Type[]>();
  readonly #fits = new Map<Declared, Map<Members, Fit>>();
  #embedders?: Type[];

  constructor(private readonly program: Program, private readonly checker: Checker) {}

  /** The interface that a use names a method of, if it does. */
  interfaceOf({ declared, receiver }: Meaning): Members | undefined {
    const body = receiver && declared[0]?.kind === "requirement" ? this.checker.bodiesOf(receiver)[0] : undefined;
    const underlying = body && this.checker.underlying(body);
    return underlying?.kind === "interface" ? underlying : undefined;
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
      // A mutex is embedded for its lock, and is no way to implement anything else.
      const mayHaveIt = unseen?.some((one) =>
        one.kind !== "outside" || (isExported(name) && (one.path !== "sync" || /^R?(Lock|Unlock)$/.test(name)))
      );
      if (mayHaveIt) fit = "perhaps";
      else if (!member || member.declared[0].kind === "field" || !mayBeIdentical(member.type, signature)) return "no";
    }
    return fit;
  }

  #holdersOf(method: Declared): Type[] {
    return this.#holders.getOrInsertComputed(method, () => {
      const owner = method.file.scope.find(method.container ?? "", method.file);
      const heirs = this.#allEmbedders().filter((type) =>
        lookUp(this.checker, type, method.name, method.file).member?.declared.includes(method)
      );
      return [...owner.length > 0 ? [this.checker.declared(owner).type] : [], ...heirs];
    });
  }

  /** Every struct of the repo that embeds a type, with or without a name of its own. */
  #allEmbedders(): Type[] {
    this.#embedders ??= [...this.program.files.values()].flatMap((file) => {
      const { terms, declarations } = file.syntax;
      const structs = terms.flatMap((term, id) =>
        term[0] === "struct" && term[1].some((place) => declarations[place].embedded) ? id : []
      );
      const declared = file.declared.filter(({ kind }) => kind === "type");
      const unnamed = structs.filter((id) => !declared.some(({ term }) => term === id));
      // After `type B A`, `B` has what the fields of `A` promote.
      const named = declared.map((one) => this.checker.declared([one]).type).filter((type) => {
        const body = this.checker.underlying(type);
        return body.kind === "struct" && body.members.some(({ embedded }) => embedded);
      });
      return [...named, ...unnamed.map((id) => this.checker.meaning(file, id).type)];
    });
    return this.#embedders;
  }
}
