import { posix } from "node:path";
import { entriesOf, setMember } from "../../evaluator/members.ts";
import { object } from "../../evaluator/scope.ts";
import {
  GET_SETTING,
  IDENTITY,
  mapItems,
  merged,
  methodOf,
  type Methods,
  type Models,
  namespace,
  pairsOf,
  push,
  setting,
} from "../../evaluator/builtins.ts";
import { concat, flatten, isTruthy, itemsOf, mapTexts } from "../../evaluator/options.ts";
import { AS_TEXT, join, joinWithSlashes, resolveUrl, TEXT } from "../../evaluator/string_functions.ts";
import { mapLiterals, stringOf, text } from "../../evaluator/strings.ts";
import { list, native, UNKNOWN, unknownFrom } from "../../evaluator/values.ts";
import type { Call, Closure, List, Native, Text, Value } from "../../evaluator/values.ts";

const TEXT_METHODS: Methods<Text> = {
  toString: (subject: Text) => subject,
  toUpperCase: TEXT.upper,
  toLowerCase: TEXT.lower,
  trim: TEXT.trim,
  concat: (subject, { args }) => concat([subject, ...args]),
  includes: TEXT.includes,
  startsWith: TEXT.startsWith,
  endsWith: TEXT.endsWith,
  replace: TEXT.replaceFirst,
  replaceAll: TEXT.replaceAll,
  split: TEXT.split,
  slice: sliced,
  substring: sliced,
};

function sliced(subject: Text, { args }: Call): Value {
  const [[first, ...rest], [start]] = [subject.parts, args];
  const isPlain = args.length === 1 && start.type === "constant" && typeof first === "string" &&
    Number(start.value) <= first.length;
  return isPlain
    ? concat([text(first.slice(Number(start.value))), { type: "text", parts: rest }])
    : unknownFrom([subject]);
}

const LIST_METHODS: Methods<List> = {
  push: (items, { args }) => push(items, args),
  join: (items, { args }) => join(items, args[0] ?? text(",")),
  concat: ({ items }, { args }) => flatten([...items, ...args]),
  map: (items, call) => mapItems(items, call.args[0], call),
  forEach: (items, call) => mapItems(items, call.args[0], call),
  flatMap: (items, call) => flatten(mapItems(items, call.args[0], call).items),
  reduce: ({ items }, call) =>
    items.reduce(
      (sum, item, at) => call.evaluator.call(call.args[0], [sum, item, { type: "constant", value: at }], call),
      call.args[1] ?? UNKNOWN,
    ),
  flat: ({ items }) => flatten(items),
  filter(items, call) {
    const kept = mapItems(items, call.args[0], call).items.map(isTruthy);
    return list(items.items.filter((_, at) => kept[at] !== false));
  },
};

const FUNCTION_METHODS: Methods<Closure | Native> = {
  bind: (callee, { args: [self] }) => callee.type === "function" ? { ...callee, self: callee.self ?? self } : callee,
  call: (callee, call) => call.evaluator.call(callee, call.args.slice(1), call),
  apply: (callee, call) => call.evaluator.call(callee, itemsOf(call.args[1]), call),
};

export function standardMethod(receiver: Value, name: string): Value | undefined {
  // A promise is taken for what it resolves to.
  if (name === "then" && receiver.type !== "unknown") {
    return native((call) => call.evaluator.call(call.args[0], [receiver], call));
  }
  if (receiver.type === "text") return methodOf(TEXT_METHODS, receiver, name);
  if (receiver.type === "list") return methodOf(LIST_METHODS, receiver, name);
  if (receiver.type === "function" || receiver.type === "native") return methodOf(FUNCTION_METHODS, receiver, name);
  // Tidying a setting leaves it a setting.
  const isTidying = receiver.type === "unknown" && receiver.name && ["replace", "trim", "toString"].includes(name);
  return isTidying ? native(() => receiver) : undefined;
}

export const ENVIRONMENT: Native = { type: "native", get: (name) => setting(text(name)) };

/** `new URL(path, base)`. */
function url({ args: [path = UNKNOWN, base] }: Call): Value {
  let href = base ? resolveUrl(path, base) : concat([path]);
  return {
    type: "native",
    text: () => href,
    get: (key) =>
      key === "href" ? href : key === "toString" ? native(() => href) : key === "pathname" ? pathOf(href) : undefined,
    set(key, value): void {
      if (key === "pathname") href = concat([UNKNOWN, value]);
    },
  };
}

/** The first argument, with a module as an object of its exports. */
function tableIn({ args: [table], evaluator }: Call): Value | undefined {
  const program = table?.type === "module" ? evaluator.module(table.file)?.program : undefined;
  if (!program?.exports || program.stars.length > 0) return table;
  return object(program.exports.map(([name]) => [name, evaluator.member(table, name)]));
}

function pathOf(href: Value | undefined): Value {
  return mapTexts(href, (one) => {
    const path = URL.parse(stringOf(one) ?? "")?.pathname;
    return path
      ? text(path.replace(/(%[\da-f]{2})+/gi, (escaped) => new URLSearchParams(`=${escaped}`).get("") ?? ""))
      : UNKNOWN;
  });
}

function pathFunction(fold: (...paths: string[]) => string, otherwise?: (args: Value[]) => Value): Native {
  return native(({ args }) => {
    const paths = args.flatMap((one) => stringOf(one) ?? []);
    return paths.length > 0 && paths.length === args.length ? text(fold(...paths)) : otherwise?.(args) ?? UNKNOWN;
  });
}

/** The parts of the language and of Node that strings and tables are made with. Paths start from `cwd`. */
export function standardLibrary(cwd: string): Models {
  const resolve = pathFunction((...paths) => posix.resolve(cwd, ...paths));
  const paths = {
    join: pathFunction(posix.join, joinWithSlashes),
    resolve,
    dirname: pathFunction(posix.dirname),
    normalize: pathFunction(posix.normalize),
  };
  const path = namespace({ ...paths, posix: namespace(paths) });
  return {
    "import:path": path,
    "import:pathe": path,
    "import:url-join": native(({ args }) => joinWithSlashes(args.flatMap(itemsOf))),
    "import:url.fileURLToPath": native(({ args }) => pathOf(args[0])),
    "import:url.URL": native(url),
    "import:process.env": ENVIRONMENT,
    "import:process.cwd": native(() => text(cwd)),
    "process.env": ENVIRONMENT,
    "process.cwd": native(() => text(cwd)),
    "Deno.env.get": GET_SETTING,
    "Bun.env": ENVIRONMENT,
    "URL": native(url),
    "String": AS_TEXT,
    "encodeURI": AS_TEXT,
    "encodeURIComponent": native(({ args }) =>
      mapTexts(args[0], (one) => mapLiterals(one, (literal) => encodeURIComponent(literal.toWellFormed())))
    ),
    "Boolean": IDENTITY,
    "Object.freeze": IDENTITY,
    "Promise.resolve": IDENTITY,
    "Object.keys": native((call) => pairsOf(tableIn(call), (key) => key)),
    "Object.values": native((call) => pairsOf(tableIn(call), (_, field) => field)),
    "Object.entries": native((call) => pairsOf(tableIn(call), (key, field) => list([key, field]))),
    "Object.fromEntries": native(({ args }) =>
      merged(
        itemsOf(args[0]).map((pair) => {
          const key = pair.type === "list" ? stringOf(pair.items[0]) : undefined;
          return pair.type === "list" && key !== undefined ? object([[key, pair.items[1] ?? UNKNOWN]]) : UNKNOWN;
        }),
      )
    ),
    "Object.assign": native(({ args: [first = UNKNOWN, ...others], evaluator }) => {
      if (first.type === "unknown") return merged([first, ...others]);
      const added = merged(others);
      for (const [key, value] of entriesOf(added)) setMember(first, key, value, evaluator);
      if (added.others) setMember(first, undefined, UNKNOWN, evaluator);
      return first;
    }),
  };
}
