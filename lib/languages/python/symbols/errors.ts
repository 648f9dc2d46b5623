import type { CodeError, CodeErrors } from "../../language.ts";
import { submoduleOf } from "../imports/modules.ts";
import type { Binding, Node, PythonFile, Scope } from "../syntax/file.ts";
import { isDunder, isRegistered } from "../syntax/symbols.ts";
import { expressionOf } from "../syntax/nodes.ts";
import { instanceBehind } from "../types/receivers.ts";
import { isBinding } from "../types/names.ts";
import type { Program } from "../types/program.ts";
import { argumentsIn, matchArguments, signaturesOf } from "../types/signatures.ts";
import { concrete } from "../types/generics.ts";
import { type Type, UNKNOWN, type Value } from "../types/values.ts";

interface Found extends Pick<CodeError, "code" | "message"> {
  node: Node;
}

/** Only the built-in functions make names. A method such as `session.exec(…)` makes none. */
const MAKES_NAMES = /(?<![\w.]|def )((globals|vars|locals)\(\)|exec\()|\bsys\.modules\[/;
const MAKES_MEMBERS = /\bsetattr\(|__dict__|__getattribute__|\bvars\(|\bmetaclass\b/;
const EXPECTS_FAILURE = /^[^:]*\b(Import|ModuleNotFound|Attribute|Name|Type)Error\b/;

/** Whether a module's text shows every name that it has. */
function isClosed(start: PythonFile | undefined, program: Program): boolean {
  const files = new Set([start]);
  for (const file of files) {
    if (!file || file.errorLine || file.scope.bindings.has("__getattr__") || MAKES_NAMES.test(file.text)) return false;
    for (const star of file.scope.bindings.get("*") ?? []) {
      const [value] = star.kind === "import" ? program.names.moduleAt(file.path, star.module) : [];
      files.add(value?.kind === "module" ? program.file(value.place.file) : undefined);
    }
  }
  return true;
}

/** Code under `except` or `pytest.raises` may be meant to fail. */
function isGuarded(node: Node, { text }: PythonFile): boolean {
  for (let at: Node | undefined = node; at; at = at.parent) {
    const inner = at.type === "try_statement" || at.type === "with_statement" ? at.children : [];
    const clauses = inner.filter(({ type }) => type === "except_clause" || type === "with_clause");
    if (clauses.some(({ start }) => EXPECTS_FAILURE.test(text.slice(start, start + 200)))) return true;
  }
  return false;
}

function isQuoted(node: Node): boolean {
  let at = node.parent;
  while (at && at.type !== "string" && at.type !== "interpolation") at = at.parent;
  return at?.type === "string";
}

function inImport(binding: Binding, program: Program): Found | undefined {
  if (binding.kind !== "import") return undefined;
  const { module, member, node, scope: { file } } = binding;
  const imports = program.importsOf(file.path);
  // The graph already has a missing module as a problem.
  if (imports.get(module)?.type === "missing") return undefined;
  if (!member || member === "*" || imports.has(submoduleOf(module, member))) return undefined;
  const [value] = program.names.moduleAt(file.path, module);
  return lacks(value, member, program)
    ? { node, code: "no-name", message: `Module "${module}" has no "${member}".` }
    : undefined;
}

function inName(node: Node, program: Program): Found | undefined {
  const { name } = node;
  if (isDunder(name) || program.names.reaching(node).length > 0 || program.names.unbound(node)[0] !== UNKNOWN) {
    return undefined;
  }
  // gettext installs `_`, and a string in an annotation may be mere prose.
  if (name === "_" || isQuoted(node)) return undefined;
  return { node, code: "undefined", message: `"${name}" is not defined.` };
}

function inMember(node: Node, program: Program): Found | undefined {
  const object = expressionOf(node).children[0];
  const receivers = concrete(program.typeOf(object)).filter(({ kind }) => kind !== "none");
  if (receivers.length === 0 || !receivers.every((receiver) => lacks(receiver, node.name, program))) return undefined;
  const [first] = receivers;
  const owner = first.kind === "module" ? first.place.file : instanceBehind(first)?.of.binding?.name;
  return { node, code: "no-member", message: `"${owner}" has no "${node.name}".` };
}

function lacks(receiver: Value, name: string, program: Program): boolean {
  const hasIt = (type: Type): boolean => program.members.of(type, name).some(({ meanings }) => meanings.length > 0);
  if (isDunder(name) || hasIt([receiver])) return false;
  const self = instanceBehind(receiver);
  if (receiver.kind === "module" ? !isClosed(program.file(receiver.place.file), program) : !self) return false;
  // Anyone may assign an attribute from outside, or test for it first.
  const isSetElsewhere = new RegExp(String.raw`(?<!\bself)\.${name}\s*=[^=]|\b(set|has)attr\([^\n]*["']${name}["']`);
  if (program.pathsWith(name, isSetElsewhere).length > 0) return false;
  if (!self) return true;
  const isMadeAtRunTime = program.classes.ancestryOf(self.of).order.some((of) =>
    isRegistered(of) || of.file.errorLine || of.bindings.has("__slots__") ||
    MAKES_MEMBERS.test(of.file.text.slice(of.node.start, of.node.end))
  );
  // A class has these from `type` and `ABCMeta`.
  if (isMadeAtRunTime || (receiver.kind === "class" && /^(mro|register)$/.test(name))) return false;
  // A mixin counts on what the classes that use it have.
  const family = self.exact ? [] : program.families.of(self.of);
  return !hasIt(family.map((scope) => program.classes.own(scope)));
}

function inCall(node: Node, program: Program): Found | undefined {
  const callee = expressionOf(node);
  const call = callee.field === "function" ? callee.parent : undefined;
  const meanings = call ? program.meaningsOf(node) : [];
  const [named] = meanings.filter(isBinding);
  if (!call || meanings.length !== 1 || (named?.kind !== "function" && named?.kind !== "class")) return undefined;
  const values = named.kind === "class" ? constructorOf(named.body, program) : program.typeOf(callee);
  const [value] = values;
  if (values.length !== 1 || value.kind !== "function" || value.body.file === program.stubs) return undefined;
  const { body, receiver } = value;
  if (isRegistered(body) || signaturesOf(body)[0] !== body || body.file.errorLine) return undefined;
  const args = [...receiver ? [{ type: () => [receiver] }] : [], ...argumentsIn(call, program.typeOf)];
  const { fault } = matchArguments(body.parameters, args);
  return fault ? { node, code: "arguments", message: `"${named.symbol?.name ?? named.name}" ${fault}.` } : undefined;
}

/** Nothing where a decorator, a metaclass or an outside base may make another. */
function constructorOf(body: Scope, { classes, members, stubs }: Program): Type {
  const { order, outside, hasUnknownBase } = classes.ancestryOf(body);
  const isPlain = order.every((of) => of.decorators.length === 0 && of.file !== stubs && !of.bindings.has("__new__"));
  const isOwn = body.bindings.has("__init__") || (outside.length === 0 && !hasUnknownBase);
  return isPlain && isOwn && !body.file.text.includes("metaclass")
    ? members.typeOf([classes.own(body)], "__init__")
    : [];
}

function errorsOf(file: PythonFile, program: Program): CodeError[] {
  const syntaxError = { file: file.path, code: "syntax", message: "This is not valid Python." };
  if (file.errorLine) return [{ ...syntaxError, ...file.lines.placeOfLine(file.errorLine) }];
  const showsAllNames = isClosed(file, program);
  const found = [
    ...file.bindings.map((binding) => inImport(binding, program)),
    ...[...file.uses.values()].flat().map((use) =>
      (expressionOf(use) !== use ? inMember(use, program) : showsAllNames ? inName(use, program) : undefined) ??
        inCall(use, program)
    ),
  ];
  return found.filter((one) => one !== undefined).filter(({ node }) => !isGuarded(node, file))
    .sort((a, b) => a.node.start - b.node.start)
    .map(({ node, ...rest }) => ({ file: file.path, ...file.lines.place(node.start), ...rest }));
}

/** What is sure to fail in some files, whatever packages are installed. */
export function errorsIn(paths: string[], program: Program): CodeErrors {
  const errors = program.scan(paths).flatMap((file) => errorsOf(file, program)).toArray();
  return { errors, caveats: ["In Python, names and the arguments of calls are checked, but not their types."] };
}
