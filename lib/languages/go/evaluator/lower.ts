import type { Lowered } from "../../evaluator/lowering.ts";
import {
  constant,
  declare,
  type Expression,
  lazy,
  named,
  operation,
  repeat,
  type Statement,
  switchOn,
  type Target,
  targetOf,
  THIS,
  tuple,
  UNREAD,
} from "../../evaluator/tree.ts";
import { child, childrenIn, type Node } from "../../syntax_tree.ts";
import type { Parse } from "../../tree_sitter.ts";
import { customaryName } from "../modules/modules.ts";
import { parseTree } from "../syntax/tree.ts";
import { Expressions } from "./lower_expressions.ts";

/** The function that gives the pairs which `range` goes through, and the one that a type is when it converts. */
export const RANGE = "<range>";
export const CONVERT = "<convert>";

function specsOf(node: Node): Node[] {
  return node.children.flatMap((one) => one.type.endsWith("_list") ? one.children : [one]);
}

class Lowering extends Expressions {
  /** A package's declarations have no order, so each is worked out when it is needed. A method's name is `Type.Name`. */
  topLevel(node: Node): Statement[] {
    const name = this.text(child(node, "name"));
    switch (node.type) {
      case "import_declaration":
        return specsOf(node).flatMap((spec) => {
          const specifier = this.text(child(spec, "path")).slice(1, -1);
          return lazy(this.text(child(spec, "name")) || customaryName(specifier), { kind: "import", specifier });
        });
      case "function_declaration":
        return [lazy(name === "init" ? `init ${node.start}` : name, this.function(node, name))];
      case "method_declaration": {
        const receiver = child(node, "receiver")?.children[0];
        const type = receiver && child(receiver, "type");
        const method = this.function(node, `${/\w+/.exec(this.text(type))?.[0]}.${name}`);
        method.body.unshift(lazy(this.text(receiver && child(receiver, "name")), this.typed(named(THIS), type)));
        return [lazy(method.name ?? name, { ...method, isMethod: true })];
      }
      default:
        return this.statement(node, true).map((one) => one.kind === "declare" ? { ...one, isLazy: true } : one);
    }
  }

  statement(node: Node | undefined, isTop = false): Statement[] {
    if (!node) return [];
    const [first] = node.children;
    const field = (name: string): Node | undefined => child(node, name);
    const scoped = (rest: Statement[]): Statement[] => {
      const start = field("initializer");
      return start ? [{ kind: "block", body: [...this.statement(start), ...rest] }] : rest;
    };
    switch (node.type) {
      case "statement_list":
      case "labeled_statement":
        return this.block(node);
      case "block":
        return [{ kind: "block", body: this.block(node) }];
      case "expression_statement":
      case "go_statement":
      case "defer_statement":
        return [this.expression(first)];
      case "send_statement":
      case "receive_statement":
        return [this.expression(node)];
      case "var_declaration":
      case "const_declaration":
        return specsOf(node).flatMap((spec) => this.#variables(spec, isTop));
      case "type_declaration":
        return node.children.map((spec) => this.#type(spec));
      case "short_var_declaration":
        return [{ kind: "declare", ...this.#assigned(first.children, field("right")) }];
      case "assignment_statement": {
        const { target, value } = this.#assigned(first.children, field("right"));
        const operator = this.operator(first, field("right")).slice(0, -1);
        const combined = operator ? operation(operator, this.expression(first), value) : value;
        return [{ kind: "assign", target, value: combined }];
      }
      case "inc_statement":
      case "dec_statement":
        return [{ kind: "assign", target: this.#target(first), value: UNREAD }];
      case "return_statement":
        return [{ kind: "return", value: first ? this.expression(first) : this.namedResults }];
      case "continue_statement":
        return [{ kind: "skip" }];
      case "if_statement": {
        const [then, otherwise] = [field("consequence"), field("alternative")].map((one) => this.statement(one));
        return scoped([{ kind: "if", test: this.expression(field("condition")), then, otherwise }]);
      }
      case "for_statement":
        return [{ kind: "block", body: this.#loop(first, this.block(field("body"))) }];
      case "expression_switch_statement":
      case "type_switch_statement":
      case "select_statement":
        return scoped([this.#cases(node)]);
      default:
        return [];
    }
  }

  #target(node: Node | undefined): Target {
    const target = targetOf(this.expression(node));
    return target.kind === "name" && target.name === "_" ? UNREAD : target;
  }

  /** In `value, ok := table[key]` the right side gives the first alone. */
  #assigned(left: Node[], right: Node | undefined): { target: Target; value: Expression } {
    const [targets, value] = [left.map((one) => this.#target(one)), this.expression(right)];
    if (targets.length === 1) return { target: targets[0], value };
    const isSeveral = value.kind === "call" || value.kind === "list";
    return { target: tuple(targets), value: isSeveral ? value : { kind: "list", items: [value] } };
  }

  #variables(spec: Node, isTop: boolean): Statement[] {
    const names = childrenIn(spec, "name");
    const [type, values] = [child(spec, "type"), child(spec, "value")];
    if (values && values.children.length !== names.length) {
      return [{ kind: "declare", ...this.#assigned(names, values) }];
    }
    // Some function sets a package's variable before it is used.
    const zeroOf = (name: string): Expression => isTop ? UNREAD : this.zero(name, type);
    return names.map((name) => this.text(name)).map((name, at) =>
      declare(name, this.typed(values ? this.expression(values.children[at]) : zeroOf(name), type))
    );
  }

  #type(spec: Node): Statement {
    const [name, type] = [this.text(child(spec, "name")), child(spec, "type")];
    const alias = spec.type === "type_alias" ? this.type(type) : undefined;
    return declare(name, type?.type === "struct_type" ? this.struct(type, name) : alias ?? named(CONVERT));
  }

  #loop(head: Node, body: Statement[]): Statement[] {
    if (head.type === "range_clause") {
      const target = tuple(child(head, "left")?.children.map((one) => this.#target(one)) ?? []);
      return [{ kind: "each", target, of: this.helper(RANGE, head, [this.expression(child(head, "right"))]), body }];
    }
    if (head.type !== "for_clause") return [repeat(head.type === "block" ? body : [this.expression(head), ...body])];
    // The update comes first, so that the body does not take a counter's first value for its only one.
    const [start, update] = ["initializer", "update"].map((field) => this.statement(child(head, field)));
    return [...start, repeat([...update, this.expression(child(head, "condition")), ...body])];
  }

  #cases(node: Node): Statement {
    const [subject, alias] = [child(node, "value"), child(node, "alias")];
    const bodyOf = (clause: Node | undefined): Statement[] => {
      const narrowed = alias
        ? [declare(this.text(alias), this.typed(this.expression(subject), child(clause, "type")))]
        : [];
      return [{ kind: "block", body: [...narrowed, ...this.block(clause)] }];
    };
    const clauses = node.children.filter(({ type }) => /^(expression|type|communication)_case$/.test(type));
    const cases = clauses.map((one) => ({
      values: this.all(child(one, "value")?.children ?? []),
      body: bodyOf(one),
    }));
    const fallback = node.children.find(({ type }) => type === "default_case");
    return switchOn(subject ? this.expression(subject) : constant(true), cases, bodyOf(fallback));
  }
}

export function lower(text: string, parse: Parse): Lowered {
  const [{ nodes, errorLine }, lowering] = [parseTree(text, parse), new Lowering(text)];
  return { body: nodes.flatMap((node) => lowering.topLevel(node)), stars: [], errorLine };
}
