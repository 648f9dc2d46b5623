import * as ast from "tsnative/ast";
import { type Symbol as CompilerSymbol, SymbolFlags, type Type } from "tsnative/async";
import type { Compilation } from "../compiler/compilation.ts";
import { accessAround, hasModifier, nameNodeOf, unwrap } from "../syntax/nodes.ts";
import { keysOf, type Meanings, overlap } from "./meanings.ts";
import type { Mention } from "./mentions.ts";

type Heir = ast.ClassDeclaration | ast.ClassExpression | ast.InterfaceDeclaration;

function isHeir(node: ast.Node): node is Heir {
  return ast.isClassDeclaration(node) || ast.isClassExpression(node) || ast.isInterfaceDeclaration(node);
}

/** The class, interface or object literal whose instances have a member. */
export function ownerOf(member: ast.Node): Heir | ast.ObjectLiteralExpression | ast.JsxAttributes | undefined {
  const owner = ast.isParameterPropertyDeclaration(member, member.parent) ? member.parent.parent : member.parent;
  if (hasModifier(member, "Static") || ast.isTypeParameterDeclaration(member)) return undefined;
  return isHeir(owner) || ast.isObjectLiteralExpression(owner) || ast.isJsxAttributes(owner) ? owner : undefined;
}

function heritageOf(heir: Heir): ast.Node[] {
  return heir.heritageClauses?.flatMap(({ types }) => [...types]) ?? [];
}

/** How members are related through inheritance, and which objects a call on one of them can reach. */
export class Family {
  readonly #lineages = new Map<Heir, Promise<string[]>>();

  constructor(private compilation: Compilation, private meanings: Meanings) {}

  /** The members that a member overrides or implements, however far up. */
  async supersOf(member: ast.Node): Promise<CompilerSymbol[]> {
    const name = nameNodeOf(member)?.text;
    const [supers, members] = [new Set<CompilerSymbol>(), new Set([member])];
    for (const next of name === undefined ? [] : members) {
      const types = await this.#declaredTypes(next);
      for (const symbol of (await Promise.all(types.map((type) => this.meanings.membersOf(type, name ?? "")))).flat()) {
        const declarations = (await this.compilation.locate(symbol.declarations)).map(({ node }) => node);
        // A literal that is handed to a generic function is its own expected type.
        if (declarations.length === 1 && declarations[0] === member) continue;
        supers.add(symbol);
        for (const node of declarations) members.add(node);
      }
    }
    return [...supers];
  }

  /** Whether a class extends one that the compiler cannot see, as from a package that is not installed. */
  async hasUnknownBase(member: ast.Node): Promise<boolean> {
    const owner = ownerOf(member);
    return !!owner && isHeir(owner) && (await this.#declaredTypes(member)).some((type) => type?.isErrorType());
  }

  /** A test of whether a mention of an inherited member can be on an instance of `member`'s own class. */
  async dispatchTest(member: ast.Node): Promise<(mention: Pick<Mention, "node">) => Promise<boolean>> {
    const owner = ownerOf(member);
    const lineage = owner && isHeir(owner) ? await this.#lineageOf(owner) : undefined;
    return async ({ node }) => {
      const receiver = accessAround(node)?.expression;
      if (!receiver) return true;
      if (receiver.kind === ast.SyntaxKind.SuperKeyword || ast.isNewExpression(unwrap(receiver))) return false;
      return !lineage || await this.#mayBeOneOf(lineage, receiver);
    };
  }

  /** Whether a mention is on a class, or an instance of one, that is neither `member`'s own nor a base of it. */
  async isOnOtherClass(member: ast.Node, { node }: Mention): Promise<boolean> {
    const [owner, receiver] = [member.parent, accessAround(node)?.expression];
    if (!receiver || !isHeir(owner) || ast.isInterfaceDeclaration(owner)) return false;
    return !await this.#mayBeOneOf(await this.#lineageOf(owner), receiver);
  }

  /** Whether a mention is of a member of some interface that `member`'s owner fits without saying so. */
  async fitsByShape(member: ast.Node, { node, meaning }: Mention): Promise<boolean> {
    const { checker } = this.meanings;
    const isSignature = meaning.symbol?.declarations.some((handle) =>
      this.compilation.fileOf(handle) !== undefined &&
      (handle.kind === ast.SyntaxKind.MethodSignature || handle.kind === ast.SyntaxKind.PropertySignature)
    );
    const owner = ownerOf(member);
    const receiver = accessAround(node)?.expression ??
      (ast.isBindingElement(node.parent) ? node.parent.parent : undefined);
    if (!isSignature || !owner || !receiver || ast.isInterfaceDeclaration(owner)) return false;
    const own =
      await (isHeir(owner)
        ? checker.getDeclaredTypeOfSymbol(await checker.getSymbolOfDeclaration(owner))
        : this.meanings.typeAt(owner));
    for (const expected of await this.meanings.alternativesOf(await this.meanings.typeAt(receiver))) {
      // `Store<T>` is taken as any `Store`, which only a comparison of member names can do.
      const isGeneric = expected.isTypeReference() && (await checker.getTypeArguments(expected)).length > 0;
      if (isGeneric ? await this.#hasMembersOf(own, expected) : await checker.isTypeAssignableTo(own, expected)) {
        return true;
      }
    }
    return false;
  }

  /** False only where the receiver is known to be of other classes than those of a lineage. */
  async #mayBeOneOf(lineage: string[], receiver: ast.Node): Promise<boolean> {
    const types = await this.meanings.alternativesOf(await this.meanings.typeAt(receiver));
    const symbols = await Promise.all(types.map((type) => type.getSymbol()));
    return symbols.some((symbol) => !symbol || !(symbol.flags & SymbolFlags.Class) || overlap(keysOf(symbol), lineage));
  }

  async #hasMembersOf(own: Type, expected: Type): Promise<boolean> {
    const [has, needs] = await Promise.all(
      [own, expected].map((type) => this.meanings.checker.getPropertiesOfType(type)),
    );
    const names = new Set(has.map(({ name }) => name));
    return needs.every(({ name, flags }) => flags & SymbolFlags.Optional || names.has(name));
  }

  /** The types that a member's owner says it has. */
  async #declaredTypes(member: ast.Node): Promise<(Type | undefined)[]> {
    const [owner, { checker }] = [ownerOf(member), this.meanings];
    if (!owner) return [];
    return isHeir(owner) ? await this.#basesOf(owner) : [await checker.getContextualType(owner)];
  }

  #basesOf(heir: Heir): Promise<Type[]> {
    return Promise.all(heritageOf(heir).map((base) => this.meanings.typeAt(base)));
  }

  /** The declarations of a class and of all that it extends or implements. */
  #lineageOf(heir: Heir): Promise<string[]> {
    return this.#lineages.getOrInsertComputed(heir, () => this.#climb(heir));
  }

  async #climb(start: Heir): Promise<string[]> {
    const keys = keysOf(await this.meanings.checker.getSymbolOfDeclaration(start));
    const heirs = new Set([start]);
    for (const heir of heirs) {
      const types = await this.#basesOf(heir);
      const parts = await Promise.all(
        types.map(async (type) => type.isIntersectionType() ? [...await type.getTypes()] : [type]),
      );
      for (const symbol of await Promise.all(parts.flat().map((type) => type.getSymbol()))) {
        keys.push(...keysOf(symbol));
        for (const { node } of await this.compilation.locate(symbol?.declarations ?? [])) {
          if (isHeir(node)) heirs.add(node);
        }
      }
    }
    return keys;
  }
}
