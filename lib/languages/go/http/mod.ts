import { Evaluator } from "../../evaluator/evaluator.ts";
import type { Program } from "../../evaluator/tree.ts";
import { makerOf, type Models } from "../../evaluator/builtins.ts";
import { text } from "../../evaluator/strings.ts";
import type { Value } from "../../evaluator/values.ts";
import { Collector } from "../../http/collector.ts";
import { derivation, type Findings, type HttpReader, type Sources } from "../../http/reader.ts";
import { loadTreeReader } from "../../http/tree_reader.ts";
import { GoDialect } from "../evaluator/dialect.ts";
import { lower } from "../evaluator/lower.ts";
import { STANDARD_LIBRARY } from "../evaluator/standard.ts";
import { withoutVersion } from "../modules/modules.ts";
import { routerLibraries, ROUTERS } from "./routers.ts";
import { generatedName } from "./rpc.ts";

const USES_HTTP = derivation((source) =>
  /\bhttp\.(Get|Head|Post|NewRequest|Handle(Func)?\(|(New|Default)?ServeMux|(Default)?Client\b)|\b(Register\w+(Server|Handler\w*)|New\w+(Client|Handler))\(/
    .test(source)
);

/** `http.MethodGet`, `fiber.MethodGet` or `echo.GET`. */
const METHOD_CONSTANT = /^import:(?:.*(?:http|fiber)\.Method([A-Z][a-z]+)|.*\/echo\.([A-Z]+))$/;

function clientLibraries(collector: Collector): Models {
  const [Get, Head, Post] = ["GET", "HEAD", "POST"].map((method) => collector.sender(method));
  const client = collector.client({ PostForm: Post });
  const members = {
    Get,
    Head,
    Post,
    PostForm: Post,
    NewRequest: collector.methodSender(),
    NewRequestWithContext: collector.methodSender(1),
    DefaultClient: client,
    Client: makerOf(() => client),
  };
  return Object.fromEntries(Object.entries(members).map(([name, value]) => [`import:net/http.${name}`, value]));
}

/** An `init` that calls into its own package. Another's list would be filled only in part, and taken for whole. */
const REGISTERS = derivation((source) => /^func init\(\) \{(?:[^\n]*\n(?=\s))*?[\t ]*\w+\(/m.test(source));

/** A file's `init` may put its handlers on a list, from which another file gives them the router. */
function runInits(files: string[], evaluator: Evaluator): void {
  evaluator.calls.isSurveying = true;
  for (const file of files) {
    const { scope } = evaluator.module(file) ?? {};
    for (const name of scope?.keys().filter((key) => key.startsWith("init ")) ?? []) {
      const start = { site: { file, line: 1 }, depth: 0 };
      evaluator.calls.bounded(file, () => evaluator.call(scope?.read(name), [], start));
    }
  }
}

function readHttp(sources: Sources, program: (file: string) => Program): Findings {
  const collector = new Collector(sources);
  const modelled = collector.libraries([STANDARD_LIBRARY, clientLibraries(collector), routerLibraries(collector)]);
  const library = (name: string): Value | undefined => {
    const method = METHOD_CONSTANT.exec(name)?.findLast(Boolean);
    return method ? text(method.toUpperCase()) : modelled(name);
  };
  const dialect = new GoDialect(sources, program, library, (name, near) => generatedName(collector, name, near));
  const importsRouter = (file: string): boolean =>
    sources.importsOf(file).some(({ specifier }) => Object.hasOwn(ROUTERS, withoutVersion(specifier)));
  const evaluator = new Evaluator(dialect);
  runInits(sources.files.filter((file) => importsRouter(file) && sources.derived(REGISTERS, file)), evaluator);
  return collector.survey(evaluator, (file) => importsRouter(file) || sources.derived(USES_HTTP, file));
}

export function loadHttpReader(): Promise<HttpReader> {
  return loadTreeReader("go", lower, readHttp);
}
