// dependency-cruiser's public `cruise` reads only from the disk, where it follows links and takes `[id].ts` for a glob,
// and resolves each import, which we do against the list of files. This path is not public, so its version is pinned.
// @ts-types="./extractor.d.ts"
import extract from "../../../../node_modules/dependency-cruiser/src/extract/tsc/extract-typescript-deps.mjs";
import type { Dependency } from "./extractor.d.ts";
import { Lines } from "../../../text/lines.ts";
import { messageOf } from "../../../text/words.ts";
import type { EdgeKind } from "../../../protocol/graph.ts";
import { headOf, WHOLE } from "./head.ts";
import { COMPUTED_CALL, CONTEXT_CALL, GLOB_CALL, URL_CALL } from "./respell.ts";
import { erasuresOf } from "./erasure.ts";
import { withoutComments } from "./value_uses.ts";
import type { Code } from "../../language.ts";
import { type Erasure, type Form, FORMS, type ScriptSyntax, type WrittenImport } from "./import.ts";
import { parseScript } from "./tree.ts";
import { distinct } from "../../../text/distinct.ts";

/** A script up to its last import, with what the rest of it tells of those imports. */
interface Head extends Code {
  erasures: Map<string, Erasure>;
}

function prepare(code: Code): Head {
  return code.extension.startsWith(WHOLE)
    ? { text: headOf(code.text), extension: code.extension.slice(WHOLE.length), erasures: erasuresOf(code) }
    : { ...code, erasures: new Map() };
}

const CALL_FORMS = new Map<string, Form>([
  [URL_CALL, "url"],
  [GLOB_CALL, "glob"],
  [COMPUTED_CALL, "computed"],
  [CONTEXT_CALL, "context"],
]);

function kindOf({ dependencyTypes: types }: Dependency, form: Form): EdgeKind {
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

function importsOf(dependencies: Dependency[], { text, extension, erasures }: Head): WrittenImport[] {
  const code = withoutComments(text);
  const lines = linesOf(code);
  let linesInComments: Map<string, number> | undefined;
  const braced = new Set(extension === ".js" ? [] : code.matchAll(BRACES).map(([, specifier]) => specifier));
  return dependencies.flatMap((dependency): WrittenImport[] => {
    const { module: written, dependencyTypes, exoticRequire } = dependency;
    const form = CALL_FORMS.get(exoticRequire ?? "") ?? FORMS.find((form) => dependencyTypes.includes(form));
    if (!form || !written) return [];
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

/** A specifier that is imported in the same way twice counts once. */
function keyOf({ module, moduleSystem, dependencyTypes }: Dependency): string {
  return `${module} ${moduleSystem} ${dependencyTypes.includes("type-only")}`;
}

/** Has dependency-cruiser find the imports of each script. */
export function cruiseHeads(batch: Code[]): ScriptSyntax[] {
  return batch.map((code) => {
    try {
      const head = prepare(code);
      const source = parseScript(head, /@import\b|\bimport\s*\(/.test(head.text));
      const found = distinct(extract(source, [...CALL_FORMS.keys()], true, false, true), keyOf);
      const isBroken = found.some(({ module }) => module === undefined);
      return { imports: importsOf(found, head), ...isBroken && { failure: "an import names no module" } };
    } catch (error) {
      return { imports: [], failure: messageOf(error) };
    }
  });
}
