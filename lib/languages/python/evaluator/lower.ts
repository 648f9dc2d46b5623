import type { Lowered } from "../../evaluator/lowering.ts";
import {
  aside,
  type ClassNode,
  constant,
  CONSTRUCTOR,
  declare,
  type Expression,
  type FunctionNode,
  lazy,
  named,
  operation,
  perhaps,
  repeat,
  type Statement,
  THIS,
  UNREAD,
} from "../../evaluator/tree.ts";
import { childrenIn } from "../../syntax_tree.ts";
import type { Parse } from "../../tree_sitter.ts";
import type { Node } from "../syntax/file.ts";
import { basesOf, branchesOf, calledName, child, decoratorsOf, importsIn, operatorOf } from "../syntax/nodes.ts";
import { parseTree } from "../syntax/tree.ts";
import { Expressions } from "./lower_expressions.ts";

/** Between a module and the name that is taken from it. With no name, it is the package at the top of `import a.b`. */
export const TAKES = ":";

const GETTER = /^(cached_)?property$/;
const BUILT_IN_DECORATOR = /^((cached_)?property|staticmethod|classmethod)$/;

type ClassBody = Pick<ClassNode, "kind" | "bases" | "members" | "fields">;

class Lowering extends Expressions {
  readonly stars: string[] = [];

  statement(node: Node): Statement[] {
    const body = (of: Node | undefined = node): Statement[] =>
      this.block(of?.children.find(({ type }) => type === "block"));
    const afterLoop = (): Statement[] => childrenIn(node, "alternative").map((clause) => perhaps(body(clause)));
    switch (node.type) {
      case "assignment":
        return [{ kind: "declare", target: this.target(node.children[0]), value: this.#assigned(node) }];
      case "augmented_assignment": {
        const [left, right] = this.all(node.children);
        const value = operation(operatorOf(node, this.lines.text).slice(0, -1), left, right ?? UNREAD);
        return [{ kind: "declare", target: this.target(node.children[0]), value }];
      }
      case "import_statement":
      case "import_from_statement":
        return this.#imports(node);
      case "function_definition":
      case "class_definition":
      case "decorated_definition": {
        const value = this.#definition(node, false);
        return value.name ? [declare(value.name, value)] : [];
      }
      case "return_statement":
        return [{ kind: "return", value: node.children[0] ? this.expression(node.children[0]) : constant(null) }];
      case "raise_statement":
        return [{ kind: "throw" }];
      case "continue_statement":
        return [{ kind: "skip" }];
      case "if_statement":
        return branchesOf(node).reduceRight<Statement[]>((otherwise, [test, block]) => {
          const then = this.block(block);
          return test ? [{ kind: "if", test: this.expression(test), then, otherwise }] : then;
        }, []);
      case "for_statement": {
        const [target, of] = [this.target(child(node, "left")), this.expression(child(node, "right"))];
        return [{ kind: "each", target, of, body: body() }, ...afterLoop()];
      }
      case "while_statement":
        return [repeat([this.expression(child(node, "condition")), ...body()]), ...afterLoop()];
      case "with_statement":
        return [...this.all(node.children[0].children), ...body()];
      case "try_statement": {
        const [rest, handlers] = [true, false].map((isElse) =>
          node.children.slice(1).filter(({ type }) => (type === "else_clause") === isElse)
        );
        return [...handlers.map((one) => aside(body(one))), ...body(), ...rest.flatMap((one) => body(one))];
      }
      case "match_statement":
        return [
          this.expression(child(node, "subject")),
          ...child(node, "body")?.children.map((one) => perhaps(body(one))) ?? [],
        ];
      case "assert_statement":
        return [this.expression(node.children[0])];
      default:
        return /^(string|ERROR)$|_statement$/.test(node.type) ? [] : [this.expression(node)];
    }
  }

  #assigned(assignment: Node): Expression {
    return this.typed(this.expression(child(assignment, "right")), child(assignment, "type"));
  }

  #imports(node: Node): Statement[] {
    return importsIn(node, this.lines.text).flatMap(([{ name }, { module, member, bindsTop }]) => {
      // The last star import that has a name gives it its value.
      if (member === "*") this.stars.unshift(module);
      const specifier = member || bindsTop ? module + TAKES + (member ?? "") : module;
      return name ? lazy(name, { kind: "import", specifier }) : [];
    });
  }

  #definition(whole: Node, isInClass: boolean): FunctionNode | ClassNode {
    const node = child(whole, "definition") ?? whole;
    const written = decoratorsOf(whole);
    const names = written.map(calledName);
    const shared = {
      name: child(node, "name")?.name,
      decorators: this.all(written.filter((_, at) => !BUILT_IN_DECORATOR.test(names[at]))),
      ...this.lines.rangeOf(node),
    };
    if (node.type === "class_definition") return { ...this.#classBody(node), ...shared };
    const parameters = this.parameters(node);
    const isMethod = isInClass && !names.includes("staticmethod");
    const self = isMethod && !parameters[0]?.rest ? parameters.shift() : undefined;
    const receiver: Statement[] = self ? [{ kind: "declare", target: self.target, value: named(THIS) }] : [];
    return {
      kind: "function",
      ...shared,
      ...shared.name === "__init__" && { name: CONSTRUCTOR },
      parameters,
      body: [...receiver, ...this.block(child(node, "body"))],
      isMethod,
      isGetter: names.some((name) => GETTER.test(name)),
      returns: this.type(child(node, "return_type")),
    };
  }

  #classBody(node: Node): ClassBody {
    const bases = basesOf(node).map((base) => this.type(base) ?? UNREAD);
    const made: ClassBody = { kind: "class", bases, members: [], fields: [] };
    for (const one of child(node, "body")?.children ?? []) {
      const name = one.type === "assignment" && one.children[0].name;
      if (name) (child(one, "right") ? made.members : made.fields).push([name, this.#assigned(one)]);
      else if (one.type.endsWith("_definition") && !decoratorsOf(one).map(calledName).includes("setter")) {
        const definition = this.#definition(one, true);
        if (definition.name) made.members.push([definition.name, definition]);
      }
    }
    return made;
  }
}

export function lower(text: string, parse: Parse): Lowered {
  const [{ root, errorLine }, lowering] = [parseTree(text, parse), new Lowering(text)];
  return { body: lowering.block(root), stars: lowering.stars, errorLine };
}
