import { parentOf } from "../../../protocol/paths.ts";
import { Configs } from "../../configs.ts";
import type { Dialect, Evaluator } from "../../evaluator/evaluator.ts";
import type { Program } from "../../evaluator/tree.ts";
import type { Class, Value } from "../../evaluator/values.ts";
import { derivation, type Sources } from "../../http/reader.ts";
import { Modules } from "../modules/modules.ts";
import { STANDARD_LIBRARY } from "./standard.ts";

export interface GoHost {
  sources: Sources;
  /** The files whose declarations may be read. */
  files: readonly string[];
  program(file: string): Program;
  /** What libraries do. An import goes by `import:` and its path, without a major version. */
  library(name: string): Value | undefined;
  /** What stands in for a name that none of the files declares, such as a generated one. */
  substitute(name: string, near: string): Value | undefined;
}

const DECLARATION =
  /^func (?:\(\s*(?:\w+\s+)?\*?(\w+)[^)]*\) ?)?(\w+)|^(?:type|var|const) (?:([\w, ]+)|\(([^]*?)^\))/gm;

/** The names that a file may declare, found without parsing it, so that only the files that are needed are parsed. */
const NAMES = derivation((text) =>
  [...text.matchAll(DECLARATION)].flatMap(([, type, name, plain, group]) =>
    name ? [type ? `${type}.${name}` : name] : plain?.split(/\W+/) ?? group.match(/(?<=^\s+|, )\w+/gm) ?? []
  )
);
const PACKAGE = derivation((text) => /^package (\w+)/m.exec(text)?.[1]);

/** Go, in which a name is looked up in all the files of its package. */
export class GoDialect implements Dialect {
  readonly #modules: Modules;
  readonly #files: Map<string, string[]>;
  /** By folder, the files that may declare each name. */
  readonly #declarers = new Map<string, Map<string, string[]>>();
  readonly #standard = new Map(Object.entries(STANDARD_LIBRARY));

  constructor(private readonly host: GoHost) {
    const { paths, text } = host.sources;
    const settings = { excludes: () => false, aliases: {} };
    this.#modules = new Modules({ root: "", paths, links: new Map(), configs: new Configs(text), settings });
    this.#files = Map.groupBy(host.files, parentOf);
  }

  program(file: string): Program {
    return this.host.program(file);
  }

  import(path: string, file: string, evaluator: Evaluator): Value {
    const place = this.#modules.locate(file, path);
    const isGenerated = place.type === "missing" || /(pb|proto|connect|grpc)[^/]*$|\/(proto|gen)\//.test(path);
    if (place.type !== "folder" && !isGenerated) {
      return evaluator.external(`import:${path.replace(/\/v\d+(?=\/|$)/, "")}`);
    }
    return {
      type: "native",
      get: (name) =>
        place.type === "folder"
          ? this.#declared(place.folder, name, evaluator) ?? this.host.substitute(name, place.folder)
          : this.host.substitute(name, path) ??
            evaluator.external(`import:${path.replace(/\/v\d+(?=\/|$)/, "")}.${name}`),
    };
  }

  global(name: string, file: string, evaluator: Evaluator): Value {
    return this.#declared(parentOf(file), name, evaluator) ?? this.library(name) ??
      this.#imported(name, file, evaluator) ??
      this.host.substitute(name, parentOf(file)) ?? evaluator.external(name);
  }

  library(name: string): Value | undefined {
    return this.host.library(name) ?? this.#standard.get(name);
  }

  method(): undefined {}

  detachedMethod({ file, node }: Class, name: string, evaluator: Evaluator): Value | undefined {
    return this.#declared(parentOf(file), `${node.name}.${name}`, evaluator);
  }

  #declared(folder: string, name: string, evaluator: Evaluator): Value | undefined {
    const declarers = this.#declarers.getOrInsertComputed(folder, () => {
      const byName = new Map<string, string[]>();
      for (const file of this.#files.get(folder) ?? []) {
        for (const declared of this.host.sources.derived(NAMES, file)) byName.getOrInsert(declared, []).push(file);
      }
      return byName;
    });
    for (const file of declarers.get(name) ?? []) {
      const value = evaluator.module(file)?.scope.read(name);
      if (value) return value;
    }
  }

  /** A package whose name is not the last part of its path, or a name from one that is imported with a dot. */
  #imported(name: string, file: string, evaluator: Evaluator): Value | undefined {
    for (const node of this.program(file).body) {
      if (node.kind !== "declare" || node.value.kind !== "import") break;
      const place = this.#modules.locate(file, node.value.specifier);
      const [first] = place.type === "folder" ? this.#files.get(place.folder) ?? [] : [];
      if (first && this.host.sources.derived(PACKAGE, first) === name) {
        return this.import(node.value.specifier, file, evaluator);
      }
      const dotted = first && node.target.kind === "name" && node.target.name === "."
        ? this.#declared(parentOf(first), name, evaluator)
        : undefined;
      if (dotted) return dotted;
    }
  }
}
