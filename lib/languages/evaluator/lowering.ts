import { Lines } from "../../text/lines.ts";
import { messageOf } from "../../text/words.ts";
import type { Node } from "../syntax_tree.ts";
import { constant, type Expression, named, type Program, typed } from "./tree.ts";

/** What lowering has in common in the languages that tree-sitter parses. */
export abstract class TreeLowering<Own extends Node> {
  readonly lines: Lines;

  constructor(source: string) {
    this.lines = new Lines(source);
  }

  /** The class that a type's syntax names, if it names just one. */
  abstract type(node: Own | undefined): Expression | undefined;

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

/** A file as the evaluator reads it. It never throws. */
export function programOf(lower: () => Pick<Program, "body" | "stars"> & { errorLine?: number }): Program {
  try {
    const { errorLine, ...program } = lower();
    return errorLine ? { ...program, failure: `syntax error at line ${errorLine}` } : program;
  } catch (error) {
    return { body: [], stars: [], failure: messageOf(error) };
  }
}
