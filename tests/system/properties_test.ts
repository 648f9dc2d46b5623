import { deepEqual } from "node:assert/strict";
import fc from "fast-check";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { Survey } from "../../lib/system/survey.ts";
import { updateBetween } from "../../lib/system/update.ts";
import { makeRepo } from "../support/repos.ts";
import { CLIENT_SHAPES } from "./client_shapes.ts";
import { SERVER_SHAPES } from "./server_shapes.ts";
import { surveyFiles } from "./support.ts";

/** How each language writes a file that serves some paths, and the expressions that make one. */
const LANGUAGES = {
  "app.js": {
    file: (paths) =>
      `const app = require("express")(); const WORD = "w"; const twice = (text) => text + text;\n` +
      paths.map((path) => `app.get(${path}, () => {});`).join("\n"),
    format: (a, b) => `\`\${${a}}-\${${b}}\``,
    join: (a, b) => `[${a}, ${b}].join("/")`,
    upper: (a) => `(${a}).toUpperCase()`,
  },
  "app.py": {
    file: (paths) =>
      `from flask import Flask\napp = Flask("a")\nWORD = "w"\ndef twice(text): return text + text\n` +
      paths.map((path) => `app.add_url_rule(${path}, view_func=twice)`).join("\n"),
    format: (a, b) => `("%s-%s" % (${a}, ${b}))`,
    join: (a, b) => `"/".join([${a}, ${b}])`,
    upper: (a) => `(${a}).upper()`,
  },
  "app.go": {
    file: (paths) =>
      `package main\nimport ("fmt"; "net/http"; "strings")\nconst WORD = "w"\n` +
      `func twice(text string) string { return text + text }\nfunc main() {\n` +
      `${paths.map((path) => `http.HandleFunc(${path}, nil)`).join("\n")}\n}`,
    format: (a, b) => `fmt.Sprintf("%s-%s", ${a}, ${b})`,
    join: (a, b) => `strings.Join([]string{${a}, ${b}}, "/")`,
    upper: (a) => `strings.ToUpper(${a})`,
  },
};

const COMMON = {
  word: () => "WORD",
  literal: (text) => `"${text}"`,
  add: (a, b) => `${a} + ${b}`,
  twice: (a) => `twice(${a})`,
};

const VALUES = {
  word: () => "w",
  literal: (text) => text,
  add: (a, b) => a + b,
  twice: (a) => a + a,
  format: (a, b) => `${a}-${b}`,
  join: (a, b) => `${a}/${b}`,
  upper: (a) => a.toUpperCase(),
};

Deno.test("a random string expression is folded to its value in every language", async () => {
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(["word"], ["literal", "a"], ["literal", "b1"]),
      fc.tuple(fc.constantFrom("twice", "upper"), tie("tree")),
      fc.tuple(fc.constantFrom("add", "format", "join"), tie("tree"), tie("tree")),
    ),
  }));
  const trees = fc.sample(tree, { seed: 17, numRuns: 200 }).map((one, at) => ["add", ["literal", `/${at}/`], one]);
  const fold = ([kind, ...parts], how) =>
    how[kind](...parts.map((part) => Array.isArray(part) ? fold(part, how) : part));
  const files = Object.entries(LANGUAGES).map((
    [file, language],
  ) => [file, language.file(trees.map((one) => fold(one, { ...COMMON, ...language })))]);
  const { routes } = await surveyFiles({ "go.mod": "module example.com/app", ...Object.fromEntries(files) });
  for (const [file] of files) {
    const found = routes.filter((route) => route.file === file).sort((a, b) => a.line - b.line);
    deepEqual(found.map(({ path }) => path), trees.map((one) => fold(one, VALUES)), file);
  }
});

Deno.test("Python and Go that would never end, or would fill the memory, are read all the same", async () => {
  const steps = (line) => Array.from({ length: 60 }, (_, at) => line(`${at + 1}`, `${at}`)).join("\n");
  const { routes } = await surveyFiles({
    "go.mod": "module example.com/app",
    "app.py": `from flask import Flask
app = Flask("a")
text0, items0 = "ab", [1]
${steps((next, last) => `text${next}, items${next} = text${last} + text${last}, items${last} + items${last}`)}
def f0(app): return f0(app) + f0(app)
${steps((next, last) => `def f${next}(app): return [f${last}(app), f${last}(app), f${last}(app)]`)}
class A(A):
    def __init__(self): A()
def run():
    while True: f60(app), A()
app.add_url_rule("/python", view_func=run)`,
    "app.go": `package main
import "net/http"
type Loop struct{ *Loop; mux Loop }
var text0, a, b = "ab", b, a
${steps((next, last) => `var text${next} = text${last} + text${last}`)}
func f0(mux *http.ServeMux) { f0(mux); f0(mux) }
${steps((next, last) => `func f${next}(mux *http.ServeMux) { f${last}(mux); f${last}(mux) }`)}
func run() { for { f60(http.NewServeMux()); Loop{}.mux.Missing(text60, a) } }
func main() { http.HandleFunc("/go", nil) }`,
  });
  deepEqual(routes.map(({ path }) => path), ["/go", "/python"]);
});

Deno.test("a cut or mangled file of any language fails no survey, and leaves nothing behind", async () => {
  const shapes = Object.values({ ...SERVER_SHAPES, ...CLIENT_SHAPES });
  const files = shapes.flatMap(({ files }, at) =>
    Object.entries(files).map(([path, text]) => [`app${at}/${path}`, text])
  );
  using repo = makeRepo(Object.fromEntries(files), { git: false });
  using graph = new LiveGraph(repo, { mayBlock: true });
  const whole = updateBetween(undefined, { snapshot: await graph.current() });
  const survey = new Survey();
  const before = await survey.run(repo.root, whole);
  const code = files.filter(([path]) => languageOf(path));
  const cut = fc.tuple(fc.nat(2000), fc.nat(2000), fc.nat(20));
  for (
    const [round, cuts] of fc.sample(fc.array(cut, { minLength: code.length, maxLength: code.length }), {
      seed: 17,
      numRuns: 25,
    }).entries()
  ) {
    const mangled = code.map(([path, text], at) => {
      const [from, to, length] = cuts[at].map((number) => number % text.length);
      const changed = round % 2
        ? text.slice(0, from)
        : text.slice(0, from) + text.slice(to, to + length) + text.slice(from + length);
      return [path, { ...whole.get(path), version: String(round), text: changed }];
    });
    const { caveats } = await survey.run(repo.root, new Map(mangled));
    deepEqual(caveats.filter((caveat) => caveat.startsWith("Cannot")), []);
  }
  deepEqual(await survey.run(repo.root, whole), before);
});
