import type { Dialect, Evaluator } from "../../evaluator/evaluator.ts";
import { UNKNOWN, type Value } from "../../evaluator/values.ts";
import type { Sources } from "../../http/reader.ts";
import { isPython, type ModulePlace, ModuleTree, placeOf, submoduleOf } from "../imports/modules.ts";
import { TAKES } from "./lower.ts";
import { standardMethod } from "./standard.ts";

/** In `library`, a built-in goes by its name, and an import by `import:` and its dotted name. */
interface Host extends Pick<Required<Dialect>, "program" | "library" | "method"> {
  /** What stands in for a module that is not to be read, such as a generated one. */
  substitute(dottedName: string): Value | undefined;
}

/** Python, with each import leading where the graph says it does. */
export function pythonDialect(sources: Sources, host: Host): Dialect {
  const tree = new ModuleTree(sources.paths.filter(isPython));

  function fileOf(wanted: string, from: string): string | undefined {
    const found = sources.importsOf(from).find(({ specifier, target }) =>
      specifier === wanted && target.type === "file"
    );
    return found?.target.type === "file" ? found.target.path : undefined;
  }

  function valueAt({ file, folder }: ModulePlace): Value {
    return file ? { type: "module", file } : { type: "native", get: (name) => childIn(folder, name) };
  }

  function childIn(folder: string | undefined, name: string): Value | undefined {
    const place = folder === undefined ? undefined : tree.child(folder, name);
    return place && valueAt(place);
  }

  function imported(specifier: string, file: string, evaluator: Evaluator): Value {
    const [module, name] = specifier.split(TAKES);
    const standIn = host.substitute(name ? submoduleOf(module, name) : module);
    if (standIn) return standIn;
    const found = fileOf(module, file);
    if (name === "") {
      const [top, ...rest] = module.split(".");
      return found ? valueAt(tree.above(found, rest.length)) : imported(top, file, evaluator);
    }
    const submodule = name && fileOf(submoduleOf(module, name), file);
    if (submodule) {
      // The package may bind the name to something else, as `from .router import router` does.
      const init = tree.above(submodule, 1).file;
      const bound = init && init !== file && sources.text(init).includes(name) && evaluator.exported(init, name);
      return bound && bound.type !== "unknown" ? bound : { type: "module", file: submodule };
    }
    const outside = (): Value => module.startsWith(".") ? UNKNOWN : evaluator.external(`import:${module}`);
    const whole = host.substitute(module) ?? (found ? { type: "module", file: found } : outside());
    return name ? evaluator.member(whole, name) : whole;
  }

  return {
    program: host.program,
    import: imported,
    global: (name, _file, evaluator) => evaluator.external(name),
    library: host.library,
    method: (receiver, name) => host.method(receiver, name) ?? standardMethod(receiver, name),
    unexported: ({ file }, name) => childIn(placeOf(file).folder, name),
  };
}
