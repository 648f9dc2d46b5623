import type { Diagnostic } from "tsnative/async";
import { Lines } from "../../../text/lines.ts";
import { clip } from "../../../text/words.ts";
import type { CodeError, CodeErrors, Import } from "../../language.ts";
import type { JsonObject } from "../../json.ts";
import type { Workspace } from "../../workspace.ts";
import type { Compilation } from "../compiler/compilation.ts";
import type { Built, Query, Setup } from "../compiler/program.ts";
import { strictnessOf } from "./options.ts";
import { missesHelper, showsAbsentTypes, textOf, Truster } from "./trust.ts";
import { isAmbient, isPage } from "../file_kinds.ts";

const LONGEST_MESSAGE = 300;
const PACKAGE_OF = /^.*\/node_modules\/(?:@types\/([^/]+)|((?:@[^/]+\/)?[^/]+))\//;
const ADDS_TO_OTHERS = /^[ \t]*declare\s+(global|module)\b/m;
/** An error that suggests a similar name has a code of its own. It is the same error as before that name was there. */
const WITHOUT_SUGGESTION: Record<number, number> = { 2551: 2339, 2552: 2304, 2724: 2305 };

export type Compile = (setup: Setup, query: Query<CodeErrors>) => Promise<CodeErrors>;

/** "Can only be used in TypeScript files", as with Flow's annotations. They are parsed all the same. */
function isTypeInJavaScript(code: number): boolean {
  return code >= 8000 && code < 8100;
}

/** The files whose types count everywhere, though nothing imports them. */
async function ambientFiles(workspace: Workspace): Promise<string[]> {
  const sources = await workspace.sources(workspace.filesOf("javascript"));
  return [...sources].filter(([file, { text }]) =>
    isAmbient(file, text) ||
    (text.includes("declare") && ADDS_TO_OTHERS.test(text))
  ).map(([file]) => file);
}

/** The files that rest on an import whose types the compiler does not have. */
async function lackingTypes({ workspace, scripts }: Compilation, { program }: Built): Promise<Set<string>> {
  const names = (await program.getSourceFileNames()).flatMap((path) =>
    PACKAGE_OF.exec(path)?.slice(1).find(Boolean) ?? []
  );
  const typed = new Set(names.map((name) => name.replace(/^(.+)__/, "@$1/")));
  const isUntyped = ({ target }: Import): boolean =>
    target.type === "package"
      ? !typed.has(target.name)
      : target.type === "builtin"
      ? !typed.has("node")
      : target.type !== "file";
  return workspace.index.dependentsOf([...scripts.keys()].filter((file) => workspace.importsOf(file).some(isUntyped)));
}

/** A module is named by its path in the repo, so that one cause reads the same wherever it is imported from. */
function messageIn(file: string, diagnostic: Diagnostic, compilation: Compilation): string {
  return textOf(diagnostic).replaceAll(`"${compilation.workspace.root}/`, '"')
    .replace(/(?<=^(?:Module )?'")[^"]+(?="' (?:has|declares) )/, (name) => compilation.resolve(file, name) ?? name);
}

async function check(compilation: Compilation, built: Built, asked: string[], checksJs: boolean): Promise<CodeErrors> {
  const { workspace, scripts } = compilation;
  const files = asked.filter((file) => !isPage(file) || scripts.get(file)?.classes);
  const pathOf = (file: string): string => built.inputs.paths.get(file) ?? "";
  const byPath = (all: readonly Diagnostic[]): Map<string, Diagnostic[]> =>
    Map.groupBy(all, ({ fileName = "" }) => fileName);
  const unparsed = await built.program.getSyntacticDiagnostics(files.map(pathOf));
  const syntactic = byPath(unparsed.filter(({ code }) => !isTypeInJavaScript(code)));
  const semantic = byPath(await built.program.getSemanticDiagnostics(files.map(pathOf)));
  const lacksTypes = await lackingTypes(compilation, built);
  for (const file of files) if (semantic.get(pathOf(file))?.some(showsAbsentTypes)) lacksTypes.add(file);
  const truster = new Truster(
    workspace,
    await workspace.sources(workspace.filesOf("javascript")),
    lacksTypes,
    checksJs,
  );
  const errors = files.flatMap((file) => {
    const script = scripts.get(file);
    const lines = new Lines(script?.text ?? "");
    const errorOf = (diagnostic: Diagnostic): CodeError => ({
      file,
      ...lines.place(script?.generated?.originOf(diagnostic.pos) ?? diagnostic.pos),
      code: `TS${WITHOUT_SUGGESTION[diagnostic.code] ?? diagnostic.code}`,
      message: clip(messageIn(file, diagnostic, compilation), LONGEST_MESSAGE),
    });
    // After a syntax error the rest of a file is guesswork.
    const [first] = syntactic.get(pathOf(file)) ?? [];
    if (first) return [errorOf(first)];
    return (semantic.get(pathOf(file)) ?? []).flatMap((diagnostic): CodeError[] => {
      const code = script?.code.text ?? "";
      const span = code.slice(diagnostic.pos, diagnostic.end);
      const isInTemplate = script?.classes && diagnostic.pos >= (script.generated?.offset ?? Infinity);
      const trust = isInTemplate ? truster.ofTemplate(diagnostic, code) : truster.of(file, diagnostic, span);
      if (trust === "false" || missesHelper(diagnostic, span, script?.generated)) return [];
      const lacks = typeof trust === "object" ? trust.member : undefined;
      return [{ ...errorOf(diagnostic), ...trust !== "sure" && { doubtful: true, lacks } }];
    });
  });
  const caveat = "Some packages or generated types are not installed, so errors in how they are used cannot be seen.";
  return { errors, caveats: files.some((file) => lacksTypes.has(file)) ? [caveat] : [] };
}

/** Each file as its `.d.ts` would be. One that the compiler cannot describe in full is left out. */
async function declarationsOf(files: string[], { program, inputs }: Built): Promise<Map<string, string>> {
  const byPath = new Map(
    files.filter((file) => !inputs.scripts.get(file)?.embedded).map((file) => [inputs.paths.get(file) ?? "", file]),
  );
  if (byPath.size === 0) return new Map();
  const { outputFiles, diagnostics } = await program.getDeclarationEmit([...byPath.keys()]);
  for (const { fileName = "" } of diagnostics) byPath.delete(fileName);
  return new Map([...outputFiles.values()].flatMap(({ sourceFileName = "", text }) => {
    const file = byPath.get(sourceFileName);
    // An inferred type's import ends as the file's other imports do, so an edit of those would show as a new type.
    return file ? [[file, text.replace(/(?<=\bimport\("\.[^"]*?)(\/index)?\.jsx?(?=")/g, "")]] : [];
  }));
}

/** The compiler's errors in some files, each checked as strictly as its own tsconfig asks. */
export async function errorsIn(
  files: string[],
  workspace: Workspace,
  configured: ReadonlyMap<string, JsonObject | undefined>,
  declaring: string[],
  compile: Compile,
): Promise<CodeErrors> {
  const ambient = await ambientFiles(workspace);
  const groups = Map.groupBy(files, (file) => JSON.stringify(strictnessOf(configured.get(file))));
  const results = await Promise.all([...groups.values()].map((group) => {
    const options = strictnessOf(configured.get(group[0]));
    const components = group.filter(isPage).flatMap((page) => workspace.importersOf(page));
    // Scripts are always checked, and only the errors that need no annotations are kept.
    const setup = {
      roots: [...new Set([...group, ...components, ...ambient])],
      options: { ...options, checkJs: true, removeComments: true },
    };
    return compile(setup, async (compilation, built) => ({
      ...await check(compilation, built, group, options.checkJs ?? false),
      declarations: await declarationsOf(group.filter((file) => declaring.includes(file)), built),
    }));
  }));
  return {
    errors: results.flatMap(({ errors }) => errors),
    caveats: results.flatMap(({ caveats }) => caveats),
    declarations: new Map(results.flatMap(({ declarations = [] }) => [...declarations])),
  };
}
