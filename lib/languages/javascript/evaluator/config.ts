import { Evaluator } from "../../evaluator/evaluator.ts";
import { mapOptions, oneOf, optionsOf, UNKNOWN, type Value } from "../../evaluator/values.ts";
import { ScriptDialect, type ScriptHost } from "./dialect.ts";

/** A config's default export or `module.exports`. One that is a function is called with unknown arguments. */
export function configIn(file: string, evaluator: Evaluator): Value {
  const from = { site: { file, line: 1 }, depth: 1 };
  return evaluator.calls.bounded(file, () =>
    oneOf(
      optionsOf(evaluator.exported(file, "default") ?? UNKNOWN)
        .map((one) => one.type === "function" ? evaluator.call(one, [UNKNOWN, UNKNOWN], from) : one),
    ));
}

/** A plugin that wraps the config is taken to leave it as it is. */
export function unwrappedConfigIn(file: string, evaluator: Evaluator): Value {
  const unwrapped = (value: Value): Value =>
    mapOptions(value, (one) => one.type === "external" && one.args?.[0] ? unwrapped(one.args[0]) : one);
  return unwrapped(configIn(file, evaluator));
}

export function evaluateConfig(file: string, host: ScriptHost): { value: Value; evaluator: Evaluator } {
  const evaluator = new Evaluator(new ScriptDialect(host));
  return { value: configIn(file, evaluator), evaluator };
}
