import { parse, type ParserPlugin } from "@babel/parser";
import type * as t from "@babel/types";
import { messageOf } from "../../../text/words.ts";
import { declare, lazy, member, named } from "../../evaluator/tree.ts";
import type { Expression, Program, Statement, Target } from "../../evaluator/tree.ts";
import { embeddedScript, isComponent } from "../embedded.ts";
import { lineOf } from "./lower_declarations.ts";
import { Lowering } from "./lower_expressions.ts";
import { hoisted } from "./lower_statements.ts";

const DEFAULT_EXPORT = "<default>";
const MAX_CUTS = 3;
const lowering = new Lowering();

function syntaxPlugins(extension: string, text: string): ParserPlugin[] {
  const types = /\.[mc]?tsx?$/.test(extension) ? "typescript" : /@flow\b/.test(text) ? "flow" : undefined;
  const jsx = /\.[mc]?ts$/.test(extension) ? undefined : "jsx";
  return (["decorators-legacy", "decoratorAutoAccessors", types, jsx] as const).filter((name) => name !== undefined);
}

/** Where the last top-level statement before a position starts, going by indentation. */
function statementStart(text: string, position: number): number {
  return [...text.slice(0, position).matchAll(/^(?=[A-Za-z@])/gm)].findLast(({ index }) => index < position)?.index ??
    0;
}

/** A script that cannot be parsed is cut short, so that what stands above the error still counts. */
function parseLeniently(text: string, plugins: ParserPlugin[], cuts = 0): { body: t.Statement[]; failure?: string } {
  try {
    return parse(text, {
      sourceType: "module",
      plugins,
      errorRecovery: true,
      createImportExpressions: true,
      attachComment: false,
      allowReturnOutsideFunction: true,
      allowUndeclaredExports: true,
    }).program;
  } catch (error) {
    // TypeScript takes both kinds of decorator. Only the standard kind may follow `export` or precede `[key]`.
    if (cuts === 0 && plugins[0] === "decorators-legacy" && text.includes("@")) {
      const standard = parseLeniently(text, plugins.with(0, "decorators"), MAX_CUTS);
      if (!standard.failure) return standard;
    }
    const position = error instanceof Error && "pos" in error ? Number(error.pos) : 0;
    const start = cuts < MAX_CUTS ? statementStart(text, position) : 0;
    const body = start > 0 ? parseLeniently(text.slice(0, start), plugins, cuts + 1).body : [];
    return { body, failure: messageOf(error) };
  }
}

function nameOf(node: t.Identifier | t.StringLiteral): string {
  return node.type === "Identifier" ? node.name : node.value;
}

function namesIn(target: Target): string[] {
  if (target.kind === "name") return [target.name];
  return target.kind === "pattern" ? target.parts.flatMap((part) => namesIn(part.target)) : [];
}

function declaredNames(lowered: Statement[]): string[] {
  return lowered.flatMap((one) => one.kind === "declare" ? namesIn(one.target) : []);
}

/** Constants may be read before their turn, since the evaluator meets modules in another order than a program does. */
function topLevel(node: t.Statement): Statement[] {
  if (node.type !== "VariableDeclaration" || node.kind !== "const") return lowering.statement(node);
  return lowering.statement(node).flatMap((one): Statement[] =>
    one.kind === "declare" && one.target.kind === "name" ? [{ ...one, isLazy: true }, one.target] : [one]
  );
}

function lowerModule(nodes: t.Statement[]): Program {
  const [body, stars, exports]: [Statement[], string[], Program["exports"]] = [[], [], []];
  const from = (source: t.StringLiteral): Expression => ({ kind: "import", specifier: source.value });
  for (const node of nodes) {
    if (node.type === "ImportDeclaration") {
      for (const one of node.specifiers) {
        const name = one.type === "ImportSpecifier" ? nameOf(one.imported) : "default";
        const value = one.type === "ImportNamespaceSpecifier" ? from(node.source) : member(from(node.source), name);
        body.push(lazy(one.local.name, value));
      }
    } else if (node.type === "ExportAllDeclaration") stars.push(node.source.value);
    else if (node.type === "ExportDefaultDeclaration") {
      const { declaration } = node;
      const isNamed = (declaration.type === "FunctionDeclaration" || declaration.type === "ClassDeclaration") &&
        declaration.id;
      const lowered: Statement[] = isNamed
        ? lowering.statement(declaration)
        : [declare(DEFAULT_EXPORT, lowering.expression(declaration))];
      body.push(...lowered);
      exports.push(["default", named(declaredNames(lowered)[0]), lineOf(node)]);
    } else if (node.type === "ExportNamedDeclaration") {
      const lowered = node.declaration ? topLevel(node.declaration) : [];
      body.push(...lowered);
      for (const name of declaredNames(lowered)) exports.push([name, named(name), lineOf(node)]);
      for (const one of node.specifiers) {
        const local = one.type === "ExportSpecifier" ? nameOf(one.local) : undefined;
        const whole = node.source && from(node.source);
        const value = whole ? local ? member(whole, local) : whole : named(local ?? "");
        exports.push([nameOf(one.exported), value, lineOf(one)]);
      }
    } else body.push(...topLevel(node));
  }
  return { body: hoisted(body), exports, stars };
}

/** TypeScript and Flow let a CommonJS module have `export type` too. */
const ASSIGNS_EXPORTS = /\bmodule\.exports\b|\bexports(\.[\w$]+\s*=|\[)|\bexport\s*=/;

/** A script, or the scripts of a component, as the evaluator reads them. It never throws. */
export function lower(path: string, source: string): Program {
  const { text, extension } = isComponent(path) ? embeddedScript(path, source) : { text: source, extension: path };
  // Editors end no line at these two characters, and the parser would.
  const { body, failure } = parseLeniently(text.replace(/[\u2028\u2029]/g, " "), syntaxPlugins(extension, text));
  try {
    const listsExports = !failure && body.some(({ type }) => type.startsWith("Export")) && !ASSIGNS_EXPORTS.test(text);
    return { ...lowerModule(body), listsExports, ...failure && { failure } };
  } catch (error) {
    return { body: [], exports: [], stars: [], failure: messageOf(error) };
  }
}
