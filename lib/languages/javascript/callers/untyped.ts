import * as ast from "tsnative/ast";
import { type Declared, declaredName, valueOf } from "../syntax/recognise.ts";
import { accessAround, isModuleLoad, nameNodeOf, rootOf, unwrap } from "../syntax/nodes.ts";
import { isDestructured } from "../syntax/name_uses.ts";
import { DIRECT, UNSURE } from "./findings.ts";
import { overlap } from "./meanings.ts";
import type { Mention } from "./mentions.ts";
import { isFromOutside, originOf } from "./origins.ts";
import { isClassicScript } from "./scope.ts";
import type { ValueFlow } from "./value_flow.ts";

/** Whether a mention is of the symbol; nothing where the rule does not apply. */
type Verdict = boolean | undefined;

/** Whether a mention is a plain identifier that nothing in its file declares. */
function isUndeclared({ node, meaning }: Mention): boolean {
  return !meaning.own && !accessAround(node) && !isDestructured(node) && !ast.isImportOrExportSpecifier(node.parent);
}

/** Rules on the names that the compiler gives no meaning, in the few cases where syntax alone can. */
export class Untyped {
  constructor(private flow: ValueFlow, private declared: Declared) {}

  /** Visits such mentions of a word: as sure ones where a rule says so, and as unresolved ones where none applies. */
  async add(word: string): Promise<void> {
    const { flow } = this;
    const mentions = await flow.mentions.of(word);
    const isOnlyGlobal = this.#isOnlyGlobal(word, mentions);
    await Promise.all(
      mentions.filter(({ meaning }) => !meaning.symbol).map(async (mention) => {
        if (await isFromOutside(mention, flow.compilation, flow.meanings)) return;
        if (await flow.family.isOnOtherClass(this.declared.nodes[0], mention)) return;
        const isFree = isUndeclared(mention);
        if (isFree && this.declared.container) return;
        const verdict = isFree
          ? isOnlyGlobal || undefined
          : await this.#required(mention) ?? await this.#onPrototype(mention);
        if (verdict ?? (flow.isCallable || this.declared.kind === "property")) {
          await flow.visit(mention, verdict ? DIRECT : UNSURE);
        }
      }),
    );
  }

  /** A top-level name that just one classic script declares is what every free use of that name means. */
  #isOnlyGlobal(word: string, mentions: Mention[]): boolean {
    const globals = mentions.filter(({ parsed, node }) =>
      isClassicScript(parsed.source) && parsed.declaredBy(node.parent)?.name === word
    );
    return globals.length > 0 && globals.every(({ parsed, node }) => parsed.declaredBy(node.parent) === this.declared);
  }

  /** In a TypeScript file, the compiler does not look behind `require`. */
  async #required(mention: Mention): Promise<Verdict> {
    const { compilation, meanings, holders } = this.flow;
    const receiver = accessAround(mention.node)?.expression;
    if (receiver && rootOf(receiver) !== unwrap(receiver)) return undefined;
    const specifier = await originOf(mention, compilation, meanings);
    const file = specifier && isModuleLoad(specifier.parent)
      ? compilation.resolve(mention.parsed.file, specifier.text)
      : undefined;
    if (file === undefined || !compilation.scripts.has(file)) return undefined;
    const { keys } = await meanings.member((await compilation.parsed(file)).source, mention.node.text);
    return keys.length === 0 ? undefined : holders.some((holder) => holder.access.sure && overlap(holder.keys, keys));
  }

  /** The compiler knows nothing of `Queue.prototype.push = …`, nor of what `new Queue()` makes. */
  async #onPrototype({ parsed, node }: Mention): Promise<Verdict> {
    const { container, nodes: [assignment] } = this.declared;
    const receiver = accessAround(node)?.expression;
    if (
      !receiver || !container || !ast.isBinaryExpression(assignment) || declaredName(assignment)?.text !== node.text
    ) return undefined;
    if (receiver.kind === ast.SyntaxKind.ThisKeyword) {
      const method = ast.findAncestor(
        node,
        (around) => ast.isFunctionExpression(around) || ast.isFunctionDeclaration(around),
      );
      const own = method && (parsed.declaredBy(method) ?? parsed.declaredBy(method.parent));
      return own === container || own?.container === container || undefined;
    }
    const maker = await this.#makerOf(receiver);
    const name = declaredName(container.nodes[0]);
    if (!maker || !name) return undefined;
    const [made, owner] = await Promise.all([this.flow.meanings.read(maker), this.flow.meanings.declared(name)]);
    return overlap(made.keys, owner.keys) || undefined;
  }

  /** The `Queue` of `Queue.prototype`, of `new Queue()`, or of a variable that starts as one. */
  async #makerOf(receiver: ast.Node): Promise<ast.Node | undefined> {
    let node = unwrap(receiver);
    if (ast.isPropertyAccessExpression(node) && node.name.text === "prototype") return nameNodeOf(node.expression);
    if (ast.isIdentifier(node)) {
      const { symbol } = await this.flow.meanings.read(node);
      const [home] = await this.flow.compilation.locate(symbol?.declarations ?? []);
      node = (home && valueOf(home.node)) ?? node;
    }
    return ast.isNewExpression(node) ? nameNodeOf(node.expression) : undefined;
  }
}
