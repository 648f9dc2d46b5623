import { classOfMethod } from "../syntax/builder.ts";
import type { Node } from "../syntax/file.ts";
import { isEnum, takesClass } from "../syntax/symbols.ts";
import { argumentsOf, operatorOf, stringValue, subscriptsOf } from "../syntax/nodes.ts";
import type { Program } from "./program.ts";
import { argumentsIn } from "./signatures.ts";
import { classesOf, classValue, functionValue, hasUnknown, instance, mapType, NONE, union, UNKNOWN } from "./values.ts";
import type { Type } from "./values.ts";

const OPERATORS: Record<string, string> = {
  "+": "add",
  "-": "sub",
  "*": "mul",
  "/": "truediv",
  "//": "floordiv",
  "%": "mod",
  "**": "pow",
  "@": "matmul",
  "|": "or",
  "&": "and",
  "^": "xor",
  "<<": "lshift",
  ">>": "rshift",
};
const SIDES = ["keys", "values"];

/** The type of an expression, from those of its parts. */
export function infer(node: Node, program: Program): Type {
  const { typeOf, variables, operations } = program;
  const [first, second, third] = node.children;
  const text = node.scope?.file.text ?? "";
  const made = (of: string, literal?: string): Type => [instance(program.stubClass(of), [], { exact: true, literal })];
  switch (node.type) {
    case "identifier":
      return variables.at(node, () => variables.ofAll(program.names.meaningsOf(node)));
    case "attribute":
      return variables.at(node, () => program.members.typeOf(typeOf(first), second?.name ?? ""));
    case "call":
      return specialCall(node, program) ?? program.calls.resultOf(typeOf(first), argumentsIn(node, typeOf));
    case "subscript":
      return subscript(node, program);
    case "await":
      return operations.awaited(typeOf(first));
    case "list_splat":
      return typeOf(first);
    case "named_expression":
      return typeOf(second);
    case "boolean_operator":
      return union([typeOf(first), typeOf(second)]);
    case "conditional_expression":
      return union([typeOf(first), typeOf(third)]);
    case "binary_operator":
      return binary(typeOf(first), OPERATORS[operatorOf(node, text)], typeOf(second), program);
    case "unary_operator":
      if (first?.type === "integer") return made("int", text.slice(node.start, node.end));
      return operations.special(typeOf(first), { "-": "__neg__", "+": "__pos__" }[text[node.start]] ?? "__invert__");
    case "lambda":
      return node.scope ? [functionValue(node.scope)] : UNKNOWN;
    case "none":
      return NONE;
    case "string":
    case "concatenated_string": {
      const value = stringValue(node, text);
      return made("str", value !== undefined && value.length < 100 ? `"${value}` : undefined);
    }
    case "integer":
      return made("int", text.slice(node.start, node.end));
    case "float":
      return made("float");
    case "true":
    case "false":
      return made("bool", node.type);
    case "not_operator":
      return made("bool");
    default:
      return collection(node, program);
  }
}

function collection({ type, children }: Node, program: Program): Type {
  const { typeOf, operations } = program;
  // A long list of literals would otherwise have as many types.
  const widened = (types: Type[]): Type =>
    types.length === 0
      ? UNKNOWN
      : mapType(union(types), (value) => value.kind === "instance" && value.literal ? [instance(value.of)] : [value]);
  const itemOf = (node: Node): Type => node.type === "list_splat" ? operations.iterate(typeOf(node)) : typeOf(node);
  const parts = /_comprehension$|^generator/.test(type) ? children.slice(0, 1) : children;
  if (type === "tuple" && children.every((one) => one.type !== "list_splat")) {
    return program.tuple(children.map(typeOf));
  }
  if (type === "generator_expression") return program.builtin("Iterator", widened(parts.map(itemOf)));
  const [, name] = /^(list|set|tuple|dict)(ionary)?(_comprehension)?$/.exec(type) ?? [];
  if (name !== "dict") return name ? program.builtin(name, widened(parts.map(itemOf))) : UNKNOWN;
  const sideOf = ({ type, children }: Node, at: number): Type =>
    type === "pair" ? typeOf(children[at]) : operations.iterate(operations.special(typeOf(children[0]), SIDES[at]));
  return program.builtin("dict", ...SIDES.map((_, at) => widened(parts.map((part) => sideOf(part, at)))));
}

function binary(left: Type, operator: string | undefined, right: Type, program: Program): Type {
  // `A | B` as `isinstance` takes it.
  if (operator === "or" && left.some(({ kind }) => kind === "class")) return union([left, right]);
  const result = program.operations.special(left, `__${operator}__`, right);
  const reflected = hasUnknown(result) ? program.operations.special(right, `__r${operator}__`, left) : UNKNOWN;
  return hasUnknown(reflected) ? result : reflected;
}

function subscript(node: Node, program: Program): Type {
  const indexes = subscriptsOf(node);
  return mapType(program.typeOf(node.children[0]), (value) => {
    if (value.kind === "class") {
      if (value.of.kind !== "instance") return UNKNOWN;
      if (isEnum(value.of.of)) return [value.of];
      return [classValue(instance(value.of.of, indexes.map((one) => program.annotations.typeOf(one)), value.of))];
    }
    if (indexes[0]?.type !== "slice") {
      return program.operations.index(value, indexes.length === 1 ? program.typeOf(indexes[0]) : UNKNOWN);
    }
    const isBuiltin = value.kind === "instance" && value.of.file === program.stubs;
    return isBuiltin ? [instance(value.of, value.args)] : program.operations.index(value, UNKNOWN);
  });
}

/** Calls whose result no signature can state. */
function specialCall(call: Node, program: Program): Type | undefined {
  const [callee] = program.typeOf(call.children[0]);
  const { scope } = call;
  if (callee?.kind !== "outside" || !scope) return undefined;
  const [first, second, third] = argumentsOf(call);
  switch (callee.name) {
    case "builtins.super":
      return superOf(call, first, program);
    case "builtins.type":
      return second ? UNKNOWN : classesOf(program.typeOf(first));
    case "typing.cast":
      return program.annotations.typeOf(first);
    case "builtins.getattr": {
      const name = stringValue(second, scope.file.text);
      return name
        ? union([program.members.typeOf(program.typeOf(first), name), third ? program.typeOf(third) : []])
        : UNKNOWN;
    }
    case "builtins.staticmethod":
    case "builtins.classmethod":
      return program.typeOf(first);
    case "importlib.import_module":
      return program.names.moduleAt(scope.file.path, stringValue(first, scope.file.text) ?? "");
    case "builtins.object.__new__":
      return program.annotations.instancesOf(program.typeOf(first));
  }
}

function superOf(call: Node, named: Node | undefined, program: Program): Type {
  let method = call.scope;
  while (method && !classOfMethod(method)) method = method.parent;
  const owner = method && classOfMethod(method);
  if (!method || !owner) return UNKNOWN;
  const [start] = named ? program.annotations.typeOf(named) : [];
  const self = program.classes.selfOf(owner);
  const receiver = takesClass(method) ? classValue(self) : self;
  return [{ kind: "super", key: "super", after: start?.kind === "instance" ? start.of : owner, receiver }];
}
