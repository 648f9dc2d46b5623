import { programOf } from "../../evaluator/lowering.ts";
import {
  aside,
  type ClassNode,
  constant,
  CONSTRUCTOR,
  declare,
  type FunctionNode,
  named,
  operation,
  perhaps,
  type Program,
  repeat,
  type Statement,
  THIS,
  UNREAD,
} from "../../evaluator/tree.ts";
import type { Parse } from "../../tree_sitter.ts";
import type { Node } from "../syntax/file.ts";
import { child, dottedName, parseTree } from "../syntax/tree.ts";
import { Expressions } from "./lower_expressions.ts";

/** Between a module and the name that is taken from it. With no name, it is the package at the top of `import a.b`. */
export const TAKES = ":";

const GETTER = /(^|\.)(cached_)?property$/;
const BUILT_IN_DECORATOR = /^(staticmethod|classmethod)$/;

type ClassBody = Pick<ClassNode, "kind" | "bases" | "members" | "fields">;

class Lowering extends Expressions {
  readonly stars: string[] = [];

  block(node: Node | undefined): Statement[] {
    return node?.children.flatMap((one) => this.#statement(one)) ?? [];
  }

  #statement(node: Node): Statement[] {
    const body = (of: Node | undefined = node): Statement[] =>
      this.block(of?.children.find(({ type }) => type === "block"));
    switch (node.type) {
      case "expression_statement":
        return node.children.flatMap((one) => this.#simple(one));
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
        return [node, ...node.children.filter(({ field }) => field === "alternative")].reduceRight<Statement[]>(
          (otherwise, clause) => {
            const test = child(clause, "condition");
            return test ? [{ kind: "if", test: this.expression(test), then: body(clause), otherwise }] : body(clause);
          },
          [],
        );
      case "for_statement":
        return [{
          kind: "each",
          target: this.target(child(node, "left")),
          of: this.expression(child(node, "right")),
          body: body(),
        }];
      case "while_statement":
        return [repeat([this.expression(child(node, "condition")), ...body()])];
      case "with_statement": {
        const items = node.children[0]?.children.flatMap(({ children }) => children.slice(0, 1)) ?? [];
        return [...items.map((item) => this.expression(item)), ...body()];
      }
      case "try_statement": {
        const [rest, handlers] = [true, false].map((isElse) =>
          node.children.slice(1).filter(({ type }) => (type === "else_clause") === isElse)
        );
        return [...handlers.map((one) => aside(body(one))), ...body(), ...rest.flatMap((one) => body(one))];
      }
      case "match_statement":
        return child(node, "body")?.children.map((one) => perhaps(body(one))) ?? [];
      default:
        return [];
    }
  }

  #simple(node: Node): Statement[] {
    if (node.type === "string") return [];
    if (node.type !== "assignment" && node.type !== "augmented_assignment") return [this.expression(node)];
    const [left, right] = [child(node, "left"), child(node, "right")];
    const target = this.target(left);
    if (node.type === "assignment") {
      return [{ kind: "declare", target, value: this.typed(this.expression(right), child(node, "type")) }];
    }
    const value = operation(this.between(left, right).slice(0, -1), this.expression(left), this.expression(right));
    return [{ kind: "declare", target, value }];
  }

  #imports(node: Node): Statement[] {
    const from = child(node, "module_name");
    const module = from && this.text(from).replace(/\s/g, "");
    if (module && node.children.some(({ type }) => type === "wildcard_import")) this.stars.push(module);
    return node.children.filter(({ field }) => field === "name").map((one): Statement => {
      const [alias, name = ""] = [child(one, "alias")?.name, dottedName(child(one, "name") ?? one)];
      const specifier = module ? module + TAKES + name : alias ? name : name + TAKES;
      return { ...declare(alias ?? name.split(".")[0], { kind: "import", specifier }), isLazy: true };
    });
  }

  #definition(whole: Node, isInClass: boolean): FunctionNode | ClassNode {
    const node = child(whole, "definition") ?? whole;
    const written = whole.children.filter(({ type }) => type === "decorator").map(({ children }) => children[0]);
    const names = written.map((one) => dottedName(one) ?? "");
    const shared = {
      name: child(node, "name")?.name,
      decorators: written.filter((_, at) => !GETTER.test(names[at]) && !BUILT_IN_DECORATOR.test(names[at])).map((one) =>
        this.expression(one)
      ),
      ...this.lines.rangeOf(node),
    };
    if (node.type === "class_definition") return { ...this.#classBody(node), ...shared };
    const parameters = this.parameters(child(node, "parameters"));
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
    const bases = child(node, "superclasses")?.children.filter(({ type }) => type !== "keyword_argument") ?? [];
    const made: ClassBody = {
      kind: "class",
      bases: bases.map((base) => this.type(base) ?? UNREAD),
      members: [],
      fields: [],
    };
    for (const one of child(node, "body")?.children ?? []) {
      const assignment = one.children[0]?.type === "assignment" ? one.children[0] : undefined;
      const [name, value] = [child(assignment, "left")?.name, child(assignment, "right")];
      if (one.type.endsWith("_definition")) {
        const definition = this.#definition(one, true);
        const isSetter = one.children.some((part) => part.type === "decorator" && this.text(part).endsWith(".setter"));
        if (definition.name && !isSetter) made.members.push([definition.name, definition]);
      } else if (name) {
        (value ? made.members : made.fields).push([
          name,
          this.typed(this.expression(value), child(assignment, "type")),
        ]);
      }
    }
    return made;
  }
}

export function lower(text: string, parse: Parse): Program {
  return programOf(() => {
    const [{ root, errorLine }, lowering] = [parseTree(text, parse), new Lowering(text)];
    return { body: lowering.block(root), stars: lowering.stars, errorLine };
  });
}
