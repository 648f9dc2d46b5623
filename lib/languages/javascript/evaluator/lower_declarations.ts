import type * as t from "@babel/types";
import { constant, CONSTRUCTOR, member, named, targetOf, THIS, typed, UNREAD } from "../../evaluator/tree.ts";
import type { ClassNode, Expression, FunctionNode, Parameter, Statement, Target } from "../../evaluator/tree.ts";

/** Generic types that stand for their argument, as far as its members go. */
const SEE_THROUGH = new Set(["Promise", "Readonly", "Awaited"]);

/** The class that an annotation names, if it names just one. */
export function typeOf(node: t.Node | null | undefined): Expression | undefined {
  switch (node?.type) {
    case "TSTypeAnnotation":
      return typeOf(node.typeAnnotation);
    case "TSTypeReference": {
      const isWrapper = node.typeName.type === "Identifier" && SEE_THROUGH.has(node.typeName.name);
      return typeOf(isWrapper ? node.typeParameters?.params[0] : node.typeName);
    }
    case "TSUnionType": {
      const types = node.types.flatMap((one) => typeOf(one) ?? []);
      return types.length === 1 ? types[0] : undefined;
    }
    case "TSQualifiedName":
      return member(typeOf(node.left) ?? UNREAD, node.right.name);
    case "Identifier":
      return named(node.name);
  }
}

/** Whether a parameter is named `fetch`, has its type, or has it as its default. */
function isFetch(node: t.Node | null | undefined): boolean {
  if (node?.type === "AssignmentPattern") return isFetch(node.left) || isFetch(node.right);
  if (node?.type === "Identifier") return node.name === "fetch" || isFetch(node.typeAnnotation);
  if (node?.type === "TSTypeAnnotation") return isFetch(node.typeAnnotation);
  if (node?.type === "TSQualifiedName") return isFetch(node.right);
  return node?.type === "TSTypeQuery" && isFetch(node.exprName);
}

export function lineOf(node: t.Node): number {
  return node.loc?.start.line ?? 1;
}

/** Declarations, statements and expressions hold each other, so each is one layer of the class that lowers them. */
export abstract class Declarations {
  abstract expression(node: t.Node): Expression;
  abstract statements(nodes: t.Statement[]): Statement[];

  keyOf(key: t.Node, isComputed: boolean | null | undefined): Expression {
    if (key.type === "PrivateName") return constant(`#${key.id.name}`);
    return key.type === "Identifier" && !isComputed ? constant(key.name) : this.expression(key);
  }

  private withDefault(node: t.Node): { target: Target; fallback?: Expression } {
    return node.type === "AssignmentPattern"
      ? { target: this.target(node.left), fallback: this.expression(node.right) }
      : { target: this.target(node) };
  }

  target(node: t.Node): Target {
    if (node.type !== "ObjectPattern" && node.type !== "ArrayPattern") return targetOf(this.expression(node));
    const all: (t.Node | null)[] = node.type === "ObjectPattern" ? node.properties : node.elements;
    const rest = all.find((one) => one?.type === "RestElement");
    const parts = all.flatMap((one, at) => {
      if (one?.type === "RestElement") return [];
      if (one?.type === "ObjectProperty") {
        return [{ key: this.keyOf(one.key, one.computed), ...this.withDefault(one.value) }];
      }
      return [{ key: constant(at), ...one ? this.withDefault(one) : { target: UNREAD } }];
    });
    return { kind: "pattern", parts, ...rest && { rest: this.target(rest.argument) } };
  }

  private parameter(node: t.Function["params"][number]): Parameter {
    if (node.type === "TSParameterProperty") return this.parameter(node.parameter);
    if (node.type === "RestElement") return { target: this.target(node.argument), rest: "positional" };
    const name = node.type === "AssignmentPattern" ? node.left : node;
    const stated = name.type === "Identifier" ? typeOf(name.typeAnnotation) : undefined;
    return { ...this.withDefault(node), type: isFetch(node) ? member(named("globalThis"), "fetch") : stated };
  }

  private decoratorsOf(node: t.Node): Expression[] | undefined {
    return "decorators" in node ? node.decorators?.map(({ expression }) => this.expression(expression)) : undefined;
  }

  functionOf(node: t.Function, name?: string): FunctionNode {
    const written = node.params.filter((one) => one.type !== "Identifier" || one.name !== "this");
    const properties = written.flatMap((one): Statement[] => {
      const place = one.type === "TSParameterProperty" ? this.parameter(one).target : undefined;
      return place?.kind === "name" ? [{ kind: "assign", target: member(named(THIS), place.name), value: place }] : [];
    });
    const body: Statement[] = node.body.type === "BlockStatement"
      ? this.statements(node.body.body)
      : [{ kind: "return", value: this.expression(node.body) }];
    return {
      kind: "function",
      name,
      parameters: written.map((one) => this.parameter(one)),
      body: [...properties, ...body],
      isMethod: node.type !== "ArrowFunctionExpression",
      isGetter: "kind" in node && node.kind === "get",
      returns: typeOf(node.returnType),
      decorators: this.decoratorsOf(node),
      line: lineOf("key" in node ? node.key : node),
      endLine: node.loc?.end.line ?? 1,
    };
  }

  classOf(node: t.Class): ClassNode {
    const made: ClassNode = {
      kind: "class",
      name: node.id?.name,
      bases: node.superClass ? [this.expression(node.superClass)] : [],
      members: [],
      fields: [],
      decorators: this.decoratorsOf(node),
      line: lineOf(node),
      endLine: node.loc?.end.line ?? 1,
    };
    for (const one of node.body.body) {
      const key = "key" in one ? this.keyOf(one.key, "computed" in one && one.computed) : UNREAD;
      if (key.kind !== "constant") continue;
      const name = String(key.value);
      if ((one.type === "ClassMethod" || one.type === "ClassPrivateMethod") && one.kind !== "set") {
        const own = one.kind === "constructor" ? CONSTRUCTOR : name;
        made.members.push([own, this.functionOf(one, own)]);
      } else if (one.type === "ClassProperty" || one.type === "ClassPrivateProperty") {
        const value = one.value ? this.expression(one.value) : typed(UNREAD, typeOf(one.typeAnnotation));
        if (value.kind === "function") value.name ??= name;
        if (value !== UNREAD) (one.static ? made.members : made.fields).push([name, value]);
      }
    }
    return made;
  }
}
