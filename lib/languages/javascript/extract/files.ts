import { pathToFileURL } from "node:url";
import { builtFile, IS_CHECKOUT } from "../../../repo/mod.ts";
import { Lines } from "../../../text/lines.ts";
import type { Code } from "../../language.ts";
import { embeddedScript, hasMarkup, isComponent, withoutAutoImports } from "../embedded.ts";
import { isHtml, isStyleSheet } from "../file_kinds.ts";
import { OriginalLines } from "../markup/generated.ts";
import { hasAngularComponent, importMapOf, linkedFilesOf } from "../markup/linked_files.ts";
import { markupOf } from "../markup/mod.ts";
import { codeToParse } from "./skim.ts";
import type { ScriptSyntax, WrittenImport } from "./import.ts";
import { once } from "../../../async/serial.ts";

const MAY_NAME_FILES =
  /@(import|require|use|forward|reference|config|plugin|value)\b|url\(|load-css|composes|<(script|link)\b/i;
const LOAD_CALL = /\b(?:import|require)\s*\(/g;
/** The detail of a file of which only the imports are wanted, where some may be outside its scripts. */
const ALL_IMPORTS = "imports";

/** A checkout loads the parser as a bundle, as the package does. Where it cannot save one, it loads all of TypeScript. */
const loadParser = once(async (): Promise<typeof import("./parser.ts")> => {
  const build = async (): Promise<string> => await (await import("./bundle.ts")).bundleParser();
  const bundle = IS_CHECKOUT && await builtFile("parser.mjs", ["lib/languages", "lib/text"], build);
  return bundle ? await import(pathToFileURL(bundle).href) : await import("./parser.ts");
});
const loadLowering = once(() => import("../evaluator/lower.ts"));

/** What must be parsed of a file: for most scripts a part, and else all of it. */
export function skimFile(path: string, text: string, detail?: string): Code | undefined {
  if (!detail && !hasMarkup(path) && !isStyleSheet(path) && !hasAngularComponent(text)) return codeToParse(path, text);
  if ((isHtml(path) || isStyleSheet(path)) && !MAY_NAME_FILES.test(text)) return undefined;
  return { text, extension: /(\.d)?\.\w+$/.exec(path)?.[0] ?? "", detail: detail ?? ALL_IMPORTS };
}

/** A file as far as it is read without dependency-cruiser, and the scripts that are left for that. */
interface Prepared {
  own: ScriptSyntax;
  script?: Code;
  /** Code that stands for markup, with the line in the file for each of its lines. */
  markup?: { code?: Code; lineOf(written: WrittenImport): number };
}

async function prepare(code: Code): Promise<Prepared> {
  const { text, extension, detail } = code;
  if (!detail) return { own: { imports: [] }, script: code };
  const path = `file${extension}`;
  const prepared: Prepared = { own: { imports: linkedFilesOf(path, text) } };
  if (isStyleSheet(path)) return prepared;
  const { own } = prepared;
  const importMap = isHtml(path) ? importMapOf(text) : undefined;
  if (importMap) own.declares = { importMap };
  const embedded = hasMarkup(path) ? embeddedScript(path, text) : undefined;
  prepared.script = embedded && !isComponent(path) ? codeToParse("file.jsx", embedded.text) : codeToParse(path, text);
  const loadsInMarkup = embedded && text.matchAll(LOAD_CALL).some(({ index }) => (embedded.text[index] ?? " ") === " ");
  const wantsNames = detail.includes("names");
  const { generated, markupFailure } = embedded && (loadsInMarkup || wantsNames)
    ? await markupOf(path, text, embedded)
    : {};
  const lines = generated ? new OriginalLines(generated) : new Lines(text);
  if (markupFailure) own.failure = `its template is not read, as ${markupFailure}`;
  if (generated && loadsInMarkup) {
    const lineOf = ({ specifier }: WrittenImport): number =>
      lines.numberAt(generated.offset + generated.text.indexOf(specifier.split("…")[0]));
    prepared.markup = { code: codeToParse("file.ts", generated.text), lineOf };
  }
  if (wantsNames) {
    const script = withoutAutoImports(embedded?.text ?? text) + (generated?.text ?? "");
    const { free, exports, stars } = (await loadParser()).namesOf({
      text: script,
      extension: embedded?.extension ?? extension,
    });
    own.freeNames = free.map(({ name, position, use }) => ({
      name,
      line: lines.numberAt(position),
      ...use && { use },
    }));
    if (!embedded) own.declares = { exports, stars };
  }
  if (detail.includes("config")) {
    own.declares = { ...own.declares, program: (await loadLowering()).lower(path, text) };
  }
  return prepared;
}

/** The syntax of each file. An empty batch only loads the parser. */
export async function parseFiles(batch: Code[]): Promise<ScriptSyntax[]> {
  const files = await Promise.all(batch.map(prepare));
  const scripts = files.flatMap(({ script, markup }) => [script, markup?.code]).filter((code) => code !== undefined);
  const needsParser = scripts.length > 0 || batch.length === 0;
  const results = needsParser ? (await loadParser()).cruiseHeads(scripts) : [];
  const found = new Map<Code | undefined, ScriptSyntax>(scripts.map((code, at) => [code, results[at]]));
  return files.map(({ own, script, markup }) => {
    const inMarkup =
      found.get(markup?.code)?.imports.map((written) => ({ ...written, line: markup?.lineOf(written) })) ?? [];
    return {
      ...found.get(script),
      ...own,
      imports: [...found.get(script)?.imports ?? [], ...inMarkup, ...own.imports],
    };
  });
}
