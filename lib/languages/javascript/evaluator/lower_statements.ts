import type * as t from "@babel/types";
import { constant, type Expression, member, named, perhaps, type Statement, UNREAD } from "../../evaluator/tree.ts";
import { classOf, functionOf, target, typed } from "./lower_declarations.ts";
import { expression, keyOf } from "./lower_expressions.ts";

/** Moves first what may be used above its declaration. */
export function hoisted(body: Statement[]): Statement[] {
  const isEarly = (one: Statement): boolean => one.kind === "declare" && (one.isLazy || one.value.kind === "function");
  return [...body.filter(isEarly), ...body.filter((one) => !isEarly(one))];
}

export function statements(nodes: t.Statement[]): Statement[] {
  return hoisted(nodes.flatMap(statement));
}

function declare(name: string, value: Expression): Statement[] {
  return [{ kind: "declare", target: named(name), value }];
}

function variable({ id, init }: t.VariableDeclarator): Statement {
  const value = init ? expression(init) : constant();
  if (id.type === "Identifier" && (value.kind === "function" || value.kind === "class")) value.name ??= id.name;
  const annotation = id.type === "Identifier" ? id.typeAnnotation : undefined;
  return { kind: "declare", target: target(id), value: value.kind === "function" ? value : typed(value, annotation) };
}

/** Each group of cases becomes a test. A case that falls through is taken to end. */
function switchOf({ discriminant, cases }: t.SwitchStatement): Statement[] {
  const subject = named("<switch>");
  const bodyOf = (nodes: t.Statement[]): Statement[] =>
    statements(
      nodes.flatMap((one) => one.type === "BlockStatement" ? one.body : [one]).filter(({ type }) =>
        type !== "BreakStatement"
      ),
    );
  const groups = cases.map(({ test }, at) => ({
    test,
    from: cases.slice(at).find(({ consequent }) => consequent.length > 0),
  }));
  const bodies = new Map(cases.map((one) => [one, bodyOf(one.consequent)]));
  const bodyFrom = (from?: t.SwitchCase): Statement[] => from && bodies.get(from) || [];
  let chain = bodyFrom(groups.find(({ test }) => !test)?.from);
  for (const [from, group] of [...Map.groupBy(groups, ({ from }) => from)].reverse()) {
    const tests = group.flatMap(({ test }): Expression[] =>
      test ? [{ kind: "operator", operator: "==", left: subject, right: expression(test) }] : []
    );
    if (tests.length < group.length) continue;
    const test = tests.reduce((left, right) => ({ kind: "operator", operator: "||", left, right }));
    chain = [{ kind: "if", test, then: bodyFrom(from), otherwise: chain }];
  }
  return [{ kind: "block", body: [...declare(subject.name, expression(discriminant)), ...chain] }];
}

function repeat(body: Statement[]): Statement {
  return { kind: "each", target: UNREAD, of: UNREAD, body };
}

export function statement(node: t.Statement): Statement[] {
  switch (node.type) {
    case "ExpressionStatement":
      return [expression(node.expression)];
    case "VariableDeclaration":
      return node.declare ? [] : node.declarations.map(variable);
    case "FunctionDeclaration":
      return node.id ? declare(node.id.name, functionOf(node, node.id.name)) : [];
    case "ClassDeclaration":
      return node.id ? declare(node.id.name, classOf(node)) : [];
    case "TSEnumDeclaration": {
      const entries = node.members.map(({ id, initializer }) => ({
        key: keyOf(id, false),
        value: initializer ? expression(initializer) : UNREAD,
      }));
      return declare(node.id.name, { kind: "object", entries });
    }
    case "TSImportEqualsDeclaration": {
      const reference = node.moduleReference;
      if (reference.type !== "TSExternalModuleReference") return [];
      return declare(node.id.name, {
        kind: "call",
        callee: named("require"),
        args: [expression(reference.expression)],
        line: 0,
      });
    }
    case "TSExportAssignment":
      return [{ kind: "assign", target: member(named("module"), "exports"), value: expression(node.expression) }];
    case "ReturnStatement":
      return [{ kind: "return", value: node.argument ? expression(node.argument) : constant() }];
    case "ThrowStatement":
      return [expression(node.argument), { kind: "throw" }];
    case "ContinueStatement":
      return [{ kind: "skip" }];
    case "BlockStatement":
      return [{ kind: "block", body: statements(node.body) }];
    case "LabeledStatement":
      return statement(node.body);
    case "IfStatement": {
      const otherwise = node.alternate ? statement(node.alternate) : [];
      return [{ kind: "if", test: expression(node.test), then: statement(node.consequent), otherwise }];
    }
    case "SwitchStatement":
      return switchOf(node);
    case "TryStatement": {
      const caught: Statement[] = node.handler?.param
        ? [{ kind: "declare", target: target(node.handler.param), value: UNREAD }]
        : [];
      const handler: Statement[] = node.handler
        ? [{ kind: "block", body: [...caught, ...statement(node.handler.body)] }]
        : [{ kind: "throw" }];
      // The handler and the finalizer are read for their calls. What follows goes on from the body.
      const aside = [handler, ...node.finalizer ? [statement(node.finalizer)] : []];
      return [...aside.map((body) => perhaps([...body, { kind: "throw" }])), ...statement(node.block)];
    }
    case "ForOfStatement":
    case "ForInStatement": {
      const item = target(node.left.type === "VariableDeclaration" ? node.left.declarations[0].id : node.left);
      return [{
        kind: "block",
        body: [{ kind: "each", target: item, of: expression(node.right), body: statement(node.body) }],
      }];
    }
    case "ForStatement": {
      const counters = node.init?.type === "VariableDeclaration" ? node.init.declarations : [];
      const start = counters.map(({ id }): Statement => ({ kind: "declare", target: target(id), value: UNREAD }));
      return [{ kind: "block", body: [...start, repeat(statement(node.body))] }];
    }
    case "WhileStatement":
    case "DoWhileStatement":
      return [repeat([expression(node.test), ...statement(node.body)])];
    default:
      return [];
  }
}
