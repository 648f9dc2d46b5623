import { someInstance } from "../../evaluator/classes.ts";
import { object } from "../../evaluator/scope.ts";
import { GET_SETTING, IDENTITY, namespace, pairsOf, setting } from "../../evaluator/builtins.ts";
import type { Methods, Models } from "../../evaluator/builtins.ts";
import { concat, flatten, mapTexts, optionsOf } from "../../evaluator/options.ts";
import { join, JOIN_PATH, joinWithSlashes, printf, resolveUrl, TEXT } from "../../evaluator/string_functions.ts";
import { text } from "../../evaluator/strings.ts";
import { list, native, NOTHING, supplied, UNKNOWN, unknownFrom } from "../../evaluator/values.ts";
import type { Native, Text, Value } from "../../evaluator/values.ts";
import { CONVERT, RANGE } from "./lower.ts";

/** A result and a nil error. */
function succeeded(value: Value): Value {
  return list([value, NOTHING]);
}

/** A function of the package `strings`, which takes the string first. */
function onText(method: Methods<Text>[string]): Native {
  return native((call) => mapTexts(call.args[0], (subject) => method(subject, { ...call, args: call.args.slice(1) })));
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

function pairs(collection: Value): Value[] {
  if (collection.type === "list") {
    return collection.items.map((item, at) => list([{ type: "constant", value: at }, item]));
  }
  return flatten([pairsOf(collection, (key, field) => list([key, field]))]).items;
}

/** The parts of the language and its library that strings and tables are made with. */
export const STANDARD_LIBRARY: Models = {
  [CONVERT]: IDENTITY,
  [RANGE]: native(({ args: [collection] }) => list(optionsOf(collection).flatMap(pairs))),
  "string": IDENTITY,
  "any": IDENTITY,
  "append": native(({ args: [first = UNKNOWN, ...rest] }) => list([...flatten([first]).items, ...rest])),
  "new": native(({ args, evaluator }) => someInstance(args[0] ?? UNKNOWN, evaluator) ?? unknownFrom(args)),
  "make": native(() => ({ ...object(), others: UNKNOWN })),
  "import:fmt.Sprintf": native(({ args: [format, ...rest] }) => printf(format, rest)),
  "import:os.Getenv": GET_SETTING,
  "import:os.LookupEnv": native(({ args }) => list([setting(args[0]), UNKNOWN])),
  "import:flag.String": GET_SETTING,
  "import:cmp.Or": native(({ args }) => args.find((one) => one.type === "text") ?? unknownFrom(args)),
  "import:path.Join": JOIN_PATH,
  "import:path/filepath.Join": JOIN_PATH,
  "import:strings.Join": native(({ args }) => join(args[0], args[1] ?? UNKNOWN)),
  "import:strings.TrimSpace": IDENTITY,
  "import:strings.ToUpper": onText(TEXT.upper),
  "import:strings.ToLower": onText(TEXT.lower),
  "import:strings.HasPrefix": onText(TEXT.startsWith),
  "import:strings.HasSuffix": onText(TEXT.endsWith),
  "import:strings.TrimPrefix": onText(TEXT.trimPrefix),
  "import:strings.TrimSuffix": onText(TEXT.trimSuffix),
  "import:strings.Trim": onText(TEXT.trim),
  "import:strings.TrimLeft": onText(TEXT.trimStart),
  "import:strings.TrimRight": onText(TEXT.trimEnd),
  "import:strings.Replace": onText(TEXT.replaceAll),
  "import:strings.ReplaceAll": onText(TEXT.replaceAll),
  "import:net/url.JoinPath": native(({ args }) => succeeded(joinWithSlashes(args))),
  "import:net/url.Parse": native(({ args }) => succeeded(urlValue(args[0] ?? UNKNOWN))),
  "import:net/url.URL": {
    type: "native",
    instance: () => urlValue(supplied("<url>")),
    call({ args: [fields] }): Value {
      const [host, path] = ["Host", "Path"].map((key) => fields?.type === "object" && fields.fields.read(key));
      const paths = path ? [path] : [];
      if (!host) return urlValue(concat(paths));
      // Go puts a slash between the host and a path that has none.
      return urlValue(concat([text("//"), joinWithSlashes([host, ...paths])]));
    },
  },
};
