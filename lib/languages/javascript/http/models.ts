import type { Call, Native, Value } from "../../evaluator/values.ts";

/** The parts of libraries whose behaviour is written out here, by the names that the evaluator gives them. */
export type Models = Record<string, Value>;

/** Some fields of an argument, such as a call's options. */
export function fieldsOf(value: Value | undefined, { evaluator }: Call, ...keys: string[]): Value[] {
  return keys.map((key) => evaluator.member(value, key));
}

const MAX_MEMBERS = 16;

/** A client on which any chain of members is valid, as in `api.posts.byId`. `at` gives what a chain stands for. */
export function proxy(at: (path: string[]) => Partial<Native>, path: string[] = []): Native {
  const get = (key: string): Value | undefined =>
    key === "then" || path.length >= MAX_MEMBERS ? undefined : proxy(at, [...path, key]);
  return { type: "native", get, ...at(path) };
}
