import { Evaluator } from "../../evaluator/evaluator.ts";
import { entriesOf, setMember } from "../../evaluator/members.ts";
import { object } from "../../evaluator/scope.ts";
import { constant, type Expression, member, named, type Program } from "../../evaluator/tree.ts";
import { IDENTITY } from "../../evaluator/builtins.ts";
import { optionsOf } from "../../evaluator/options.ts";
import { stringOf, textsOf } from "../../evaluator/strings.ts";
import { list, native, UNKNOWN, type Value } from "../../evaluator/values.ts";
import { type JsonObject, objectOf } from "../../json.ts";
import { callHook, configIn } from "../evaluator/config.ts";
import { ScriptDialect, type ScriptHost } from "../evaluator/dialect.ts";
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

/** The functions whose arguments name files, and may be in no result: those of Nuxt's modules and React Router's routes. */
const NOTED = /^import:(@?nuxt\/kit\.add\w+|@react-router\/dev\/routes\.(route|index|layout))$/;

function expressionOf(json: unknown): Expression {
  if (typeof json === "string" || typeof json === "number" || typeof json === "boolean") return constant(json);
  if (Array.isArray(json)) return { kind: "list", items: json.map(expressionOf) };
  const entries = Object.entries(objectOf(json)).map(([key, one]) => ({
    key: constant(key),
    value: expressionOf(one),
  }));
  return json ? { kind: "object", entries } : constant(null);
}

/** A JSON file that a config imports, as a module. */
export function programOfJson(json: unknown): Program {
  const target = member(named("module"), "exports");
  return { body: [{ kind: "assign", target, value: expressionOf(json) }], exports: [], stars: [] };
}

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

/** Evaluates one config, and turns its values into plain data. */
class ConfigReader {
  readonly #evaluator: Evaluator;
  readonly #calls: NonNullable<Config["calls"]> = [];
  #left = MAX_VALUES;

  constructor(private file: string, private host: ScriptHost) {
    const library = (name: string): Value | undefined =>
      NOTED.test(name) ? native(({ args }) => this.#noteCall(`${name}()`, args, 0)) : PATH_HELPERS.get(name);
    this.#evaluator = new Evaluator(new ScriptDialect({ ...host, library }));
  }

  read(): Config {
    const settings = this.#settings();
    // A Nuxt module adds its names in this hook.
    const { setup } = objectOf(settings);
    if (typeof setup === "function") setup();
    return { settings, calls: this.#calls, failure: this.host.program(this.file)?.failure };
  }

  #settings(): unknown {
    const whole = this.#merged([configIn(this.file, this.#evaluator)]);
    if (whole !== undefined) return whole;
    // A config may be one hook, or go through wrappers that cannot be followed and keep its usual name.
    const exported = this.#evaluator.exported(this.file, "default");
    if (exported?.type === "function") return this.#afterHook(exported);
    const scope = this.#evaluator.module(this.file)?.scope;
    const names = [...scope?.keys() ?? []].filter((name) => /config$/i.test(name));
    return this.#merged(names.map((name) => scope?.read(name) ?? UNKNOWN));
  }

  #merged(configs: Value[]): unknown {
    return merge(configs.flatMap((one) => this.#partsOf(one, 0)).map((part) => this.#plain(part, 0)));
  }

  #afterHook(hook: Value): unknown {
    const config = bundlerConfig();
    return this.#merged([callHook(this.file, hook, config, this.#evaluator), config]);
  }

  #noteCall(name: string, args: Value[], depth: number): Value {
    this.#calls.push({ name, args: args.map((one) => this.#plain(one, depth + 1)) });
    return UNKNOWN;
  }

  /** The objects that make up a config. A library's function, such as `mergeConfig`, is taken to keep what it is given. */
  #partsOf(value: Value, depth: number): Value[] {
    if (depth > MAX_DEPTH || this.#left-- < 0) return [];
    return optionsOf(value).flatMap((one) => {
      if (one.type === "object") return [one];
      if (one.type === "external") this.#plain(one, 0);
      const inner = one.type === "list" ? one.items : one.type === "external" ? one.args?.toReversed() : undefined;
      const parts = one.type === "function" ? [callHook(this.file, one, UNKNOWN, this.#evaluator)] : inner ?? [];
      return parts.flatMap((part) => this.#partsOf(part, depth + 1));
    });
  }

  #plain(value: Value, depth: number): unknown {
    if (depth > MAX_DEPTH || this.#left-- < 0) return UNFOLDED;
    const inner = (part: Value): unknown => this.#plain(part, depth + 1);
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
        return () => this.#afterHook(value);
      case "object":
        return Object.fromEntries([
          ...entriesOf(value).map(([key, field]) => [key, inner(field)]),
          ...value.others ? [[OTHERS, UNFOLDED]] : [],
        ]);
      case "external":
        if (value.args) this.#noteCall(value.name, value.args, depth);
        return UNFOLDED;
      default:
        return stringOf(textsOf(value)[0]) ?? UNFOLDED;
    }
  }
}

/** Works out a config that is code. */
export function foldConfig(file: string, host: ScriptHost): Config {
  return new ConfigReader(file, host).read();
}
