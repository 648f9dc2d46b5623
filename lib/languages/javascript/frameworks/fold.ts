import { IDENTITY } from "../../evaluator/builtins.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import { entriesOf, setMember } from "../../evaluator/members.ts";
import { object } from "../../evaluator/scope.ts";
import { list, native, optionsOf, stringOf, textsOf, UNKNOWN, type Value } from "../../evaluator/values.ts";
import { type JsonObject, objectOf } from "../../json.ts";
import { evaluateConfig } from "../evaluator/config.ts";
import type { ScriptHost } from "../evaluator/dialect.ts";
import { type Config, OTHERS, patternOf, UNFOLDED } from "./config.ts";

const MAX_DEPTH = 12;
/** An object that holds another many times over is small in the file and huge when it is written out. */
const MAX_VALUES = 100_000;

/** Nuxt's `createResolver(import.meta.url)`, whose `resolve` starts from that file's folder. */
const createResolver = native((call) => {
  const { evaluator, args: [base = UNKNOWN] } = call;
  const apply = (owner: string, name: string, args: Value[]): Value =>
    evaluator.call(evaluator.member(evaluator.external(owner), name), args, call);
  const isFile = stringOf(base)?.startsWith("file:");
  const folder = isFile ? apply("import:path", "dirname", [apply("import:url", "fileURLToPath", [base])]) : base;
  return object([["resolve", native(({ args }) => apply("import:path", "resolve", [folder, ...args]))]]);
});

const PATH_HELPERS = new Map<string, Value>([
  ["import:@nuxt/kit.createResolver", createResolver],
  ["import:nuxt/kit.createResolver", createResolver],
  ["import:vite.normalizePath", IDENTITY],
  ["import:fs.realpathSync", IDENTITY],
  ["import:slash", IDENTITY],
]);

/** The functions that a Nuxt module calls for their effect, so that what they are given is in no result. */
const ADDS_TO_NUXT = /^import:@?nuxt\/kit\.add\w+$/;

function isTable(value: unknown): value is JsonObject {
  return objectOf(value) === value && !(value instanceof RegExp);
}

/** One value for several that a setting may have: objects are merged, and others are listed. */
function merge(values: unknown[]): unknown {
  const known = [...new Set(values)].filter((value) => value !== UNFOLDED && value !== undefined);
  if (known.length < 2) return known.length === 0 && values.includes(UNFOLDED) ? UNFOLDED : known[0];
  if (!known.every(isTable)) return known.flat();
  const fields = Map.groupBy(known.flatMap((table) => Object.entries(table)), ([key]) => key);
  return Object.fromEntries([...fields].map(([key, entries]) => [key, merge(entries.map(([, value]) => value))]));
}

/** What a hook is handed: an empty config of webpack or Vite. Its aliases also take the calls of webpack-chain. */
function bundlerConfig(): Value {
  const alias = object();
  const set = native(({ args: [key, value = UNKNOWN], evaluator }) => {
    setMember(alias, stringOf(key), value, evaluator);
    return alias;
  });
  alias.base = object([["set", set]]);
  const resolve = { ...object([["alias", alias], ["modules", list([])]]), others: UNKNOWN };
  return { ...object([["resolve", resolve]]), others: UNKNOWN };
}

/** Turns the evaluator's values into plain data. */
class Folder {
  readonly calls: { name: string; options: JsonObject }[] = [];
  #left = MAX_VALUES;

  constructor(private file: string, private evaluator: Evaluator) {}

  /** The objects that make up a config. A library's function, such as `mergeConfig`, is taken to keep what it is given. */
  partsOf(value: Value, depth = 0): Value[] {
    if (depth > MAX_DEPTH || this.#left-- < 0) return [];
    return optionsOf(value).flatMap((one) => {
      if (one.type === "object") return [one];
      if (one.type === "external") this.plain(one);
      const inner = one.type === "list" ? one.items : one.type === "external" ? one.args?.toReversed() : undefined;
      const parts = one.type === "function" ? [this.#call(one, UNKNOWN)] : inner ?? [];
      return parts.flatMap((part) => this.partsOf(part, depth + 1));
    });
  }

  plain(value: Value, depth = 0): unknown {
    if (depth > MAX_DEPTH || this.#left-- < 0) return UNFOLDED;
    const inner = (part: Value): unknown => this.plain(part, depth + 1);
    switch (value.type) {
      case "constant":
        return value.value ?? undefined;
      case "regex":
        return patternOf(value.source, value.flags);
      case "list":
        return value.items.map(inner);
      case "oneOf":
        return merge(value.options.map(inner));
      case "function":
        return () => this.afterHook(value);
      case "object":
        return Object.fromEntries([
          ...entriesOf(value).map(([key, field]) => [key, inner(field)]),
          ...value.others ? [[OTHERS, UNFOLDED]] : [],
        ]);
      case "external":
        if (value.args) this.calls.push({ name: value.name, options: objectOf(value.args.map(inner)[0]) });
        return UNFOLDED;
      default:
        return stringOf(textsOf(value)[0]) ?? UNFOLDED;
    }
  }

  afterHook(hook: Value): unknown {
    const config = bundlerConfig();
    return merge([...this.partsOf(this.#call(hook, config)), config].map((part) => this.plain(part)));
  }

  #call(callee: Value, first: Value): Value {
    const { evaluator, file } = this;
    return evaluator.calls.bounded(
      file,
      () => evaluator.call(callee, [first, UNKNOWN], { site: { file, line: 1 }, depth: 1 }),
    );
  }
}

/** Works out a config that is code. */
export function foldConfig(file: string, host: ScriptHost): Config {
  const additions: [name: string, given: Value][] = [];
  const noting = (name: string): Value =>
    native(({ args: [given = UNKNOWN] }) => {
      additions.push([name, given]);
      return UNKNOWN;
    });
  const library = (name: string): Value | undefined => ADDS_TO_NUXT.test(name) ? noting(name) : PATH_HELPERS.get(name);
  const { value, evaluator } = evaluateConfig(file, { ...host, library });
  const folder = new Folder(file, evaluator);
  const exported = evaluator.exported(file, "default");
  const scope = evaluator.module(file)?.scope;
  let parts = folder.partsOf(value).map((part) => folder.plain(part));
  // A config may be one hook, or go through wrappers that cannot be followed and keep its usual name.
  if (parts.length === 0 && exported?.type === "function") parts = [folder.afterHook(exported)];
  if (parts.length === 0) {
    const names = [...scope?.keys() ?? []].filter((name) => /config$/i.test(name));
    parts = names.flatMap((name) => folder.partsOf(scope?.read(name) ?? UNKNOWN)).map((part) => folder.plain(part));
  }
  const settings = merge(parts);
  const { setup } = objectOf(settings);
  if (typeof setup === "function") setup();
  for (const [name, given] of additions) {
    // Each takes options or only a path, or a list of either.
    for (const one of [folder.plain(given)].flat()) {
      folder.calls.push({ name: `${name}()`, options: isTable(one) ? one : { path: one } });
    }
  }
  return {
    settings,
    optionsOf: (name) =>
      folder.calls.filter((call) => /^[(./]/.test(call.name.split(`import:${name}`)[1] ?? "")).map(({ options }) =>
        options
      ),
    failure: host.program(file)?.failure,
  };
}
