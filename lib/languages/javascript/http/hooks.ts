import { alike, IDENTITY, type Models, namespace } from "../../evaluator/builtins.ts";
import { someInstance } from "../../evaluator/classes.ts";
import { holds, isModel } from "../../evaluator/relevance.ts";
import { object } from "../../evaluator/scope.ts";
import { type Call, modelIn, native, UNKNOWN, type Value } from "../../evaluator/values.ts";

const CALLS_IT = native((call) => call.evaluator.call(call.args[0], [], call));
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

/** Only a client or a function is worth passing on. State would be taken for its first value. */
function mayMakeRequests(value: Value): boolean {
  return value.type === "function" ||
    holds(value, (one) => isModel(one) || (one.type === "object" && one.class !== undefined), 1);
}

function createContext({ args: [initial], site }: Call): Value {
  const context = new Context(site.file);
  const keep = (value: Value | undefined): Value => {
    if (value && mayMakeRequests(value)) context.values.push(value);
    return UNKNOWN;
  };
  keep(initial);
  const provide = native(({ args: [props], evaluator }) => keep(evaluator.member(props, "value")));
  return namespace({ Provider: provide }, { call: provide.call, model: context });
}

function useContext({ args: [given], evaluator }: Call): Value {
  const context = modelIn(given, Context);
  if (!context) return UNKNOWN;
  if (!context.isRead) {
    context.isRead = true;
    // The provider is mostly in the same file, and may not have been read yet.
    evaluator.calls.survey([context.file]);
  }
  return context.values.at(-1) ?? UNKNOWN;
}

/** A helper that gives a function which works like the one that it is given. */
const WRAPS_IT = native(({ args: [wrapped = UNKNOWN], evaluator }) => {
  evaluator.calls.handOver([wrapped]);
  return wrapped;
});
const LODASH = ["lodash.", "lodash/", "lodash-es.", "lodash-es/", "es-toolkit.", "es-toolkit/compat."]
  .flatMap((from) => ["debounce", "throttle", "memoize", "once"].map((name) => from + name));

/** The parts of UI libraries and other helpers that a URL or a client passes through. */
export const HOOKS: Models = {
  ...alike(IDENTITY, "react.useCallback", "preact/hooks.useCallback", "react.cache", "react.memo", "react.forwardRef"),
  ...alike(CALLS_IT, "react.useMemo", "preact/hooks.useMemo"),
  ...alike(WRAPS_IT, "fetch-retry", "p-memoize", "p-debounce", "memoize", ...LODASH),
  "import:react.createContext": native(createContext),
  ...alike(native(useContext), "react.useContext", "react.use"),
  "import:react.useRef": native(({ args: [first] }) =>
    first && mayMakeRequests(first) ? object([["current", first]]) : UNKNOWN
  ),
  "import:query-string.stringifyUrl": native(({ args, evaluator }) => evaluator.member(args[0], "url")),
  "import:vue.computed": COMPUTED,
  "computed": COMPUTED,
  "$derived": IDENTITY,
  "import:@angular/core.inject": native(({ args, evaluator }) =>
    someInstance(args[0] ?? UNKNOWN, evaluator) ?? UNKNOWN
  ),
};
