import type * as t from "@babel/types";
import { aside, constant, declare, member, named, repeat, switchOn, typed, UNREAD } from "../../evaluator/tree.ts";
import type { Case, Statement } from "../../evaluator/tree.ts";
import { Declarations, typeOf } from "./lower_declarations.ts";

/** Moves first what may be used above its declaration. */
export function hoisted(body: Statement[]): Statement[] {
  const isEarly = (one: Statement): boolean => one.kind === "declare" && (one.isLazy || one.value.kind === "function");
  return [...body.filter(isEarly), ...body.filter((one) => !isEarly(one))];
}

export abstract class Statements extends Declarations {
  statements(nodes: t.Statement[]): Statement[] {
    return hoisted(nodes.flatMap((one) => this.statement(one)));
  }

  private variable({ id, init }: t.VariableDeclarator): Statement {
    const value = init ? this.expression(init) : constant();
    if (id.type === "Identifier" && (value.kind === "function" || value.kind === "class")) value.name ??= id.name;
    const annotation = id.type === "Identifier" ? id.typeAnnotation : undefined;
    const known = value.kind === "function" ? value : typed(value, typeOf(annotation));
    return { kind: "declare", target: this.target(id), value: known };
  }

  /** Declares variables whose values are not followed. */
  private unknown(patterns: t.Node[]): Statement[] {
    return patterns.map((one) => ({ kind: "declare", target: this.target(one), value: UNREAD }));
  }

  /** A case with no statements shares those of the next. */
  private switchOf({ discriminant, cases }: t.SwitchStatement): Statement {
    const groups = Map.groupBy(cases, (_, at) => cases.slice(at).find(({ consequent }) => consequent.length > 0));
    const tested: Case[] = [];
    let fallback: Statement[] = [];
    for (const [last, group] of groups) {
      const written = last?.consequent.flatMap((one) => one.type === "BlockStatement" ? one.body : [one]) ?? [];
      const values = group.flatMap(({ test }) => test ? [this.expression(test)] : []);
      if (values.length < group.length) fallback = this.statements(written);
      else tested.push({ values, body: this.statements(written) });
    }
    return switchOn(this.expression(discriminant), tested, fallback);
  }

  statement(node: t.Statement): Statement[] {
    switch (node.type) {
      case "ExpressionStatement":
        return [this.expression(node.expression)];
      case "VariableDeclaration":
        return node.declare ? [] : node.declarations.map((one) => this.variable(one));
      case "FunctionDeclaration":
        return node.id ? [declare(node.id.name, this.functionOf(node, node.id.name))] : [];
      case "ClassDeclaration":
        return node.id ? [declare(node.id.name, this.classOf(node))] : [];
      case "TSEnumDeclaration": {
        const entries = node.members.map(({ id, initializer }) => ({
          key: this.keyOf(id, false),
          value: initializer ? this.expression(initializer) : UNREAD,
        }));
        return [declare(node.id.name, { kind: "object", entries })];
      }
      case "TSImportEqualsDeclaration": {
        const reference = node.moduleReference;
        if (reference.type !== "TSExternalModuleReference") return [];
        const args = [this.expression(reference.expression)];
        return [declare(node.id.name, { kind: "call", callee: named("require"), args, line: 0 })];
      }
      case "TSExportAssignment": {
        const value = this.expression(node.expression);
        return [{ kind: "assign", target: member(named("module"), "exports"), value }];
      }
      case "ReturnStatement":
        return [{ kind: "return", value: node.argument ? this.expression(node.argument) : constant() }];
      case "ThrowStatement":
        return [this.expression(node.argument), { kind: "throw" }];
      case "ContinueStatement":
        return [{ kind: "skip" }];
      case "BlockStatement":
        return [{ kind: "block", body: this.statements(node.body) }];
      case "LabeledStatement":
        return this.statement(node.body);
      case "IfStatement": {
        const otherwise = node.alternate ? this.statement(node.alternate) : [];
        return [{ kind: "if", test: this.expression(node.test), then: this.statement(node.consequent), otherwise }];
      }
      case "SwitchStatement":
        return [this.switchOf(node)];
      case "TryStatement": {
        const { param, body } = node.handler ?? {};
        const caught = [...this.unknown(param ? [param] : []), ...body ? this.statement(body) : []];
        const handler: Statement = body ? { kind: "block", body: caught } : { kind: "throw" };
        const finalizer = node.finalizer ? [aside(this.statement(node.finalizer))] : [];
        return [aside([handler]), ...finalizer, ...this.statement(node.block)];
      }
      case "ForOfStatement":
      case "ForInStatement": {
        const item = this.target(node.left.type === "VariableDeclaration" ? node.left.declarations[0].id : node.left);
        const body = this.statement(node.body);
        return [{ kind: "block", body: [{ kind: "each", target: item, of: this.expression(node.right), body }] }];
      }
      case "ForStatement": {
        const counters = node.init?.type === "VariableDeclaration" ? node.init.declarations : [];
        const start = this.unknown(counters.map(({ id }) => id));
        return [{ kind: "block", body: [...start, repeat(this.statement(node.body))] }];
      }
      case "WhileStatement":
      case "DoWhileStatement":
        return [repeat([this.expression(node.test), ...this.statement(node.body)])];
      default:
        return [];
    }
  }
}
