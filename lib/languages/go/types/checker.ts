import { isExported, type Term, type TermId } from "../syntax/file.ts";
import { builtinResult, resultOf } from "./calls.ts";
import { type Meaning, NOT_KNOWN, typeOf, valueOf } from "./meaning.ts";
import { coreOf, lookUp } from "./members.ts";
import { qualified, unforeseenImport, unqualified } from "./names.ts";
import { elementOf, insideOf, rangeOf } from "./parts.ts";
import type { Declared, Source } from "./program.ts";
import { acrossBuilds } from "./identity.ts";
import { bindingsOf, dereferenced, NO_BINDINGS, partsOf, pointerTo, substitute, type Type, UNKNOWN } from "./types.ts";

/** Terms that lead deeper than this have no known type. That keeps any file within the call stack. */
const MOST_DEPTH = 400;
/** How many types may each be declared as the next. */
const MOST_STEPS = 32;
const MOST_PARTS = 500;

const MAY_GROW = new Set<Term[0]>(["call", "index", "map", "func", "union"]);

/** Nested generics can double a type at each step, and every walk over it would then take for ever. */
function isTooLarge(type: Type): boolean {
  const parts = [type];
  for (const part of parts) if (parts.push(...partsOf(part)) > MOST_PARTS) return true;
  return false;
}

/** Works out what terms mean, on demand and each once. It takes the code to compile, and judges only names. */
export class Checker {
  #depth = 0;

  meaning(file: Source, id: TermId): Meaning {
    const known = file.meanings;
    if (known[id]) return known[id];
    if (this.#depth > MOST_DEPTH) return NOT_KNOWN;
    // A term that depends on itself has no known type.
    known[id] = NOT_KNOWN;
    this.#depth++;
    const term = file.terms[id];
    const worked = this.#evaluate(file, term);
    const found = MAY_GROW.has(term[0]) && isTooLarge(worked.type) ? { ...worked, type: UNKNOWN } : worked;
    this.#depth--;
    known[id] = found;
    return found;
  }

  /** The type that is written or inferred in a declaration. */
  typeIn({ file, term }: Declared, bindings = NO_BINDINGS): Type {
    return substitute(this.meaning(file, term).type, bindings);
  }

  /** What the name of a declaration means. */
  declared(variants: Declared[]): Meaning {
    const [first] = variants;
    const typeParameters = first.typeParameters?.map((place) => first.file.declared[place]);
    if (first.kind === "type") return { mode: "type", type: { kind: "named", variants, args: [] }, declared: variants };
    if (first.kind === "parameter") return typeOf({ kind: "parameter", declared: first });
    const type = acrossBuilds(variants.map((variant) => this.typeIn(variant)));
    if (first.kind === "alias") return { mode: "type", type, declared: variants };
    const generic = type.kind === "func" && typeParameters ? { ...type, typeParameters } : undefined;
    return { mode: "value", type: generic ?? type, declared: variants };
  }

  underlying(start: Type): Type {
    let type = start;
    for (let steps = 0; type.kind === "named"; steps++) {
      if (steps > MOST_STEPS) return UNKNOWN;
      type = this.typeIn(type.variants[0], bindingsOf(type.variants[0], type.args));
    }
    return type;
  }

  /** The underlying type, also of a type parameter. */
  core(type: Type): Type {
    return type.kind === "parameter" ? coreOf(this, this.typeIn(type.declared)) : this.underlying(type);
  }

  /** The types that hold a type's fields, or an interface's methods: one for each build. */
  bodiesOf(type: Type): Type[] {
    if (type.kind === "parameter") return [this.typeIn(type.declared)];
    if (type.kind !== "named") return [type];
    return type.variants.map((variant) => this.typeIn(variant, bindingsOf(variant, type.args)));
  }

  #evaluate(file: Source, term: Term): Meaning {
    const type = (id: TermId): Type => this.meaning(file, id).type;
    switch (term[0]) {
      case "unknown":
        return NOT_KNOWN;
      case "name":
        return unqualified(this, file, term[1]);
      case "declared":
        return this.declared([file.declared[term[1]]]);
      case "constant":
        return valueOf(term[1] === "nil" ? UNKNOWN : { kind: "basic", name: term[1], isConstant: true });
      case "select":
        return this.#select(file, this.meaning(file, term[1]), term[2]);
      case "key":
        return this.#key(file, term);
      case "call": {
        const [callee, name] = [this.meaning(file, term[1]), file.terms[term[1]][1]];
        if (callee.mode === "builtin") return valueOf(builtinResult(String(name), term[2].slice(0, 2).map(type)));
        return valueOf(resultOf(this, callee, () => term[2].map(type), term[3]));
      }
      case "index":
        return this.#index(this.meaning(file, term[1]), () => term[2].map(type));
      case "local":
      case "value":
      case "literal":
        return valueOf(type(term[1]));
      case "star": {
        const operand = this.meaning(file, term[1]);
        const isType = operand.mode === "type" || (operand.imported && operand.type.kind === "outside");
        return isType ? typeOf(pointerTo(operand.type)) : valueOf(elementOf(this.core(operand.type)));
      }
      case "address":
        return valueOf(pointerTo(type(term[1])));
      case "receive":
        return valueOf(elementOf(this.core(type(term[1]))));
      case "sliced": {
        const whole = this.core(dereferenced(type(term[1])));
        return valueOf(whole.kind === "array" ? { kind: "slice", element: whole.element } : type(term[1]));
      }
      case "binary": {
        const left = type(term[1]);
        return valueOf(left.kind === "unknown" || (left.kind === "basic" && left.isConstant) ? type(term[2]) : left);
      }
      case "result": {
        const all = type(term[1]);
        if (all.kind === "tuple") return valueOf(all.types[term[2]] ?? UNKNOWN);
        // Anything but a call has a second value only to tell whether there is a first.
        return valueOf(term[2] === 0 || file.terms[term[1]][0] === "call" ? all : { kind: "basic", name: "bool" });
      }
      case "range":
        return valueOf(rangeOf(this, type(term[1]), term[2]));
      case "keyType": {
        const whole = this.core(dereferenced(type(term[1])));
        return typeOf(whole.kind === "map" ? whole.key : insideOf(whole));
      }
      case "elementType":
        return typeOf(elementOf(this.core(dereferenced(type(term[1])))));
      case "constraint": {
        const [owner] = this.meaning(file, term[1]).declared;
        const place = owner?.typeParameters?.[term[2]];
        return typeOf(place === undefined ? UNKNOWN : this.typeIn(owner.file.declared[place]));
      }
      case "slice":
      case "array":
      case "chan":
        return typeOf({ kind: term[0], element: type(term[1]) });
      case "map":
        return typeOf({ kind: "map", key: type(term[1]), element: type(term[2]) });
      case "func":
        return typeOf({ kind: "func", parameters: term[1].map(type), results: term[2].map(type), isVariadic: term[3] });
      case "union":
        return typeOf({ kind: "union", types: term[1].map(type) });
      case "struct":
      case "interface": {
        const members = term[1].map((place) => file.declared[place]);
        return typeOf({ kind: term[0], members, embeds: term[2]?.map(type) ?? [], bindings: NO_BINDINGS });
      }
    }
  }

  #select(file: Source, operand: Meaning, name: string): Meaning {
    const imported = operand.mode === "package" ? operand.imported : undefined;
    if (imported) return qualified(this, file, imported, name);
    const unforeseen = operand.isMissing && !operand.imported && !operand.receiver ? unforeseenImport(file) : undefined;
    if (unforeseen) return qualified(this, file, unforeseen, name);
    const receiver = operand.type;
    const { member, unseen } = lookUp(this, receiver, name, file);
    if (!member) {
      // An outside type has no member in lower case that this package could name.
      const hidden = unseen.find(({ kind }) => kind === "unknown") ?? (isExported(name) ? unseen[0] : undefined);
      if (hidden) return { ...valueOf(insideOf(hidden)), receiver };
      return { ...NOT_KNOWN, receiver, ...unseen.length === 0 && { isMissing: true } };
    }
    const { declared, type, owner } = member;
    if (operand.mode !== "type" || type.kind !== "func") return { mode: "value", type, declared, receiver: owner };
    // A method that is named through its type takes its receiver as the first argument.
    const parameters = [receiver, ...type.parameters];
    return { mode: "value", type: { ...type, parameters }, declared, receiver: owner };
  }

  #key(file: Source, [, typeId, name, asValue]: Term & ["key", ...unknown[]]): Meaning {
    const type = dereferenced(this.meaning(file, typeId).type);
    const core = this.core(type);
    const { kind } = core;
    if (kind === "struct") return this.#select(file, valueOf(type.kind === "parameter" ? core : type), name);
    // Of an outside struct, no field in lower case can be set, so such a key belongs to a map.
    const isValue = kind === "map" || kind === "slice" || kind === "array" || (kind === "outside" && !isExported(name));
    return isValue ? this.meaning(file, asValue) : NOT_KNOWN;
  }

  #index(operand: Meaning, indices: () => Type[]): Meaning {
    const { mode, type, declared: [declared] } = operand;
    if (declared?.kind === "alias") return { ...operand, type: substitute(type, bindingsOf(declared, indices())) };
    if (type.kind === "named" && mode === "type") return { ...operand, type: { ...type, args: indices() } };
    if (type.kind === "outside" && operand.imported) return { ...operand, type: { ...type, args: indices() } };
    if (type.kind !== "func" || !type.typeParameters) return valueOf(elementOf(this.core(dereferenced(type))));
    const args = indices();
    const bindings = new Map(type.typeParameters.slice(0, args.length).map((parameter, at) => [parameter, args[at]]));
    const instance = substitute(type, bindings);
    const open = type.typeParameters.slice(args.length);
    const typeParameters = open.length > 0 ? open : undefined;
    return { ...operand, type: instance.kind === "func" ? { ...instance, typeParameters, given: bindings } : instance };
  }
}
