import type { CodeSymbol, SymbolKind } from "../../../protocol/symbols.ts";
import { bodyAround } from "./builder.ts";
import type { Binding, Node, PythonFile, Scope } from "./file.ts";
import { basesOf, lastName } from "./nodes.ts";

const PROPERTY = /(^|_)(class|abstract)?property$|^(setter|getter|deleter|computed_field|declared_attr)$/;
const ENUM = /^((Int|Str|Repr)?(Enum|Flag)|(Text|Integer)Choices)$/;

export function isProperty({ decorators }: Scope): boolean {
  return decorators.some((name) => PROPERTY.test(name));
}

export function takesClass({ decorators, binding }: Scope): boolean {
  return decorators.some((name) => /^class_?(method|property)$/.test(name)) ||
    /^__(new|init_subclass|class_getitem)__$/.test(binding?.name ?? "");
}

export function annotationOf(binding: Binding): Node | undefined {
  if (binding.kind === "parameter") return binding.parameter.annotation;
  return binding.kind === "variable" ? binding.annotation : undefined;
}

/** The expression on the right of a plain `name = …`. */
export function assignedValue(binding: Binding): Node | undefined {
  const origin = binding.kind === "variable" ? binding.origin : undefined;
  return origin?.how === "value" && !origin.path ? origin.node : undefined;
}

export function isDunder(name: string): boolean {
  return /^__\w+__$/.test(name);
}

/** Whether a class declares a name, or assigns it to `self`. */
export function hasMember({ bindings, attributes }: Scope, name: string): boolean {
  return bindings.has(name) || attributes.has(name);
}

/** Whether a binding stands in a function that is not its scope: on `self`, or after `global` or `nonlocal`. */
export function isAssignedElsewhere({ node, isRemote }: Binding): boolean {
  return node.parent?.type === "attribute" || isRemote === true;
}

export function isProtocol(scope: Scope): boolean {
  return basesOf(scope.node).some((base) => {
    const name = lastName(base)?.name ?? "";
    const [imported] = scope.parent?.bindings.get(name) ?? [];
    return (imported?.kind === "import" ? imported.member : name) === "Protocol";
  });
}

export function isEnum(scope: Scope): boolean {
  return basesOf(scope.node).some((base) => ENUM.test(lastName(base)?.name ?? ""));
}

function kindOf(binding: Binding, container: Scope): SymbolKind | undefined {
  const inClass = container.kind === "class";
  switch (binding.kind) {
    case "class":
      return isProtocol(binding.body) ? "interface" : isEnum(binding.body) ? "enum" : "class";
    case "function":
      return !inClass ? "function" : isProperty(binding.body) ? "property" : "method";
    case "typeAlias":
      return "type";
    case "variable": {
      const isAssigned = binding.statement.type === "assignment" && binding.name !== "_" && binding.name !== "__all__";
      if (!isAssigned || binding.scope.kind === "function" || binding.scope.kind === "comprehension") return undefined;
      if (lastName(binding.annotation)?.name === "TypeAlias") return "type";
      return inClass ? "property" : binding.origin?.node.type === "lambda" ? "function" : "variable";
    }
  }
}

/** Overloads, a property's setter and a later assignment belong to the symbol before them. */
function continues(binding: Binding, previous: Binding): boolean {
  if (binding.kind === "variable") return true;
  if (binding.kind !== "function" || previous.kind !== "function") return false;
  return previous.body.decorators.includes("overload") ||
    binding.body.decorators.some((name) => /^(setter|deleter)$/.test(name));
}

/** A block also takes in the comments below it, which are not part of the symbol. */
function lastLeaf(statement: Node): Node {
  let node = statement;
  while (/^block$|_(definition|clause)$|^(if|for|while|try|with|match)_statement$/.test(node.type)) {
    const last = node.children.at(-1);
    if (!last) break;
    node = last;
  }
  return node;
}

/** Names the declarations of a file, and sets each binding's symbol. */
export function addSymbols(file: PythonFile): void {
  const { symbols, declared } = file;
  const namesakes = new Map<string, CodeSymbol[]>();
  // What a class declares itself goes before what its methods assign, and a module before what `global` assigns.
  const rank = (one: Binding): number => Number(isAssignedElsewhere(one) && one.scope.bindings.has(one.name));
  for (const binding of file.bindings.toSorted((a, b) => rank(a) - rank(b) || a.node.start - b.node.start)) {
    const { name, node, statement } = binding;
    const container = bodyAround(binding.scope);
    const kind = kindOf(binding, container);
    if (!kind) continue;
    const outer = container.binding?.symbol;
    const full = outer ? `${outer.name}.${name}` : name;
    const earlier = namesakes.getOrInsert(full, []);
    const endLine = file.lines.numberAt(lastLeaf(statement).end - 1);
    let symbol = earlier.at(-1);
    const previous = symbol && symbols.get(symbol)?.at(-1);
    if (!symbol || !previous || !continues(binding, previous)) {
      const isPublic = !name.startsWith("_") || isDunder(name);
      const local = container.kind === "function" || outer?.local;
      symbol = {
        file: file.path,
        name: earlier.length > 0 ? `${full}~${earlier.length + 1}` : full,
        kind,
        line: file.lines.numberAt(node.start),
        endLine,
        exported: !local && (outer ? outer.exported && isPublic : isPublic || file.all?.names.has(name) === true),
        ...local && { local },
      };
      earlier.push(symbol);
    } else if (binding.kind === "function") symbol.endLine = endLine;
    binding.symbol = symbol;
    symbols.getOrInsert(symbol, []).push(binding);
    if (!isAssignedElsewhere(binding)) declared.getOrInsert(statement, symbol);
  }
}

/** The innermost symbol that holds a node. */
export function enclosingSymbol(file: PythonFile, node: Node): CodeSymbol | undefined {
  for (let at: Node | undefined = node; at; at = at.parent) {
    const symbol = file.declared.get(at);
    if (symbol) return symbol;
  }
}

/** Decorators that change how a function or class works, and hand it to nobody. */
const PLAIN_DECORATOR =
  /^(staticmethod|classmethod|abstract\w*|\w*property|setter|getter|deleter|overload|override|final|wraps|(lru_)?cache|(async)?contextmanager|dataclass|total_ordering|runtime_checkable|unique|deprecated)$/;

/** Whether a decorator may keep it somewhere, or change how it is called. */
export function isRegistered({ decorators }: Scope): boolean {
  return decorators.some((name) => !PLAIN_DECORATOR.test(name));
}
