import { join } from "node:path";
import { cruise, getAvailableTranspilers, type IDependency, type IResolveOptions } from "dependency-cruiser";
import { Lines } from "../../../text/lines.ts";
import { messageOf } from "../../../text/words.ts";
import type { EdgeKind } from "../../../protocol/graph.ts";
import { headOf, WHOLE } from "./head.ts";
import { COMPUTED_CALL, CONTEXT_CALL, GLOB_CALL, URL_CALL } from "./respell.ts";
import { erasuresOf } from "./erasure.ts";
import { withoutComments } from "./value_uses.ts";
import type { Code } from "../../language.ts";
import { type Erasure, type Form, FORMS, type ScriptSyntax, type WrittenImport } from "./import.ts";

/** A script up to its last import, with what the rest of it tells of those imports. */
interface Head extends Code {
  erasures: Map<string, Erasure>;
}

function prepare(code: Code): Head {
  return code.extension.startsWith(WHOLE)
    ? { text: headOf(code.text), extension: code.extension.slice(WHOLE.length), erasures: erasuresOf(code) }
    : { ...code, erasures: new Map() };
}

const CALL_FORMS = new Map<string | undefined, Form>([
  [URL_CALL, "url"],
  [GLOB_CALL, "glob"],
  [COMPUTED_CALL, "computed"],
  [CONTEXT_CALL, "context"],
]);

/**
 * Ends every resolution at once, with an answer, since a failure costs an exception and a retry. Specifiers are
 * resolved later, against the repo's list of files, so that a new file or tsconfig needs nothing parsed again.
 */
function deferredResolution(folder: string): Partial<IResolveOptions> {
  return {
    plugins: [{
      apply(resolver): void {
        resolver.getHook("resolve").tapAsync({ name: "deferred", stage: -1000 }, (request, _context, done) => {
          done(null, { ...request, path: join(folder, "deferred"), query: "", fragment: "" });
        });
      },
    }],
  };
}

function kindOf({ dependencyTypes: types }: IDependency, form: Form): EdgeKind {
  if (types.includes("type-only") || form === "type-import" || form.startsWith("triple-slash")) return "type";
  return ["dynamic-import", "url", "glob", "computed", "context"].includes(form) ? "dynamic" : "runtime";
}

/** A string that is an import's specifier, by what stands before it. */
const SPECIFIER = /(?:\b(?:from|import|require|path|types)|\$[a-z]+)[\s(=]*["'`](?=([^"'`\n]{1,500})["'`])/g;
/** A statement that keeps its module under `verbatimModuleSyntax`, even if all its names are types. */
const BRACES = /\b(?:import|export)\s*\{[^{}]*\}\s*from\s*["']([^"'\n]*)/g;

/** dependency-cruiser gives no positions, so an import's line is the first where its specifier stands as one. */
function linesOf(text: string): Map<string, number> {
  const [lines, found] = [new Lines(text), new Map<string, number>()];
  for (const { index, 0: opening, 1: specifier } of text.matchAll(SPECIFIER)) {
    found.getOrInsertComputed(specifier, () => lines.numberAt(index + opening.length));
  }
  return found;
}

/** It takes `node:` off most built-in modules. */
function asWritten({ module, protocol }: IDependency): string {
  return protocol && !module.startsWith(protocol) ? protocol + module : module;
}

function importsOf(dependencies: IDependency[], { text, extension, erasures }: Head): WrittenImport[] {
  const code = withoutComments(text);
  const lines = linesOf(code);
  let linesInComments: Map<string, number> | undefined;
  const braced = new Set(extension === ".js" ? [] : code.matchAll(BRACES).map(([, specifier]) => specifier));
  return dependencies.flatMap((dependency): WrittenImport[] => {
    const { module, dependencyTypes, exoticRequire } = dependency;
    const form = CALL_FORMS.get(exoticRequire) ?? FORMS.find((form) => dependencyTypes.some((type) => type === form));
    if (!form || module === "") return [];
    const written = asWritten(dependency);
    const specifier = form === "glob" ? written : written.slice(written.lastIndexOf("!") + 1);
    const quoted = written.replaceAll("\0", "\\x00");
    if (!lines.has(quoted)) linesInComments ??= linesOf(text);
    const found = {
      specifier,
      form,
      kind: kindOf(dependency, form),
      line: lines.get(quoted) ?? linesInComments?.get(quoted),
    };
    if (!["import", "export", "import-equals"].includes(form)) return [found];
    if (found.kind === "type") return [braced.has(written) ? { ...found, kind: "runtime", erasure: "types" } : found];
    const erasure = erasures.get(written);
    return [{ ...found, ...erasure && { erasure } }];
  });
}

async function cruiseFiles(folder: string, heads: Map<string, Head>): Promise<ScriptSyntax[]> {
  try {
    const { output } = await cruise([...heads.keys()], {
      baseDir: folder,
      parser: "tsc",
      tsPreCompilationDeps: true,
      detectJSDocImports: true,
      detectImportsInAmbientModules: true,
      exoticRequireStrings: [URL_CALL, GLOB_CALL, COMPUTED_CALL, CONTEXT_CALL],
      moduleSystems: ["es6", "cjs", "tsd"],
      skipAnalysisNotInRules: true,
    }, deferredResolution(folder));
    if (typeof output === "string") throw new Error("dependency-cruiser gave a report in place of its result");
    const found = new Map(output.modules.map(({ source, dependencies }) => [source, dependencies]));
    return [...heads].map(([name, head]) => ({ imports: importsOf(found.get(name) ?? [], head) }));
  } catch (error) {
    // One file that throws ends the whole cruise, so each half goes again until that file is alone.
    if (heads.size === 1) {
      return [{
        imports: [],
        failure: messageOf(error).split("\n\n").at(1)?.split("\n")[0].trim() ?? messageOf(error),
      }];
    }
    const all = [...heads];
    const first = await cruiseFiles(folder, new Map(all.splice(0, all.length / 2)));
    return [...first, ...await cruiseFiles(folder, new Map(all))];
  }
}

/**
 * Has dependency-cruiser find the imports of each head. It reads only from the disk, so the heads pass through a
 * scratch folder. That also keeps it from the repo itself, where it would follow links and take `[id].ts` for a glob.
 */
export async function cruiseHeads(folder: string, batch: Code[]): Promise<ScriptSyntax[]> {
  // Without TypeScript it would give a wrong graph and no error.
  if (!getAvailableTranspilers().some(({ name, available }) => name === "typescript" && available)) {
    throw new Error("dependency-cruiser cannot load TypeScript; install codebase-explorer again");
  }
  const files = new Map(batch.map(prepare).map((head, index) => [`${index}${head.extension}`, head]));
  for (const [name, { text }] of files) Deno.writeTextFileSync(join(folder, name), text);
  return await cruiseFiles(folder, files);
}
