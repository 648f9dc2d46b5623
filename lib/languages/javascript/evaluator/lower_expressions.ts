import type * as t from "@babel/types";
import {
  constant,
  CONSTRUCTOR,
  type Entry,
  type Expression,
  member,
  named,
  operation,
  SUPER,
  THIS,
  typed,
  UNREAD,
  unread,
} from "../../evaluator/tree.ts";
import { lineOf, typeOf } from "./lower_declarations.ts";
import { Statements } from "./lower_statements.ts";

function tagOf(name: t.JSXOpeningElement["name"]): Expression {
  if (name.type === "JSXMemberExpression") return member(tagOf(name.object), name.property.name);
  return name.type === "JSXIdentifier" ? named(name.name) : UNREAD;
}

export class Lowering extends Statements {
  private all(nodes: t.Node[]): Expression[] {
    return nodes.map((one) => this.expression(one));
  }

  private entry(node: t.ObjectExpression["properties"][number]): Entry {
    if (node.type === "SpreadElement") return { value: this.expression(node.argument) };
    const key = this.keyOf(node.key, node.computed);
    const value = node.type === "ObjectMethod" ? this.functionOf(node) : this.expression(node.value);
    if (value.kind === "function" && key.kind === "constant") value.name ??= String(key.value);
    return { key, value };
  }

  private call(node: t.CallExpression | t.OptionalCallExpression | t.NewExpression): Expression {
    const { callee } = node;
    return {
      kind: "call",
      callee: callee.type === "Super" ? member(named(SUPER), CONSTRUCTOR) : this.expression(callee),
      args: this.all(node.arguments),
      line: lineOf("property" in callee ? callee.property : callee),
    };
  }

  private assignment({ operator, left, right }: t.AssignmentExpression): Expression {
    const given = this.expression(right);
    const value = operator === "=" ? given : operation(operator.slice(0, -1), this.expression(left), given);
    return { kind: "assign", target: this.target(left), value };
  }

  /**
   * A component is called only if it is given what may be a URL, or provides a context. Following every one would read
   * the whole page anew.
   */
  private element({ openingElement: { name, attributes }, children }: t.JSXElement): Expression {
    const entries = attributes.map((one): Entry =>
      one.type === "JSXSpreadAttribute" ? { value: this.expression(one.argument) } : {
        key: constant(one.name.type === "JSXIdentifier" ? one.name.name : ""),
        value: one.value ? this.expression(one.value) : constant(true),
      }
    );
    const isComponent = name.type !== "JSXIdentifier" || /^[A-Z]/.test(name.name);
    const hasUrl = entries.some(({ key }) =>
      key?.kind === "constant" && /(url|uri|endpoint|path|action|route)$/i.test(String(key.value))
    );
    const last = name.type === "JSXMemberExpression" ? `.${name.property.name}` : String(name.name);
    const isProvider = /^\.Provider$|^[^.]*Context$|^SWRConfig$/.test(last);
    const own: Expression[] = isComponent && (hasUrl || isProvider)
      ? [{ kind: "call", callee: tagOf(name), args: [{ kind: "object", entries }], line: lineOf(name) }]
      : entries.map(({ value }) => value);
    return unread([...own, ...this.all(children)]);
  }

  expression(node: t.Node): Expression {
    switch (node.type) {
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
        return constant(node.value);
      case "NullLiteral":
        return constant(null);
      case "RegExpLiteral":
        return { kind: "regex", source: node.pattern, flags: node.flags };
      case "Identifier":
        return node.name === "undefined" ? constant() : named(node.name);
      case "ThisExpression":
        return named(THIS);
      case "Super":
        return named(SUPER);
      case "MetaProperty":
        return named(`${node.meta.name}.${node.property.name}`);
      case "TemplateLiteral": {
        const holes = this.all(node.expressions);
        const parts = node.quasis.flatMap(({ value }, at) => [constant(value.cooked ?? ""), holes[at] ?? []].flat());
        return parts.length === 1 ? parts[0] : { kind: "template", parts };
      }
      case "TaggedTemplateExpression":
        return unread(this.all(node.quasi.expressions));
      case "MemberExpression":
      case "OptionalMemberExpression":
        return { kind: "member", object: this.expression(node.object), key: this.keyOf(node.property, node.computed) };
      case "CallExpression":
      case "OptionalCallExpression":
      case "NewExpression":
        return this.call(node);
      case "ImportExpression":
        return node.source.type === "StringLiteral" ? { kind: "import", specifier: node.source.value } : UNREAD;
      case "ArrayExpression":
        return { kind: "list", items: node.elements.map((item) => item ? this.expression(item) : constant()) };
      case "SpreadElement":
        return { kind: "spread", of: this.expression(node.argument) };
      case "ObjectExpression":
        return { kind: "object", entries: node.properties.map((one) => this.entry(one)) };
      case "ArrowFunctionExpression":
        return this.functionOf(node);
      case "FunctionExpression":
      case "FunctionDeclaration":
        return this.functionOf(node, node.id?.name);
      case "ClassExpression":
      case "ClassDeclaration":
        return this.classOf(node);
      case "BinaryExpression":
      case "LogicalExpression":
        return operation(node.operator, this.expression(node.left), this.expression(node.right));
      case "UnaryExpression":
        return node.operator === "!"
          ? { kind: "not", of: this.expression(node.argument) }
          : unread([this.expression(node.argument)]);
      case "UpdateExpression":
        return { kind: "assign", target: this.target(node.argument), value: UNREAD };
      case "ConditionalExpression": {
        const [test, then, otherwise] = this.all([node.test, node.consequent, node.alternate]);
        return { kind: "choice", test, then, otherwise };
      }
      case "AssignmentExpression":
        return this.assignment(node);
      case "SequenceExpression":
        return member({ kind: "list", items: this.all(node.expressions) }, node.expressions.length - 1);
      case "AwaitExpression":
      case "YieldExpression":
        return node.argument ? this.expression(node.argument) : UNREAD;
      case "TSAsExpression":
        return typed(this.expression(node.expression), typeOf(node.typeAnnotation));
      case "TSSatisfiesExpression":
      case "TSNonNullExpression":
      case "TSTypeAssertion":
      case "TSInstantiationExpression":
      case "TypeCastExpression":
      case "JSXExpressionContainer":
        return this.expression(node.expression);
      case "JSXElement":
        return this.element(node);
      case "JSXFragment":
        return unread(this.all(node.children));
      default:
        return UNREAD;
    }
  }
}
