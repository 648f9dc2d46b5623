import { ancestorsOf, pathIn } from "../../../protocol/paths.ts";
import { classOfMethod } from "../syntax/builder.ts";
import type { Binding, Scope } from "../syntax/file.ts";
import { argumentsOf, decoratorsOf, keywordIn, stringValue } from "../syntax/nodes.ts";
import { isBinding } from "./names.ts";
import type { Program } from "./program.ts";
import { functionValue, type Type } from "./values.ts";

/** The name by which tests ask for a function, if it is a pytest fixture. */
export function fixtureName({ decorators, binding, file }: Scope): string | undefined {
  if (!decorators.includes("fixture")) return undefined;
  const args = argumentsOf(decoratorsOf(binding?.statement)[decorators.indexOf("fixture")]);
  return stringValue(keywordIn(args, "name"), file.text) ?? binding?.name;
}

/** The pytest fixture that fills a parameter of a test or of another fixture: the nearest one of the same name. */
export function fixtureFor(name: string, user: Scope, program: Program): (Binding & { body: Scope }) | undefined {
  if (!user.binding?.name.startsWith("test") && !user.decorators.includes("fixture")) return undefined;
  // `parametrize` gives a parameter its values by naming it in a string.
  const decorators = user.file.text.slice(user.binding?.statement.start, user.node.start);
  if (decorators.includes("parametrize") && decorators.includes(name)) return undefined;
  const owner = classOfMethod(user);
  const files = [user.file.path, ...ancestorsOf(user.file.path).map((folder) => pathIn(folder, "conftest.py"))];
  const candidates = [
    ...(owner && program.members.declared(owner, name)?.bindings) ?? [],
    ...files.flatMap((path) => {
      const file = program.file(path);
      const renamed = file?.text.includes("name=") ? file.scope.bindings.values().flatMap((all) => all) : [];
      return [...renamed, ...program.names.inModule({ file: path }, name).filter(isBinding)];
    }),
  ];
  for (const one of candidates) {
    if (one.kind === "function" && one.body !== user && fixtureName(one.body) === name) return one;
  }
}

/** What a fixture returns or yields. */
export function valueOfFixture(body: Scope, program: Program): Type {
  const result = program.calls.withTypes([functionValue(body)], []);
  if (body.exits.some(({ type }) => type === "yield")) return program.operations.iterate(result, body.isAsync);
  return body.isAsync ? program.operations.awaited(result) : result;
}
