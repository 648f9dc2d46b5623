import * as ast from "tsnative/ast";
import { type Checker, type Symbol as CompilerSymbol, SymbolFlags, type Type, TypeFlags } from "tsnative/async";
import { assignedFrom, isDestructured } from "../syntax/name_uses.ts";

/** What the compiler takes a name to mean. */
export interface Meaning {
  /** The symbol that the name is bound to, which may be an import. */
  own?: CompilerSymbol;
  /** The symbol behind all imports and exports. Absent when the compiler cannot tell. */
  symbol?: CompilerSymbol;
  /** The declarations of both. Two names mean the same thing when they share one. */
  keys: string[];
}

/** Instances of generics, mapped types and unions all get new symbols, but keep their declarations. */
export function keysOf(symbol: CompilerSymbol | undefined): string[] {
  return symbol?.declarations.map(({ index, path }) => `${index} ${path}`) ?? [];
}

export function overlap(first: readonly string[], second: readonly string[]): boolean {
  return first.some((key) => second.includes(key));
}

/** Asks the checker about names. Questions that are asked together travel as one message. */
export class Meanings {
  readonly #read = new Map<ast.Node, Promise<Meaning>>();
  readonly #declared = new Map<ast.Node, Promise<Meaning>>();
  readonly #types = new Map<ast.Node, Promise<Type>>();
  readonly #aliased = new Map<CompilerSymbol, Promise<CompilerSymbol>>();
  readonly #alternatives = new Map<Type, Promise<Type[]>>();

  constructor(readonly checker: Checker) {}

  typeAt(node: ast.Node): Promise<Type> {
    return this.#types.getOrInsertComputed(node, () => this.checker.getTypeAtLocation(node));
  }

  /** What a name declares. */
  declared(name: ast.Node): Promise<Meaning> {
    return this.#declared.getOrInsertComputed(name, async () => {
      const isVariable = ast.isShorthandPropertyAssignment(name.parent) && assignedFrom(name);
      return await this.#through(
        await (isVariable
          ? this.checker.getShorthandAssignmentValueSymbol(name.parent)
          : this.checker.getSymbolAtLocation(name)),
      );
    });
  }

  /** What a name reads. In `{ a }` and `const { a } = b` that differs from what it declares. */
  read(name: ast.Node): Promise<Meaning> {
    return this.#read.getOrInsertComputed(name, async () => {
      const { parent } = name;
      if (assignedFrom(name) && ast.isIdentifier(name)) {
        return this.#through(await this.checker.getPropertySymbolOfDestructuringAssignment(name));
      }
      if (ast.isShorthandPropertyAssignment(parent) && parent.name === name) {
        return this.#through(await this.checker.getShorthandAssignmentValueSymbol(parent));
      }
      if (!isDestructured(name) || !ast.isIdentifier(name)) return this.declared(name);
      const [member] = await this.membersOf(await this.typeAt(parent.parent), name.text);
      return this.#through(member);
    });
  }

  /** What a module exports under a name, or else what `statement` declares. */
  async exported(source: ast.SourceFile, name: string, statement: ast.Node): Promise<Meaning> {
    const module = await this.checker.getSymbolOfSourceFile(source.fileName);
    const symbol = (await module?.getExports())?.get(ast.escapeLeadingUnderscores(name));
    return await this.#through(symbol ?? await this.checker.getSymbolOfNode(statement));
  }

  /** What `require("…").name` is, given the module. */
  async member(source: ast.SourceFile, name: string): Promise<Meaning> {
    const module = await this.checker.getSymbolOfSourceFile(source.fileName);
    return await this.#through(module && await this.checker.getMemberInModuleExports(module, name));
  }

  /** Whether `a.call` or `a.apply` is the method that every function has, for all that the compiler knows. */
  async isFunctionMethod(access: ast.Node): Promise<boolean> {
    const { symbol } = await this.declared(access);
    return !symbol || /^(Callable|Newable)?Function$/.test((await symbol.getParent())?.name ?? "");
  }

  /** False only where the type rules a call out. */
  async mayBeCalled(type: Type): Promise<boolean> {
    if (type.flags & TypeFlags.AnyOrUnknown) return true;
    for (const one of await this.alternativesOf(type)) {
      const signatures = await Promise.all([one.getCallSignatures(), one.getConstructSignatures()]);
      if (signatures.flat().length > 0 || (await one.getSymbol())?.name === "Function") return true;
    }
    return false;
  }

  /** The alternatives of a type that has a value, each as the object type whose members it has. */
  async alternativesOf(type: Type | undefined): Promise<Type[]> {
    if (!type) return [];
    if (type.flags & (TypeFlags.Any | TypeFlags.Object)) return [type];
    return await this.#alternatives.getOrInsertComputed(type, async () => {
      const apparent = type.isUnionType() ? type : await this.checker.getApparentType(type);
      if (!apparent.isUnionType()) return [apparent];
      const present = (await apparent.getTypes()).filter(({ flags }) =>
        !(flags & (TypeFlags.Nullable | TypeFlags.Void))
      );
      return (await Promise.all(present.map((one) => this.alternativesOf(one)))).flat();
    });
  }

  /** The members of one name in each alternative of a type. */
  async membersOf(type: Type | undefined, name: string): Promise<CompilerSymbol[]> {
    const alternatives = await this.alternativesOf(type);
    const members = await Promise.all(alternatives.map((one) => this.checker.getPropertyOfType(one, name)));
    return members.filter((member) => member !== undefined);
  }

  async #through(own: CompilerSymbol | undefined): Promise<Meaning> {
    const isAlias = own && own.flags & SymbolFlags.Alias;
    const target = isAlias
      ? await this.#aliased.getOrInsertComputed(own, () => this.checker.getAliasedSymbol(own))
      : own;
    // An index signature tells nothing about which function is behind a name.
    const isKnown = target?.declarations.some(({ kind }) => kind !== ast.SyntaxKind.IndexSignature);
    return {
      own,
      symbol: isKnown ? target : undefined,
      keys: [...isAlias ? keysOf(own) : [], ...isKnown ? keysOf(target) : []],
    };
  }
}
