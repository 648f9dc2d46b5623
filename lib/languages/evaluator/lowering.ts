import { Lines } from "../../text/lines.ts";
import type { NodeOf } from "../syntax_tree.ts";
import { constant, type Expression, named, type Program, type Statement, typed } from "./tree.ts";

/** A lowered file, with the line of its first syntax error. */
export type Lowered = Pick<Program, "body" | "stars"> & { errorLine?: number };

/** What lowering has in common in the languages that tree-sitter parses. */
export abstract class TreeLowering<Own extends NodeOf<Own>> {
  readonly lines: Lines;

  constructor(source: string) {
    this.lines = new Lines(source);
  }

  /** The class that a type's syntax names, if it names just one. */
  abstract type(node: Own | undefined): Expression | undefined;

  abstract expression(node: Own | undefined): Expression;
  abstract statement(node: Own): Statement[];

  all(nodes: Own[]): Expression[] {
    return nodes.map((one) => this.expression(one));
  }

  block(node: Own | undefined): Statement[] {
    return node?.children.flatMap((one) => this.statement(one)) ?? [];
  }

  text(node: Own | undefined): string {
    return node ? this.lines.text.slice(node.start, node.end) : "";
  }

  typed(value: Expression, node: Own | undefined): Expression {
    return typed(value, this.type(node));
  }

  integer(node: Own): Expression {
    return constant(Number(this.text(node).replaceAll("_", "")) || 0);
  }

  /** A call of one of the dialect's own functions, which stands for a piece of syntax. */
  helper(name: string, node: Own, args: Expression[]): Expression {
    return { kind: "call", callee: named(name), args, line: this.lines.numberAt(node.start) };
  }
}
