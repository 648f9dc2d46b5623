import { posix } from "node:path";
import type { Dialect, Evaluator, Module } from "../../evaluator/evaluator.ts";
import { object } from "../../evaluator/scope.ts";
import type { Program } from "../../evaluator/tree.ts";
import { IDENTITY, namespace } from "../../evaluator/builtins.ts";
import { stringOf, text } from "../../evaluator/strings.ts";
import { native, NOTHING, UNKNOWN, type Value } from "../../evaluator/values.ts";
import { plainSpecifier } from "../../patterns.ts";
import { absolute } from "./repo_path.ts";
import { ENVIRONMENT, standardLibrary, standardMethod } from "./standard.ts";

export interface ScriptHost {
  program(file: string): Program | undefined;
  /** The file of the repo that an import leads to, if any. */
  resolve(specifier: string, file: string): string | undefined;
  /**
   * What libraries do. A global goes by its name, such as `fetch`, and an import by `import:` and its specifier, such
   * as `import:vite.defineConfig`. The result of a call ends in `()`.
   */
  library?(name: string): Value | undefined;
  /** A name that a bundler or a framework provides, which comes before the library's. */
  global?(name: string, file: string, evaluator: Evaluator): Value | undefined;
  /** The folder that the program is started in, from the repo's root. */
  cwd?: string;
}

/** Helpers that only give a config its type. */
const DEFINES_CONFIG = /(^|\.)define(\w*Config|Project|Workspace)$/;

/** JavaScript and TypeScript, as ES modules and as CommonJS. */
export class ScriptDialect implements Dialect {
  readonly #standard: Map<string, Value>;
  /** Each file's `module` object, once the file has used it. */
  readonly #commonModules = new Map<string, Value>();

  constructor(private readonly host: ScriptHost) {
    this.#standard = new Map(Object.entries(standardLibrary(absolute(host.cwd ?? "."))));
  }

  program(file: string): Program | undefined {
    return this.host.program(file);
  }

  import(specifier: string, from: string, evaluator: Evaluator): Value {
    const file = this.host.resolve(specifier, from);
    if (file) return { type: "module", file };
    return specifier.startsWith(".") ? UNKNOWN : evaluator.external(`import:${plainSpecifier(specifier)}`);
  }

  library(name: string): Value | undefined {
    return this.host.library?.(name) ?? this.#standard.get(name) ?? (DEFINES_CONFIG.test(name) ? IDENTITY : undefined);
  }

  method(receiver: Value, name: string): Value | undefined {
    return standardMethod(receiver, name);
  }

  global(name: string, file: string, evaluator: Evaluator): Value {
    const path = absolute(file);
    switch (name) {
      case "__filename":
        return text(path);
      case "__dirname":
        return text(posix.dirname(path));
      case "import.meta": {
        const url = text(`file://${path.toWellFormed().split("/").map(encodeURIComponent).join("/")}`);
        return namespace({ url, filename: text(path), dirname: text(posix.dirname(path)), env: ENVIRONMENT });
      }
      case "module":
        return this.#commonModules.getOrInsertComputed(file, () => object([["exports", object()]]));
      case "exports":
        return evaluator.member(this.global("module", file, evaluator), "exports");
      case "require":
        return namespace({ resolve: native(({ args }) => this.#resolved(stringOf(args[0]), file)) }, {
          call: ({ args }) => this.#require(stringOf(args[0]), file, evaluator),
        });
      case "window":
      case "globalThis":
      case "global":
      case "self":
        return { type: "native", get: (key) => evaluator.external(key) };
      default:
        return this.host.global?.(name, file, evaluator) ?? evaluator.external(name);
    }
  }

  unexported({ file }: Module, name: string, evaluator: Evaluator): Value | undefined {
    const common = this.#commonModules.get(file);
    if (!common) return undefined;
    const whole = evaluator.member(common, "exports");
    const isCompiledDefault = whole.type === "object" && whole.fields.has("default");
    const value = name === "default" && !isCompiledDefault ? whole : evaluator.member(whole, name);
    return value === NOTHING ? undefined : value;
  }

  #resolved(specifier: string | undefined, from: string): Value {
    const file = specifier && this.host.resolve(specifier, from);
    return file ? text(absolute(file)) : UNKNOWN;
  }

  #require(specifier: string | undefined, from: string, evaluator: Evaluator): Value {
    const required = specifier ? this.import(specifier, from, evaluator) : UNKNOWN;
    if (required.type !== "module") return required;
    evaluator.module(required.file);
    const common = this.#commonModules.get(required.file);
    return common ? evaluator.member(common, "exports") : required;
  }
}
