import type * as t from "@babel/types";
import {
  constant,
  CONSTRUCTOR,
  type Entry,
  type Expression,
  member,
  named,
  SUPER,
  THIS,
  UNREAD,
  unread,
} from "../../evaluator/tree.ts";
import { classOf, functionOf, target, typed } from "./lower_declarations.ts";

export function lineOf(node: t.Node): number {
  return node.loc?.start.line ?? 1;
}

export function keyOf(key: t.Node, isComputed: boolean | null | undefined): Expression {
  if (key.type === "PrivateName") return constant(`#${key.id.name}`);
  return key.type === "Identifier" && !isComputed ? constant(key.name) : expression(key);
}

function entry(node: t.ObjectExpression["properties"][number]): Entry {
  if (node.type === "SpreadElement") return { value: expression(node.argument) };
  const key = keyOf(node.key, node.computed);
  const value = node.type === "ObjectMethod" ? functionOf(node) : expression(node.value);
  if (value.kind === "function" && key.kind === "constant") value.name ??= String(key.value);
  return { key, value };
}

function call(node: t.CallExpression | t.OptionalCallExpression | t.NewExpression): Expression {
  const { callee } = node;
  return {
    kind: "call",
    callee: callee.type === "Super" ? member(named(SUPER), CONSTRUCTOR) : expression(callee),
    args: node.arguments.map(expression),
    line: lineOf("property" in callee ? callee.property : callee),
  };
}

function binary({ operator, left, right }: t.BinaryExpression): Expression {
  const sides = { left: expression(left), right: expression(right) };
  if (operator === "+") return { kind: "operator", operator, ...sides };
  if (!/^[=!]==?$/.test(operator)) return unread([sides.left, sides.right]);
  const equal: Expression = { kind: "operator", operator: "==", ...sides };
  return operator.startsWith("!") ? { kind: "not", of: equal } : equal;
}

function assignment({ operator: written, left, right }: t.AssignmentExpression): Expression {
  const operator = (["+", "||", "&&", "??"] as const).find((one) => written === `${one}=`);
  const given = expression(right);
  const value: Expression = operator ? { kind: "operator", operator, left: expression(left), right: given } : given;
  return { kind: "assign", target: target(left), value: operator || written === "=" ? value : unread([given]) };
}

function tagOf(name: t.JSXOpeningElement["name"]): Expression {
  if (name.type === "JSXMemberExpression") return member(tagOf(name.object), name.property.name);
  return name.type === "JSXIdentifier" ? named(name.name) : UNREAD;
}

/** A component is called only if it is given what may be a URL. Following every one would read the whole page anew. */
function element({ openingElement: { name, attributes }, children }: t.JSXElement): Expression {
  const entries = attributes.map((one): Entry =>
    one.type === "JSXSpreadAttribute" ? { value: expression(one.argument) } : {
      key: constant(one.name.type === "JSXIdentifier" ? one.name.name : ""),
      value: one.value ? expression(one.value) : constant(true),
    }
  );
  const isComponent = name.type !== "JSXIdentifier" || /^[A-Z]/.test(name.name);
  const hasUrl = entries.some(({ key }) =>
    key?.kind === "constant" && /(url|uri|endpoint|path|action|route)$/i.test(String(key.value))
  );
  const own: Expression[] = isComponent && hasUrl
    ? [{ kind: "call", callee: tagOf(name), args: [{ kind: "object", entries }], line: lineOf(name) }]
    : entries.map(({ value }) => value);
  return unread([...own, ...children.map(expression)]);
}

export function expression(node: t.Node): Expression {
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
      const parts = node.quasis.flatMap((
        { value },
        at,
      ) => [constant(value.cooked ?? ""), ...node.expressions.slice(at, at + 1).map(expression)]);
      return parts.length === 1 ? parts[0] : { kind: "template", parts };
    }
    case "TaggedTemplateExpression":
      return unread(node.quasi.expressions.map(expression));
    case "MemberExpression":
    case "OptionalMemberExpression":
      return { kind: "member", object: expression(node.object), key: keyOf(node.property, node.computed) };
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      return call(node);
    case "ImportExpression":
      return node.source.type === "StringLiteral" ? { kind: "import", specifier: node.source.value } : UNREAD;
    case "ArrayExpression":
      return { kind: "list", items: node.elements.map((item) => item ? expression(item) : constant()) };
    case "SpreadElement":
      return { kind: "spread", of: expression(node.argument) };
    case "ObjectExpression":
      return { kind: "object", entries: node.properties.map(entry) };
    case "ArrowFunctionExpression":
      return functionOf(node);
    case "FunctionExpression":
    case "FunctionDeclaration":
      return functionOf(node, node.id?.name);
    case "ClassExpression":
    case "ClassDeclaration":
      return classOf(node);
    case "BinaryExpression":
      return binary(node);
    case "LogicalExpression":
      return { kind: "operator", operator: node.operator, left: expression(node.left), right: expression(node.right) };
    case "UnaryExpression":
      return node.operator === "!"
        ? { kind: "not", of: expression(node.argument) }
        : unread([expression(node.argument)]);
    case "UpdateExpression":
      return { kind: "assign", target: target(node.argument), value: UNREAD };
    case "ConditionalExpression":
      return {
        kind: "choice",
        test: expression(node.test),
        then: expression(node.consequent),
        otherwise: expression(node.alternate),
      };
    case "AssignmentExpression":
      return assignment(node);
    case "SequenceExpression":
      return member({ kind: "list", items: node.expressions.map(expression) }, node.expressions.length - 1);
    case "AwaitExpression":
    case "YieldExpression":
      return node.argument ? expression(node.argument) : UNREAD;
    case "TSAsExpression":
      return typed(expression(node.expression), node.typeAnnotation);
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
    case "TSInstantiationExpression":
    case "TypeCastExpression":
    case "JSXExpressionContainer":
      return expression(node.expression);
    case "JSXElement":
      return element(node);
    case "JSXFragment":
      return unread(node.children.map(expression));
    default:
      return UNREAD;
  }
}
