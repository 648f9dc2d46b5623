import { pascalCase } from "scule";
import * as ast from "tsnative/ast";
import { RENDER } from "../markup/generated.ts";
import { accessAround, calleeName, nameNodeOf } from "../syntax/nodes.ts";
import { type Access, DIRECT } from "./findings.ts";
import type { ValueFlow } from "./value_flow.ts";

/** The options of a Vue component whose entries become members of `this`, or are the components of its template. */
const OPTIONS = /^(methods|computed|components|setup|data)$/;

function isComponentMember({ parent: owner }: ast.Node): boolean {
  const returns = ast.isReturnStatement(owner.parent) || ast.isParenthesizedExpression(owner.parent);
  const holder = returns ? ast.findAncestor(owner, ast.isFunctionLike) : owner;
  const option = holder && (ast.isMethodDeclaration(holder) ? holder : holder.parent);
  return !!option && OPTIONS.test(nameNodeOf(option)?.text ?? "");
}

/** In a Vue file, `this.save` is the entry of that name in the component's options, which no type says. */
export async function addComponentMembers(flow: ValueFlow): Promise<void> {
  for (const [member, parsed] of flow.members) {
    const word = nameNodeOf(member)?.text;
    if (!word || !parsed.file.endsWith(".vue") || !isComponentMember(member)) continue;
    const access = flow.holders.find((holder) => holder.word === word)?.access ?? DIRECT;
    for (const mention of await flow.mentions.of(word, [parsed.file])) {
      const isOnThis = accessAround(mention.node)?.expression.kind === ast.SyntaxKind.ThisKeyword;
      if (isOnThis && !mention.meaning.symbol) await flow.visit(mention, { ...access, sure: true });
    }
  }
}

/** After `app.component("price-tag", value)`, every template can use that tag with no import. */
export async function addRegisteredTags(flow: ValueFlow, call: ast.CallExpression, access: Access): Promise<void> {
  const [tag] = call.arguments;
  if (calleeName(call) !== "component" || !ast.isStringLiteralLikeNode(tag)) return;
  for (const mention of await flow.mentions.of(pascalCase(tag.text))) {
    const { node: { parent }, meaning } = mention;
    if (!meaning.own && ast.isCallExpression(parent) && calleeName(parent) === RENDER) {
      await flow.visit(mention, access);
    }
  }
}
