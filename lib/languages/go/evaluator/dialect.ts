import { parentOf } from "../../../protocol/paths.ts";
import { Configs } from "../../configs.ts";
import type { Dialect, Evaluator } from "../../evaluator/evaluator.ts";
import type { Program } from "../../evaluator/tree.ts";
import type { Class, Value } from "../../evaluator/values.ts";
import { derivation, type Sources } from "../../http/reader.ts";
import { GENERATED } from "../../http/rpc_services.ts";
import { Modules, withoutVersion } from "../modules/modules.ts";

const DECLARATION =
  /^func (?:\(\s*(?:\w+\s+)?\*?(\w+)[^)]*\) ?)?(\w+)|^(?:type|var|const) (?:([\w, ]+)|\(([^]*?)^\))/gm;

/** The names that a file may declare, found without parsing it, so that only the files that are needed are parsed. */
const NAMES = derivation((text) =>
  [...text.matchAll(DECLARATION)].flatMap(([, type, name, plain, group]) =>
    name ? [type ? `${type}.${name}` : name] : plain?.split(/\W+/) ?? group.match(/\b(?<=^[ \t]*|, )\w+/gm) ?? []
  )
);
const PACKAGE = derivation((text) => /^package (\w+)/m.exec(text)?.[1]);

/** Go, in which a name is looked up in all the files of its package. */
export class GoDialect implements Dialect {
  readonly #modules: Modules;
  readonly #files: Map<string, string[]>;
  /** By folder, the files that may declare each name. */
  readonly #declarers = new Map<string, Map<string, string[]>>();

  /** `library` is asked for `import:` and a path without its major version. `generated` gives what no file declares. */
  constructor(
    private readonly sources: Sources,
    readonly program: (file: string) => Program,
    readonly library: (name: string) => Value | undefined,
    private readonly generated: (name: string, near: string) => Value | undefined,
  ) {
    const { paths, text, files } = sources;
    const settings = { excludes: () => false, aliases: {} };
    this.#modules = new Modules({ root: "", paths, links: new Map(), configs: new Configs(text), settings });
    this.#files = Map.groupBy(files.filter((file) => !GENERATED.test(file)), parentOf);
  }

  import(path: string, file: string, evaluator: Evaluator): Value {
    const place = this.#modules.locate(file, path);
    if (place.type === "folder") {
      const { folder } = place;
      return { type: "native", get: (name) => this.#declared(folder, name, evaluator) ?? this.generated(name, folder) };
    }
    const outside = `import:${withoutVersion(path)}`;
    const mayBeGenerated = place.type === "missing" || /(pb|proto|connect|grpc)[^/]*$|\/(proto|gen)\//.test(path);
    if (!mayBeGenerated) return evaluator.external(outside);
    return { type: "native", get: (name) => this.generated(name, path) ?? evaluator.external(`${outside}.${name}`) };
  }

  global(name: string, file: string, evaluator: Evaluator): Value {
    const folder = parentOf(file);
    return this.#declared(folder, name, evaluator) ?? this.library(name) ?? this.#imported(name, file, evaluator) ??
      this.generated(name, folder) ?? evaluator.external(name);
  }

  method(): undefined {}

  detachedMethod({ file, node }: Class, name: string, evaluator: Evaluator): Value | undefined {
    return this.#declared(parentOf(file), `${node.name}.${name}`, evaluator);
  }

  #declared(folder: string, name: string, evaluator: Evaluator): Value | undefined {
    const declarers = this.#declarers.getOrInsertComputed(folder, () => {
      const byName = new Map<string, string[]>();
      for (const file of this.#files.get(folder) ?? []) {
        for (const declared of this.sources.derived(NAMES, file)) byName.getOrInsert(declared, []).push(file);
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
      if (!first) continue;
      if (this.sources.derived(PACKAGE, first) === name) return this.import(node.value.specifier, file, evaluator);
      const isDotted = node.target.kind === "name" && node.target.name === ".";
      const value = isDotted && this.#declared(parentOf(first), name, evaluator);
      if (value) return value;
    }
  }
}
