import { ancestorsOf, pathIn } from "../../../protocol/paths.ts";
import { classOfMethod } from "../syntax/builder.ts";
import type { Binding, Scope } from "../syntax/file.ts";
import { isBinding } from "./names.ts";
import type { Program } from "./program.ts";
import { functionValue, type Type } from "./values.ts";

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
    ...files.flatMap((file) => program.names.inModule({ file }, name)).filter(isBinding),
  ];
  for (const one of candidates) {
    if (one.kind === "function" && one.body !== user && one.body.decorators.includes("fixture")) return one;
  }
}

/** What a fixture returns or yields. */
export function valueOfFixture(body: Scope, program: Program): Type {
  const result = program.calls.withTypes([functionValue(body)], []);
  if (body.exits.some(({ type }) => type === "yield")) return program.operations.iterate(result, body.isAsync);
  return body.isAsync ? program.operations.awaited(result) : result;
}
