import { IDENTITY } from "../../evaluator/builtins.ts";
import { someInstance } from "../../evaluator/classes.ts";
import { object } from "../../evaluator/scope.ts";
import { native, UNKNOWN, type Value } from "../../evaluator/values.ts";

const CALLS_IT = native((call) => call.evaluator.call(call.args[0] ?? UNKNOWN, [], call));
const COMPUTED = native((call) => {
  const value = call.evaluator.call(CALLS_IT, call.args, call);
  return { type: "native", text: () => value, get: (key) => key === "value" ? value : undefined };
});

/** The parts of UI libraries that a URL or a client passes through. */
export const HOOKS: Record<string, Value> = {
  ...Object.fromEntries(["react", "preact/hooks"].flatMap((from) => [
    [`import:${from}.useCallback`, IDENTITY],
    [`import:${from}.useMemo`, CALLS_IT],
  ])),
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
