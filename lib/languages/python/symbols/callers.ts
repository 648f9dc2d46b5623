import { nameOf, parentOf } from "../../../protocol/paths.ts";
import type { Callers, CodeSymbol } from "../../../protocol/symbols.ts";
import { listed } from "../../../text/words.ts";
import { compareSites } from "../../sites.ts";
import { isInit } from "../imports/modules.ts";
import type { Binding, PythonFile } from "../syntax/file.ts";
import { isDunder, isRegistered } from "../syntax/symbols.ts";
import { expressionOf } from "../syntax/nodes.ts";
import type { Program } from "../types/program.ts";
import type { Value } from "../types/values.ts";
import { Search } from "./search.ts";
import { bindingsOf, syntaxCaveats } from "./sites.ts";

/** The files that use a module as a value. Its functions can then be called on an object of unknown type. */
function wholeUsersOf(home: PythonFile, program: Program): string[] {
  const { path } = home;
  const stem = nameOf(isInit(path) ? parentOf(path) : path.replace(/\.\w+$/, ""));
  const standsAlone = new RegExp(String.raw`\b${RegExp.escape(stem)}\b(?!\.|\s+import\b)`);
  const isModule = (value: Value): boolean => value.kind === "module" && value.place.file === path;
  const importers = program.workspace.importersOf(path)
    .filter((importer) => standsAlone.test(program.sources.get(importer)?.text ?? ""));
  return program.scan(importers, home).filter(({ bindings, uses }) => {
    const aliases = bindings.filter((one) => one.kind === "import" && (one.member ?? one.module).endsWith(stem));
    return [stem, ...aliases.map(({ name }) => name)].flatMap((name) => uses.get(name) ?? []).map(expressionOf)
      .some((use) => use.parent?.type !== "attribute" && program.typeOf(use).some(isModule));
  }).map((file) => file.path).toArray();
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

export function callersOf(symbol: CodeSymbol, program: Program): Callers {
  const [file, bindings] = bindingsOf(symbol, program);
  const { sites, unknown, broken } = new Search(bindings, program).run();
  const wholeUsers = bindings[0].scope === file.scope ? wholeUsersOf(file, program) : [];
  const isHandedOn = wholeUsers.length > 0 ||
    (symbol.kind === "function" && sites.values().some(({ kind }) => kind === "reference"));
  const possible = [...unknown].filter(([key, { isDirect }]) => !sites.has(key) && (isDirect || isHandedOn));
  return {
    symbol,
    sites: [...sites.values()].sort(compareSites),
    unresolved: possible.map(([, { site }]) => site).sort(compareSites),
    caveats: [
      ...wholeUsers.length > 0
        ? [`Its module is used as one object, which needs no name, in ${listed(wholeUsers)}.`]
        : [],
      ...hiddenCallerCaveats(bindings, sites.size > 0, program),
      ...syntaxCaveats([...broken]),
    ],
  };
}
