import { Calls } from "./calls.ts";
import { evaluate } from "./expressions.ts";
import { memberOf } from "./members.ts";
import { Journal, Scope } from "./scope.ts";
import { Stars } from "./stars.ts";
import { execute } from "./statements.ts";
import type { Expression, Program } from "./tree.ts";
import { type Call, type Class, type Stack, UNKNOWN, type Value } from "./values.ts";

/** What differs between languages once their syntax is lowered. */
export interface Dialect {
  program(file: string): Program | undefined;
  /** What an import gives: a module of the repo, or a part of a library. */
  import(specifier: string, file: string, evaluator: Evaluator): Value;
  /** A name that the file does not declare. */
  global(name: string, file: string, evaluator: Evaluator): Value;
  /** The part of a library with a dotted name such as `path.join`, if we know what it does. */
  library(name: string): Value | undefined;
  /** A built-in method of a string, a list or an object. */
  method(receiver: Value, name: string): Value | undefined;
  /** A member of a module that is not among its exports. */
  unexported?(module: Module, name: string, evaluator: Evaluator): Value | undefined;
  /** A method that is declared apart from its type. */
  detachedMethod?(type: Class, name: string, evaluator: Evaluator): Value | undefined;
}

export interface Module {
  file: string;
  program: Program;
  scope: Scope;
  exports?: Map<string, Expression>;
  stars: Stars;
}

/** Where an expression stands. */
export interface Frame {
  evaluator: Evaluator;
  file: string;
  scope: Scope;
  stack?: Stack;
  /** What the function may return. The top of a file has none. */
  returns?: Value[];
}

const MAX_NAME = 200;

/**
 * Works out what code evaluates to, without running it. Where a test is unknown it takes both branches, and its work is
 * bounded, so it always ends. What it cannot fold is unknown.
 */
export class Evaluator {
  readonly journal = new Journal();
  readonly calls: Calls = new Calls(this);
  readonly modules = new Map<string, Module>();
  /** Is told of each call of a method whose code is not known. */
  onUnseenMethod?: (name: string, callee: Value, call: Call) => void;
  readonly #externals = new Map<string, Value>();
  /** What each module passes on under a name, once that is found. */
  readonly #passedOn = new Map<string, Value>();
  readonly #asked = new Set<string>();

  constructor(readonly dialect: Dialect) {}

  /** The file, after its top level has been followed. In a cycle of imports that may be only in part. */
  module(file: string): Module | undefined {
    const known = this.modules.get(file);
    const program = known ? undefined : this.dialect.program(file);
    if (!program || !this.calls.mayNest(file)) return known;
    const exports = program.exports && new Map(program.exports.map(([name, value]) => [name, value]));
    const module: Module = { file, program, scope: new Scope(), exports, stars: new Stars(file, program.stars, this) };
    this.modules.set(file, module);
    this.calls.atTopOf(file, () => execute(program.body, { evaluator: this, file, scope: module.scope }));
    return module;
  }

  /** What a file exports under a name, if it does. */
  exported(file: string, name: string): Value | undefined {
    const [module, question] = [this.module(file), `${file}\0${name}`];
    // Modules may pass each other's names on in a circle.
    if (!module || this.#asked.has(question)) return undefined;
    this.#asked.add(question);
    try {
      const { exports, scope } = module;
      const written = exports?.get(name);
      const own = exports ? written && evaluate(written, { evaluator: this, file, scope }) : scope.read(name);
      return own ?? this.starred(module, name) ?? this.dialect.unexported?.(module, name, this);
    } finally {
      this.#asked.delete(question);
    }
  }

  /** A name that a module gets through `export *` or `import *`. */
  starred({ file, program, stars }: Module, name: string): Value | undefined {
    if (name === "default" || program.stars.length === 0) return undefined;
    const question = `${file}\0${name}`;
    if (this.#passedOn.has(question)) return this.#passedOn.get(question);
    for (const specifier of stars.specifiersFor(name)) {
      const from = this.dialect.import(specifier, file, this);
      const modelled = from.type === "native" ? from.get?.(name) : undefined;
      const value = from.type === "module" ? this.exported(from.file, name) : modelled;
      if (value && value.type !== "unknown") this.#passedOn.set(question, value);
      if (value) return value;
    }
  }

  evaluate(node: Expression, frame: Frame): Value {
    return evaluate(node, frame);
  }

  external(name: string): Value {
    return this.#externals.getOrInsertComputed(
      name,
      () => this.dialect.library(name) ?? (name.length > MAX_NAME ? UNKNOWN : { type: "external", name }),
    );
  }

  member(value: Value | undefined, key: string): Value {
    return value ? memberOf(value, key, this) : UNKNOWN;
  }

  /** Calls a value on behalf of a library's function, which was itself called by `from`. */
  call(callee: Value | undefined, args: Value[], from: Pick<Call, "site" | "outer" | "depth">): Value {
    const { site, outer, depth } = from;
    return this.calls.call(callee ?? UNKNOWN, { site, outer, depth, args, named: new Map(), evaluator: this });
  }
}
