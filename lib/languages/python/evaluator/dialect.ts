import { ancestorsOf, parentOf } from "../../../protocol/paths.ts";
import type { Dialect, Evaluator, Module } from "../../evaluator/evaluator.ts";
import type { Program } from "../../evaluator/tree.ts";
import { UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Sources } from "../../http/reader.ts";
import { isInit, isPython, type ModulePlace, ModuleTree, submoduleOf } from "../imports/modules.ts";
import { TAKES } from "./lower.ts";
import { STANDARD_LIBRARY, standardMethod } from "./standard.ts";

export interface PythonHost {
  sources: Sources;
  program(file: string): Program;
  /** What libraries do. A built-in goes by its name, and an import by `import:` and its dotted name. */
  library(name: string): Value | undefined;
  /** What a library's decorator adds to a function. */
  method(receiver: Value, name: string): Value | undefined;
  /** What stands in for a module that is not to be read, such as a generated one. */
  substitute(dottedName: string): Value | undefined;
}

/** Python, with each import leading where the graph says it does. */
export class PythonDialect implements Dialect {
  readonly #tree: ModuleTree;
  readonly #standard = new Map(Object.entries(STANDARD_LIBRARY));

  constructor(private readonly host: PythonHost) {
    this.#tree = new ModuleTree(host.sources.paths.filter(isPython));
  }

  program(file: string): Program {
    return this.host.program(file);
  }

  import(specifier: string, file: string, evaluator: Evaluator): Value {
    const [module, name] = specifier.split(TAKES);
    const standIn = this.host.substitute(name ? submoduleOf(module, name) : module);
    if (standIn) return standIn;
    if (name === "") {
      const [top, ...rest] = module.split(".");
      const found = this.#fileOf(module, file);
      if (!found || rest.length === 0) return this.import(top, file, evaluator);
      return this.#packageAt(ancestorsOf(found).at(rest.length - (isInit(found) ? 0 : 1)));
    }
    const submodule = name && this.#fileOf(submoduleOf(module, name), file);
    if (submodule) {
      // The package may bind the name to something else, as `from .router import router` does.
      const init = this.#tree.initOf(parentOf(isInit(submodule) ? parentOf(submodule) : submodule));
      const isBound = init && init !== file && this.host.sources.text(init).includes(name);
      const bound = isBound ? evaluator.exported(init, name) : undefined;
      return bound && bound.type !== "unknown" ? bound : { type: "module", file: submodule };
    }
    const found = this.#fileOf(module, file);
    const whole = this.host.substitute(module) ??
      (found
        ? { type: "module", file: found }
        : module.startsWith(".")
        ? UNKNOWN
        : evaluator.external(`import:${module}`));
    return name ? evaluator.member(whole, name) : whole;
  }

  global(name: string, _file: string, evaluator: Evaluator): Value {
    return evaluator.external(name);
  }

  library(name: string): Value | undefined {
    return this.host.library(name) ?? this.#standard.get(name);
  }

  method(receiver: Value, name: string): Value | undefined {
    return this.host.method(receiver, name) ?? standardMethod(receiver, name);
  }

  unexported({ file }: Module, name: string): Value | undefined {
    return isInit(file) ? this.#valueAt(this.#tree.child(parentOf(file), name)) : undefined;
  }

  #fileOf(wanted: string, file: string): string | undefined {
    const found = this.host.sources.importsOf(file).find(({ specifier, target }) =>
      specifier === wanted && target.type === "file"
    );
    return found?.target.type === "file" ? found.target.path : undefined;
  }

  #valueAt(place: ModulePlace | undefined): Value | undefined {
    return place?.file ? { type: "module", file: place.file } : place && this.#packageAt(place.folder);
  }

  #packageAt(folder: string | undefined): Value {
    if (folder === undefined) return UNKNOWN;
    const file = this.#tree.initOf(folder);
    return file
      ? { type: "module", file }
      : { type: "native", get: (name) => this.#valueAt(this.#tree.child(folder, name)) };
  }
}
