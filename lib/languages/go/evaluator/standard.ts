import {
  hasAtEdge,
  IDENTITY,
  join,
  joinWithSlashes,
  mapLiterals,
  mapTexts,
  namespace,
  pairsOf,
  printf,
  replace,
  resolveUrl,
  setting,
  trim,
} from "../../evaluator/builtins.ts";
import { someInstance } from "../../evaluator/classes.ts";
import { object } from "../../evaluator/scope.ts";
import {
  type Call,
  concat,
  flatten,
  isNothing,
  list,
  type Native,
  native,
  NOTHING,
  optionsOf,
  stringOf,
  type Text,
  text,
  UNKNOWN,
  unknownFrom,
  type Value,
} from "../../evaluator/values.ts";
import { CONVERT, RANGE } from "./lower.ts";

/** A result and a nil error. */
function succeeded(value: Value): Value {
  return list([value, NOTHING]);
}

function onText(change: (subject: Text, other: Value | undefined, call: Call) => Value): Native {
  return native((call) => mapTexts(call.args[0], (subject) => change(subject, call.args[1], call)));
}

/** A `url.URL`. Setting its path keeps its host. */
function urlValue(start: Value): Native {
  let href = start;
  const relative = (path: Value): Value => urlValue(resolveUrl(path, href));
  return namespace({
    String: native(() => href),
    JoinPath: native(({ args }) => urlValue(joinWithSlashes([href, ...args]))),
    ResolveReference: native(({ args }) => relative(args[0] ?? UNKNOWN)),
    Parse: native(({ args }) => succeeded(relative(args[0] ?? UNKNOWN))),
  }, {
    text: () => href,
    get: (key) => key === "Path" ? text("") : undefined,
    set(key, value): void {
      if (key === "Path") href = joinWithSlashes([start, value]);
    },
  });
}

const SOME_URL = (): Value => urlValue({ type: "unknown", source: "parameter", name: "<url>" });

function pairs(collection: Value): Value[] {
  if (collection.type === "list") return collection.items.map((item) => list([UNKNOWN, item]));
  return flatten([pairsOf(collection, (key, field) => list([key, field]))]).items;
}

/** The parts of the language and its library that strings and tables are made with. */
export const STANDARD_LIBRARY: Record<string, Value> = {
  [CONVERT]: IDENTITY,
  [RANGE]: native(({ args: [collection] }) => list(optionsOf(collection).flatMap(pairs))),
  "string": IDENTITY,
  "append": native(({ args: [first = UNKNOWN, ...rest] }) => list([...flatten([first]).items, ...rest])),
  "new": native(({ args, evaluator }) => someInstance(args[0] ?? UNKNOWN, evaluator) ?? unknownFrom(args)),
  "make": native(() => ({ ...object(), others: UNKNOWN })),
  "import:fmt.Sprintf": native(({ args: [format, ...rest] }) => printf(format, rest)),
  "import:os.Getenv": native(({ args }) => setting(args[0])),
  "import:cmp.Or": native(({ args }) => args.find((one) => one.type === "text") ?? unknownFrom(args)),
  "import:path.Join": native(({ args }) => joinWithSlashes(args)),
  "import:strings.Join": native(({ args }) => join(args[0], args[1] ?? UNKNOWN)),
  "import:strings.ToUpper": onText((subject) => mapLiterals(subject, (literal) => literal.toUpperCase())),
  "import:strings.TrimSpace": IDENTITY,
  "import:strings.HasPrefix": onText((subject, other) => hasAtEdge(subject, "start", other)),
  "import:strings.HasSuffix": onText((subject, other) => hasAtEdge(subject, "end", other)),
  "import:strings.TrimPrefix": onText((subject, other) => trim(subject, "start", { word: stringOf(other) ?? "" })),
  "import:strings.TrimSuffix": onText((subject, other) => trim(subject, "end", { word: stringOf(other) ?? "" })),
  "import:strings.Trim": onText((subject, other) => trim(subject, "both", { characters: stringOf(other) ?? "" })),
  "import:strings.TrimLeft": onText((subject, other) => trim(subject, "start", { characters: stringOf(other) ?? "" })),
  "import:strings.TrimRight": onText((subject, other) => trim(subject, "end", { characters: stringOf(other) ?? "" })),
  "import:strings.Replace": onText((subject, _, call) =>
    replace(subject, { ...call, args: call.args.slice(1) }, "all")
  ),
  "import:strings.ReplaceAll": onText((subject, _, call) =>
    replace(subject, { ...call, args: call.args.slice(1) }, "all")
  ),
  "import:net/url.JoinPath": native(({ args }) => succeeded(joinWithSlashes(args))),
  "import:net/url.Parse": native(({ args }) => succeeded(urlValue(args[0] ?? UNKNOWN))),
  "import:net/url.URL": {
    type: "native",
    instance: SOME_URL,
    call({ args: [fields] }): Value {
      const [host, path] = ["Host", "Path"].map((key) =>
        fields?.type === "object" ? fields.fields.read(key) : undefined
      );
      const paths = path && !isNothing(path) ? [path] : [];
      if (!host || isNothing(host)) return urlValue(concat(paths));
      // Go puts a slash between the host and a path that has none.
      return urlValue(concat([text("//"), joinWithSlashes([host, ...paths])]));
    },
  },
};
