/** The small syntax tree that every language is lowered into. It is plain JSON, and depends on one file's text alone. */
export interface Program {
  body: Statement[];
  /** What each exported name stands for. Without it, every top-level name is exported. */
  exports?: [name: string, value: Expression, line: number][];
  /** Set where `exports` and `stars` give every name. A CommonJS module makes its own as it runs. */
  listsExports?: boolean;
  /** The modules whose names it passes on, all of them. */
  stars: string[];
  /** Why some or all of the file is missing here. */
  failure?: string;
}

export type Expression =
  | { kind: "constant"; value?: string | number | boolean | null }
  | { kind: "regex"; source: string; flags: string }
  | Name
  | { kind: "template"; parts: Expression[] }
  | { kind: "member"; object: Expression; key: Expression }
  | CallNode
  | { kind: "list"; items: Expression[] }
  | { kind: "spread"; of: Expression }
  /** With a `type`, it is a struct of that type. */
  | { kind: "object"; entries: Entry[]; type?: Expression }
  | FunctionNode
  | ClassNode
  | { kind: "operator"; operator: Operator; left: Expression; right: Expression }
  | { kind: "not"; of: Expression }
  | { kind: "choice"; test: Expression; then: Expression; otherwise: Expression }
  | { kind: "import"; specifier: string }
  | { kind: "assign"; target: Target; value: Expression }
  /** The value or, where nothing is known of it, some instance of the type. */
  | { kind: "typed"; type: Expression; value: Expression }
  /** What cannot be folded. Its parts still run, since they may hold calls. */
  | { kind: "unknown"; parts: Expression[] };

type Name = { kind: "name"; name: string };
type Operator = "+" | "==" | "&&" | "||" | "??";

/** One without a key spreads its value. */
export interface Entry {
  key?: Expression;
  value: Expression;
}

export interface CallNode {
  kind: "call";
  callee: Expression;
  args: Expression[];
  named?: Entry[];
  line: number;
}

export interface Parameter {
  target: Target;
  fallback?: Expression;
  type?: Expression;
  /** It takes all the remaining arguments of that sort. */
  rest?: "positional" | "named";
}

export interface FunctionNode {
  kind: "function";
  name?: string;
  parameters: Parameter[];
  body: Statement[];
  /** It has a `THIS` of its own. */
  isMethod?: boolean;
  /** Reading it as a member calls it. */
  isGetter?: boolean;
  /** The declared type of its result. */
  returns?: Expression;
  decorators?: Expression[];
  line: number;
  endLine: number;
}

export interface ClassNode {
  kind: "class";
  name?: string;
  bases: Expression[];
  /** Methods, and whatever else the class and its instances share. */
  members: [name: string, value: Expression][];
  /** What each instance starts with. */
  fields: [name: string, value: Expression][];
  decorators?: Expression[];
  line: number;
  endLine: number;
}

/** Where a value is stored. */
export type Target =
  | Extract<Expression, { kind: "name" | "member" | "unknown" }>
  | { kind: "pattern"; parts: { key: Expression; target: Target; fallback?: Expression }[]; rest?: Target };

export type Statement =
  | Expression
  /** A lazy one is worked out when it is first read. */
  | { kind: "declare"; target: Target; value: Expression; isLazy?: boolean }
  | { kind: "return"; value: Expression }
  /** `throw` leaves the function, and `skip` the turn of a loop. */
  | { kind: "throw" | "skip" }
  | { kind: "if"; test: Expression; then: Statement[]; otherwise: Statement[] }
  /** The target gets each item of a list, or each key of an object. */
  | { kind: "each"; target: Target; of: Expression; body: Statement[] }
  /** Its names are its own. */
  | { kind: "block"; body: Statement[] };

/** Names that no language lets a program declare. */
export const THIS = "<this>";
export const SUPER = "<super>";
export const CONSTRUCTOR = "<constructor>";

export const UNREAD = { kind: "unknown", parts: [] } satisfies Expression;

export function constant(value?: string | number | boolean | null): Expression {
  return { kind: "constant", value };
}

export function named(name: string): Name {
  return { kind: "name", name };
}

export function member(object: Expression, key: string | number): Extract<Expression, { kind: "member" }> {
  return { kind: "member", object, key: constant(key) };
}

export function typed(value: Expression, type: Expression | undefined): Expression {
  return type ? { kind: "typed", type, value } : value;
}

/** How the languages spell the operators that are folded. */
const OPERATORS = new Map<string, Operator | "!=">([
  ["+", "+"],
  ["??", "??"],
  ...["&&", "and"].map((written) => [written, "&&"] as const),
  ...["||", "or"].map((written) => [written, "||"] as const),
  ...["==", "===", "is"].map((written) => [written, "=="] as const),
  ...["!=", "!==", "is not"].map((written) => [written, "!="] as const),
]);

export function operation(written: string, left: Expression, right: Expression): Expression {
  const operator = OPERATORS.get(written);
  if (operator === "!=") return { kind: "not", of: operation("==", left, right) };
  return operator ? { kind: "operator", operator, left, right } : unread([left, right]);
}

export function declare(name: string, value: Expression): { kind: "declare"; target: Name; value: Expression } {
  return { kind: "declare", target: named(name), value };
}

/** A declaration that is worked out when it is first read. */
export function lazy(name: string, value: Expression): Statement {
  return { ...declare(name, value), isLazy: true };
}

/** The left side of an assignment, as far as a value can be stored there. */
export function targetOf(place: Expression): Target {
  return place.kind === "name" || place.kind === "member" ? place : UNREAD;
}

/** A loop whose turns are unknown. */
export function repeat(body: Statement[]): Statement {
  return { kind: "each", target: UNREAD, of: UNREAD, body };
}

/** Statements that are only read for their calls, such as a `catch` clause. What follows goes on without them. */
export function aside(body: Statement[]): Statement {
  return perhaps([...body, { kind: "throw" }]);
}

/** Statements that may or may not run, such as the body of a `while`. */
export function perhaps(then: Statement[]): Statement {
  return { kind: "if", test: UNREAD, then, otherwise: [] };
}

/** One clause of a `switch`. Where it has no values, it is unknown when it runs. */
export interface Case {
  values: Expression[];
  body: Statement[];
}

/** A `switch` as a chain of tests. A clause that falls through is taken to end. */
export function switchOn(subject: Expression, cases: Case[], fallback: Statement[]): Statement {
  const held = named("<switch>");
  const chain = cases.reduceRight((otherwise, { values, body }): Statement[] => {
    const [first = UNREAD, ...others] = values.map((value) => operation("==", held, value));
    return [{ kind: "if", test: others.reduce((a, b) => operation("||", a, b), first), then: body, otherwise }];
  }, fallback);
  return { kind: "block", body: [declare(held.name, subject), ...chain] };
}

/** A target that takes a list apart. */
export function tuple(targets: Target[]): Target {
  return { kind: "pattern", parts: targets.map((target, index) => ({ key: constant(index), target })) };
}

/** An unknown value whose parts still run. */
export function unread(all: Expression[]): Expression {
  const parts = all.flatMap((part) => part.kind === "unknown" ? part.parts : part.kind === "constant" ? [] : [part]);
  return parts.length > 0 ? { kind: "unknown", parts } : UNREAD;
}
