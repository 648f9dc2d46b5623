import { isMinified, Lines } from "../../../text/lines.ts";
import type { Models } from "../../evaluator/builtins.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import type { Value } from "../../evaluator/values.ts";
import type { Collector } from "../../http/collector.ts";
import { derivation, type Sources } from "../../http/reader.ts";
import { GENERATED } from "../../http/rpc_services.ts";
import type { Import } from "../../language.ts";
import { isDeclaration } from "../file_kinds.ts";
import { ScriptDialect } from "../evaluator/dialect.ts";
import { lower } from "../evaluator/lower.ts";
import { handedFetch } from "./clients.ts";
import { kitPaths } from "./route_files.ts";
import { autoImported, NUXT_GLOBAL } from "./nuxt.ts";
import { generatedModule } from "./rpc.ts";

/** Larger JSON files are data, not settings. */
const MAX_JSON = 10_000;

export const PROGRAM = derivation((text, file) => {
  if (file.endsWith(".json")) return lower(file, text.length > MAX_JSON ? "" : `module.exports = ${text}`);
  // Reading a bundle is slow, and it only repeats its sources.
  return lower(file, isMinified(text.length, new Lines(text).numberAt(text.length)) ? "" : text);
});

const targets = new WeakMap<readonly Import[], Map<string, string>>();

/** Where a specifier leads both to code and to its declarations, the code counts. */
function resolve(sources: Sources, specifier: string, file: string): string | undefined {
  return targets.getOrInsertComputed(sources.importsOf(file), (imports) => {
    const all = imports.flatMap(({ specifier, target }): [string, string][] =>
      target.type === "file" ? [[specifier, target.path]] : []
    );
    return new Map([...all, ...all.filter(([, path]) => !isDeclaration(path))]);
  }).get(specifier);
}

/** Adds what only matters to routes and requests. */
export class HttpDialect extends ScriptDialect {
  constructor(private readonly collector: Collector, models: Models[]) {
    const [{ sources }, library] = [collector, collector.libraries(models)];
    super({
      program: (file) =>
        /\.([mc]?[jt]sx?|vue|svelte|astro|json)$/.test(file) ? sources.derived(PROGRAM, file) : undefined,
      resolve: (specifier, file) => resolve(sources, specifier, file),
      library: (name) =>
        library(name.replace(NUXT_GLOBAL, "")) ?? (/^[^.()]+\.fetch$/.test(name) ? handedFetch(collector) : undefined),
      global: (name, file, evaluator) => autoImported(sources, name, file, evaluator),
    });
  }

  override import(specifier: string, from: string, evaluator: Evaluator): Value {
    if (specifier === "$app/paths") return kitPaths(from, this.collector.sources, evaluator);
    const near = resolve(this.collector.sources, specifier, from) ?? specifier;
    const isGenerated = near.includes("_") && (GENERATED.test(near) || GENERATED.test(`${near}.ts`));
    return isGenerated ? generatedModule(this.collector.services, near) : super.import(specifier, from, evaluator);
  }

  override method(receiver: Value, name: string): Value | undefined {
    if (name === "$axios" || name === "$fetch") return this.library(name);
    return name === "fetch" && receiver.type === "unknown" ? handedFetch(this.collector) : super.method(receiver, name);
  }
}
