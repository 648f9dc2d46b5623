// deno run -A bench/edges_check.ts [--all] [REPO...]
// Compares the graph's edges with those of TypeScript's own parser and resolver, and sorts the differences by cause.
import { dirname, join, relative, sep } from "node:path";
import { parseArgs } from "node:util";
import ts from "typescript";
import { LiveGraph, type Snapshot } from "../lib/graph/mod.ts";
import { isComponent } from "../lib/languages/javascript/embedded.ts";
import { splitSpecifier } from "../lib/languages/patterns.ts";
import { firstOf } from "../lib/text/words.ts";
import { openRepo } from "../lib/repo/mod.ts";
import { makeScratch, reposFrom } from "./support/mod.ts";

/** For each specifier of a file, the file of the repo that TypeScript takes it to mean, if any. */
type Answers = Map<string, string | undefined>;

function specifierOf(node: ts.Node): ts.Node | undefined {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node) || ts.isJSDocImportTag(node)) {
    return node.moduleSpecifier;
  }
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) return node.argument.literal;
  if (ts.isCallExpression(node) && ["import", "require"].includes(node.expression.getText())) return node.arguments[0];
}

function specifiersIn(source: ts.SourceFile): ts.StringLiteralLike[] {
  const found: ts.StringLiteralLike[] = [];
  for (const queue: ts.Node[] = [source]; queue.length > 0;) {
    const node = queue.pop() ?? source;
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) found.push(specifier);
    // Unlike `forEachChild`, this also enters JSDoc.
    for (const child of node.getChildren()) queue.push(child);
  }
  return found;
}

/** The options of the nearest tsconfig. Without one, those that fit a bundled project. */
function optionsFor(root: string, file: string, known: Map<string, ts.CompilerOptions>): ts.CompilerOptions {
  const config = ts.findConfigFile(dirname(file), (path) => path.startsWith(root) && ts.sys.fileExists(path)) ?? "";
  const options = known.get(config) ?? {
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    ...config &&
      ts.getParsedCommandLineOfConfigFile(config, {}, { ...ts.sys, onUnRecoverableConfigFileDiagnostic() {} })?.options,
    allowJs: true,
    resolveJsonModule: true,
  };
  known.set(config, options);
  return options;
}

function askTypeScript(root: string, id: string, { files }: Snapshot, known: Map<string, ts.CompilerOptions>): Answers {
  const file = join(root, id);
  const options = optionsFor(root, file, known);
  const impliedNodeFormat = ts.getImpliedNodeFormatForFile(file, undefined, ts.sys, options);
  const source = ts.createSourceFile(file, ts.sys.readFile(file) ?? "", {
    languageVersion: ts.ScriptTarget.Latest,
    impliedNodeFormat,
  }, true);
  const listed = (path = root): string | undefined => files.get(relative(root, path).replaceAll(sep, "/"))?.module.id;
  const answers: Answers = new Map(
    source.referencedFiles.map(({ fileName }) => [fileName, listed(ts.resolveTripleslashReference(fileName, file))]),
  );
  for (const literal of specifiersIn(source)) {
    const mode = ts.getModeForUsageLocation(source, literal, options);
    const { resolvedModule } = ts.resolveModuleName(literal.text, file, options, ts.sys, undefined, undefined, mode);
    answers.set(literal.text, listed(resolvedModule?.resolvedFileName));
  }
  return answers;
}

/** Why an import leads to `ours` here and to `theirs` for TypeScript. */
function causeOf(
  snapshot: Snapshot,
  form: string,
  specifier: string,
  ours?: string,
  theirs?: string,
): string {
  if (!ours) return "UNEXPLAINED: only TypeScript has it";
  if (theirs) {
    return /\.d\.[mc]?ts$/.test(theirs)
      ? "TypeScript takes the declaration file, we the script"
      : "UNEXPLAINED: another file";
  }
  if (form === "url" || form === "glob") return "new URL(…, import.meta.url) or import.meta.glob";
  if (form === "triple-slash-type-reference") {
    return "/// <reference types> with a path, which this check does not ask about";
  }
  if (snapshot.files.get(ours)?.module.language !== "javascript" || isComponent(ours)) {
    return "a style sheet, asset or component";
  }
  if (specifier.includes("?")) return "a bundler's ?query";
  if (/^(@site|\$lib|~~?)(\/|$)/.test(specifier)) return "a framework's alias";
  if (/(^|\/)dist\//.test(specifier)) return "unbuilt output, mapped to its source";
  const isOwn = snapshot.graph.workspace.some(({ name }) => name === splitSpecifier(specifier).packageName);
  return isOwn ? "a package of the repo that is not installed or built" : "UNEXPLAINED: only we have it";
}

function compare(root: string, snapshot: Snapshot): { agreed: number; differences: { cause: string; text: string }[] } {
  const known = new Map<string, ts.CompilerOptions>();
  const agreed = new Set<string>();
  const differences = new Map<string, string>();
  for (const [id, { module, imports }] of snapshot.files) {
    if (module.language !== "javascript" || isComponent(id)) continue;
    const answers = askTypeScript(root, id, snapshot, known);
    const found = imports.flatMap(({ target, ...written }) =>
      target.type === "file" ? [{ ...written, ours: target.path }] : []
    );
    const theirTargets = new Set(answers.values());
    for (const { specifier, form, ours } of found) {
      if (ours === id) continue;
      if (theirTargets.has(ours)) agreed.add(`${id} -> ${ours}`);
      else {differences.set(
          `${id} -> ${ours} ("${specifier}")`,
          causeOf(snapshot, form, specifier, ours, answers.get(specifier)),
        );}
    }
    for (const [specifier, theirs] of answers) {
      if (!theirs || found.some((link) => link.specifier === specifier || link.ours === theirs)) continue;
      differences.set(`${id} -> ${theirs} ("${specifier}")`, causeOf(snapshot, "", specifier, undefined, theirs));
    }
  }
  return { agreed: agreed.size, differences: [...differences].map(([text, cause]) => ({ text, cause })) };
}

if (import.meta.main) {
  const { values, positionals } = parseArgs({
    args: Deno.args,
    allowPositionals: true,
    options: { all: { type: "boolean" } },
  });
  for (const { name, root } of await reposFrom(positionals)) {
    using scratch = await makeScratch();
    const repo = { ...openRepo(root), cacheDir: scratch.folder };
    using graph = new LiveGraph(repo);
    const { agreed, differences } = compare(repo.root, await graph.current());
    console.log(`\n${name}: ${agreed} edges agree, ${differences.length} differ`);
    for (const [cause, all] of Map.groupBy(differences, ({ cause }) => cause)) {
      console.log(
        [`  ${all.length} ${cause}`, ...firstOf(all.map(({ text }) => text), values.all ? Infinity : 5)].join(
          "\n      ",
        ),
      );
    }
  }
}
