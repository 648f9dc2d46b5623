import type { Evaluator } from "../../evaluator/evaluator.ts";
import { mapOptions } from "../../evaluator/options.ts";
import { UNKNOWN, type Value } from "../../evaluator/values.ts";

/** Calls a function of a config, as the tool that loads that file would. */
export function callHook(file: string, hook: Value, first: Value, evaluator: Evaluator): Value {
  const from = { site: { file, line: 1 }, depth: 1 };
  return evaluator.calls.bounded(file, () => evaluator.call(hook, [first, UNKNOWN], from));
}

/** A config's default export or `module.exports`. One that is a function is called with unknown arguments. */
export function configIn(file: string, evaluator: Evaluator): Value {
  const exported = evaluator.calls.bounded(file, () => evaluator.exported(file, "default") ?? UNKNOWN);
  return mapOptions(exported, (one) => one.type === "function" ? callHook(file, one, UNKNOWN, evaluator) : one);
}

/** A plugin that wraps the config is taken to leave it as it is. */
export function unwrappedConfigIn(file: string, evaluator: Evaluator): Value {
  const unwrapped = (value: Value): Value =>
    mapOptions(value, (one) => one.type === "external" && one.args?.[0] ? unwrapped(one.args[0]) : one);
  return unwrapped(configIn(file, evaluator));
}

/** The value at a dotted path of a config, such as `server.proxy`. */
export function settingIn(config: Value, path: string, evaluator: Evaluator): Value {
  return path.split(".").reduce((at, key) => evaluator.member(at, key), config);
}
