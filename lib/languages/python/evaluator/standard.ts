import { initialise, lineageOf } from "../../evaluator/classes.ts";
import { entriesOf, memberAt, setMember } from "../../evaluator/members.ts";
import { object } from "../../evaluator/scope.ts";
import {
  argument,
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
import { flatten, itemsOf, mapOptions, mapTexts } from "../../evaluator/options.ts";
import { AS_TEXT, join, JOIN_PATH, printf, resolveUrl, substitute, TEXT } from "../../evaluator/string_functions.ts";
import { keyOf, stringOf, text } from "../../evaluator/strings.ts";
import { isNothing, list, native, NOTHING, UNKNOWN } from "../../evaluator/values.ts";
import type { Call, List, ObjectValue, Text, Value } from "../../evaluator/values.ts";
import { COMPREHENSION, INITIALISE, PERCENT } from "./lower_expressions.ts";

function format(subject: Text, { args, named }: Call): Value {
  let next = 0;
  return substitute(subject, /\{\{|\}\}|\{(\w*)[^{}]*\}/g, ([whole, name]) => {
    if (name === undefined) return text(whole[0]);
    return (name === "" ? args[next++] : named.get(name) ?? args[Number(name)]) ?? UNKNOWN;
  });
}

const TEXT_METHODS: Methods<Text> = {
  format,
  upper: TEXT.upper,
  lower: TEXT.lower,
  strip: TEXT.trim,
  lstrip: TEXT.trimStart,
  rstrip: TEXT.trimEnd,
  removeprefix: TEXT.trimPrefix,
  removesuffix: TEXT.trimSuffix,
  startswith: TEXT.startsWith,
  endswith: TEXT.endsWith,
  replace: TEXT.replaceAll,
  split: TEXT.split,
  join: (subject, { args }) => join(args[0], subject),
};

const LIST_METHODS: Methods<List> = {
  append: (items, { args }) => push(items, args),
  insert: (items, { args }) => push(items, args.slice(1)),
  extend: (items, { args }) => push(items, itemsOf(args[0])),
};

function lookUp(table: ObjectValue, { args: [key = UNKNOWN, fallback = NOTHING], evaluator }: Call): Value {
  return mapOptions(memberAt(table, key, evaluator), (found) => isNothing(found) ? fallback : found);
}

const DICTIONARY_METHODS: Methods<ObjectValue> = {
  get: lookUp,
  pop: lookUp,
  setdefault(table, call): Value {
    const value = lookUp(table, call);
    setMember(table, keyOf(call.args[0] ?? UNKNOWN), value, call.evaluator);
    return value;
  },
  update(table, { args, named, evaluator }): Value {
    for (const [key, value] of [...entriesOf(args[0]), ...named]) setMember(table, key, value, evaluator);
    return NOTHING;
  },
  copy: (table) => merged([table]),
  keys: (table) => pairsOf(table, (key) => key),
  values: (table) => pairsOf(table, (_, field) => field),
  items: (table) => pairsOf(table, (key, field) => list([key, field])),
};

export function standardMethod(receiver: Value, name: string): Value | undefined {
  // The member of an enumeration is taken for its value.
  if (receiver.type === "text") return name === "value" ? receiver : methodOf(TEXT_METHODS, receiver, name);
  if (receiver.type === "list") return methodOf(LIST_METHODS, receiver, name);
  if (receiver.type === "object") return methodOf(DICTIONARY_METHODS, receiver, name);
  // Tidying an unknown string leaves it the same one, as far as a URL goes.
  return receiver.type === "unknown" && /^[lr]?strip$/.test(name) ? native(() => receiver) : undefined;
}

const AS_LIST = native(({ args }) => flatten(args.slice(0, 1)));
const FIELD = native((call) => argument(call, 0, "default") ?? UNKNOWN);

/** The parts of the language and its libraries that strings and tables are made with. */
export const STANDARD_LIBRARY: Models = {
  [PERCENT]: native(({ args: [subject, values] }) =>
    mapTexts(subject, (one) => printf(one, values.type === "list" ? values.items : [values]))
  ),
  [COMPREHENSION]: native((call) => mapItems(call.args[0], call.args[1], call)),
  [INITIALISE]: native((call) => {
    const [base, self, ...args] = call.args;
    if (self.type !== "object" || (base.type !== "class" && base.type !== "native")) return UNKNOWN;
    return initialise(self, base.type === "class" ? lineageOf(base) : [], { ...call, args });
  }),
  "str": AS_TEXT,
  "list": AS_LIST,
  "tuple": AS_LIST,
  "dict": native(({ args, named }) => merged([...args, object(named)])),
  "getattr": native(({ args: [from = UNKNOWN, key = UNKNOWN], evaluator }) => memberAt(from, key, evaluator)),
  "import:importlib.import_module": native(({ args, site, evaluator }) => {
    const name = stringOf(args[0]);
    return name ? evaluator.dialect.import(name, site.file, evaluator) : UNKNOWN;
  }),
  "import:typing.cast": native(({ args }) => args[1] ?? UNKNOWN),
  "import:http.HTTPMethod": { type: "native", get: text },
  "import:os.getenv": GET_SETTING,
  "import:os.environ": namespace({ get: GET_SETTING }, { get: (name) => setting(text(name)) }),
  "import:os.path.join": JOIN_PATH,
  "import:posixpath.join": JOIN_PATH,
  "import:urllib.parse.urljoin": native(({ args }) => resolveUrl(args[1] ?? UNKNOWN, args[0] ?? UNKNOWN)),
  "import:urllib.parse.quote": IDENTITY,
  "import:pydantic.Field": FIELD,
  "import:dataclasses.field": FIELD,
  "import:decouple.config": GET_SETTING,
  "import:functools.partial": native(({ args: [callee = UNKNOWN, ...given], named }) =>
    native((call) =>
      call.evaluator.calls.call(callee, {
        ...call,
        args: [...given, ...call.args],
        named: new Map([...named, ...call.named]),
      })
    )
  ),
};
