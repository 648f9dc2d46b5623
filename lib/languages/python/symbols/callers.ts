import { nameOf, parentOf } from "../../../protocol/paths.ts";
import type { Callers, CodeSymbol, Site } from "../../../protocol/symbols.ts";
import { listed } from "../../../text/words.ts";
import { compareSites } from "../../sites.ts";
import { isInit } from "../imports/modules.ts";
import type { Binding, Node } from "../syntax/file.ts";
import { isDunder, isRegistered } from "../syntax/symbols.ts";
import { dottedName, expressionOf } from "../syntax/tree.ts";
import type { Program } from "../types/program.ts";
import type { Value } from "../types/values.ts";
import type { Dispatch } from "./dispatch.ts";
import { Search } from "./search.ts";
import { bindingsOf, syntaxCaveats } from "./sites.ts";

function ordered(sites: Iterable<[Node, Site]>): Site[] {
  return [...sites].sort(([a], [b]) => a.start - b.start).map(([, site]) => site).sort(compareSites);
}

/** The files that use a module as a value. Its functions can then be called on an object of unknown type. */
function wholeUsersOf(path: string, program: Program): string[] {
  const stem = nameOf(isInit(path) ? parentOf(path) : path.replace(/\.\w+$/, ""));
  const standsAlone = new RegExp(String.raw`\b${RegExp.escape(stem)}\b(?!\.|\s+import\b)`);
  const isModule = (value: Value): boolean => value.kind === "module" && value.place.file === path;
  return program.workspace.importersOf(path).filter((importer) => {
    const file = standsAlone.test(program.sources.get(importer)?.text ?? "") ? program.file(importer) : undefined;
    const aliases = file?.bindings.filter((one) => one.kind === "import" && (one.member ?? one.module).endsWith(stem));
    return [stem, ...aliases?.map(({ name }) => name) ?? []].flatMap((name) => file?.uses.get(name) ?? [])
      .map(expressionOf).some((use) => use.parent?.type !== "attribute" && program.typeOf(use).some(isModule));
  });
}

/** Whether the unknown value that a name is taken from may be a module. */
function mayBeOfModule(use: Node, program: Program): boolean {
  const [head] = dottedName(expressionOf(use))?.split(".") ?? [];
  const { scope } = use;
  if (!scope || expressionOf(use) === use || /\b(import_module|__import__|sys\.modules)\b/.test(scope.file.text)) {
    return true;
  }
  const bindings = head ? program.names.ownerOf(head, scope).bindings.get(head) ?? [] : [];
  return bindings.some((one) =>
    one.kind === "import" && program.names.follow(one, head).flat().some(({ kind }) => kind === "unknown")
  );
}

/** Says when code may be called without its name standing in the repo. */
function hiddenCallerCaveats([binding]: Binding[], isCalled: boolean, program: Program): string[] {
  if (binding.kind !== "function") return [];
  if (isRegistered(binding.body)) return ["It has a decorator, through which a framework may call it."];
  if (binding.scope.kind !== "class") return [];
  if (isDunder(binding.name) && binding.name !== "__init__") {
    return ["Python calls a method of this name by itself. Such calls are not listed."];
  }
  const { order, outside, hasUnknownBase } = program.classes.ancestryOf(binding.scope);
  const stubs = order.filter(({ file }) => file === program.stubs);
  if (binding.name !== "__init__" && stubs.some(({ bindings }) => bindings.has(binding.name))) {
    return ["It overrides a method of an outside class, so not every call of it names its own class."];
  }
  // A base class calls few of its heirs' methods, and hardly ever one that the repo calls too.
  return !isCalled && (outside.length + stubs.length > 0 || hasUnknownBase)
    ? ["Its class builds on an outside one, which may call it."]
    : [];
}

export function callersOf(symbol: CodeSymbol, program: Program, dispatch: Dispatch): Callers {
  const [, bindings] = bindingsOf(symbol, program);
  const { sites, unknown, searched } = new Search(bindings, program, dispatch).run();
  const { kind } = bindings[0].scope;
  const wholeUsers = kind === "module" ? wholeUsersOf(symbol.file, program) : [];
  const isHandedOn = wholeUsers.length > 0 ||
    (symbol.kind === "function" && sites.values().some(({ kind }) => kind === "reference"));
  const isPossible = (use: Node): boolean =>
    kind === "class" || isHandedOn || use.type === "call" || (kind === "module" && mayBeOfModule(use, program));
  return {
    symbol,
    sites: ordered(sites),
    unresolved: ordered(unknown.entries().filter(([use]) => !sites.has(use) && isPossible(use))),
    caveats: [
      ...wholeUsers.length > 0
        ? [`Its module is used as one object, which needs no name, in ${listed(wholeUsers)}.`]
        : [],
      ...hiddenCallerCaveats(bindings, sites.size > 0, program),
      ...syntaxCaveats(searched),
    ],
  };
}
