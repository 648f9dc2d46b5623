import { sharedDepth } from "../../../protocol/paths.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import { entriesOf } from "../../evaluator/members.ts";
import { itemsOf } from "../../evaluator/options.ts";
import { stringOf } from "../../evaluator/strings.ts";
import type { Value } from "../../evaluator/values.ts";
import type { FoundRequest, Sources } from "../../http/reader.ts";
import { configIn } from "../evaluator/config.ts";

const BUNDLER_CONFIG = /(^|\/)(rollup|vite|webpack|rspack|rsbuild|tsup)[^/]*\.config\.[mc]?[jt]s$/;
const PLACEHOLDER = /__[A-Z][A-Z\d_]*__/g;
const MAX_DEPTH = 5;
const QUOTED = /^(["'])(.*)\1$/;

/** What a bundler is given is code, so a string comes through `JSON.stringify` or with its quotes. */
function codeIn(value: Value): string | undefined {
  if (value.type !== "external") return stringOf(value);
  const given = value.name === "JSON.stringify()" ? stringOf(value.args?.[0]) : undefined;
  return given === undefined ? undefined : JSON.stringify(given);
}

/** The code under a key, anywhere in a config or in the options of its plugins. */
function definedIn(config: Value, name: string, depth: number): string | undefined {
  for (const one of depth > 0 ? itemsOf(config) : []) {
    const found = one.type === "object" ? one.fields.read(name) : undefined;
    if (found) return codeIn(found);
    for (const part of one.type === "external" ? one.args ?? [] : entriesOf(one).map(([, field]) => field)) {
      const inner = definedIn(part, name, depth - 1);
      if (inner !== undefined) return inner;
    }
  }
}

/** Fills in what a bundler puts in place of a name such as `__API_URL__`, by `define` or a plugin like `replace`. */
export function withDefines(requests: FoundRequest[], sources: Sources, evaluator: Evaluator): FoundRequest[] {
  const configs = sources.paths.filter((path) => BUNDLER_CONFIG.test(path));
  return requests.map((request) => {
    const { url, base, stack: [{ file }] } = request;
    const codeOf = (name: string): string | undefined => {
      const [nearest] = configs.filter((config) => sources.text(config).includes(name))
        .sort((a, b) => sharedDepth(b, file) - sharedDepth(a, file));
      return nearest && definedIn(configIn(nearest, evaluator), name, MAX_DEPTH);
    };
    const start = base && base.match(PLACEHOLDER)?.[0] === base ? codeOf(base)?.match(QUOTED)?.[2] : undefined;
    const whole = start === undefined ? request : { ...request, url: start + url.slice(1), base: undefined };
    return { ...whole, url: whole.url.replace(PLACEHOLDER, (name) => codeOf(name)?.replace(QUOTED, "$2") ?? name) };
  });
}
