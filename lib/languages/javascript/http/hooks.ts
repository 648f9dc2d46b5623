import { IDENTITY, namespace } from "../../evaluator/builtins.ts";
import { someInstance } from "../../evaluator/classes.ts";
import { holds, isModel } from "../../evaluator/relevance.ts";
import { object } from "../../evaluator/scope.ts";
import { type Call, native, UNKNOWN, type Value } from "../../evaluator/values.ts";

const CALLS_IT = native((call) => call.evaluator.call(call.args[0] ?? UNKNOWN, [], call));
const COMPUTED = native((call) => {
  const value = call.evaluator.call(CALLS_IT, call.args, call);
  return { type: "native", text: () => value, get: (key) => key === "value" ? value : undefined };
});

/** A React context, with what its providers were seen to give. */
class Context {
  readonly values: Value[] = [];
  isRead = false;

  constructor(readonly file: string) {}
}

/** Only a client is worth passing on. State would be taken for its first value. */
function createContext({ args: [initial], site }: Call): Value {
  const context = new Context(site.file);
  const keep = (value: Value | undefined): Value => {
    if (value && holds(value, (one) => isModel(one) || (one.type === "object" && one.class !== undefined), 1)) {
      context.values.push(value);
    }
    return UNKNOWN;
  };
  keep(initial);
  const provide = native(({ args: [props], evaluator }) => keep(evaluator.member(props, "value")));
  return namespace({ Provider: provide }, { call: provide.call, model: context });
}

function useContext({ args: [given], evaluator }: Call): Value {
  const context = given?.type === "native" ? given.model : undefined;
  if (!(context instanceof Context)) return UNKNOWN;
  if (!context.isRead) {
    context.isRead = true;
    // The provider is mostly in the same file, and may not have been read yet.
    evaluator.calls.survey([context.file]);
  }
  return context.values.at(-1) ?? UNKNOWN;
}

/** The parts of UI libraries that a URL or a client passes through. */
export const HOOKS: Record<string, Value> = {
  ...Object.fromEntries(["react", "preact/hooks"].flatMap((from) => [
    [`import:${from}.useCallback`, IDENTITY],
    [`import:${from}.useMemo`, CALLS_IT],
  ])),
  "import:react.createContext": native(createContext),
  "import:react.useContext": native(useContext),
  "import:query-string.stringifyUrl": native(({ args, evaluator }) => evaluator.member(args[0], "url")),
  "import:react.cache": IDENTITY,
  "import:react.memo": IDENTITY,
  "import:react.forwardRef": IDENTITY,
  "import:vue.computed": COMPUTED,
  "computed": COMPUTED,
  "$derived": IDENTITY,
  "import:@angular/core.inject": native(({ args, evaluator }) =>
    someInstance(args[0] ?? UNKNOWN, evaluator) ?? UNKNOWN
  ),
  "import:$app/paths": object([["base", { type: "text", parts: [] }], ["resolve", IDENTITY]]),
};
