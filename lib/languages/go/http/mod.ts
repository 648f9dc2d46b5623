import { makerOf, namespace } from "../../evaluator/builtins.ts";
import { Evaluator } from "../../evaluator/evaluator.ts";
import type { Program } from "../../evaluator/tree.ts";
import { text, type Value } from "../../evaluator/values.ts";
import { Collector } from "../../http/collector.ts";
import { importsAny } from "../../http/reach.ts";
import {
  type Derivation,
  derivation,
  type Findings,
  type HttpReader,
  METHODS,
  type Sources,
} from "../../http/reader.ts";
import { GENERATED } from "../../http/rpc_services.ts";
import { loadParser } from "../../tree_sitter.ts";
import { GoDialect } from "../evaluator/dialect.ts";
import { lower } from "../evaluator/lower.ts";
import { routerLibraries } from "./routers.ts";
import { generatedName } from "./rpc.ts";

const USES_HTTP = derivation((source) =>
  /\bhttp\.(Get|Head|Post|NewRequest|Handle(Func)?\(|(New|Default)?ServeMux|(Default)?Client\b)|\b(Register\w+(Server|Handler\w*)|New\w+(Client|Handler))\(/
    .test(source)
);

const ROUTERS =
  /^github\.com\/(go-chi\/chi|gin-gonic\/gin|labstack\/echo|gofiber\/fiber|gorilla\/mux|julienschmidt\/httprouter)(\/v\d+)?$/;

function clientLibraries(collector: Collector): Record<string, Value> {
  const [Get, Head, Post] = ["GET", "HEAD", "POST"].map((method) => collector.sender(method));
  const shortcuts = { Get, Head, Post, PostForm: Post };
  const client = namespace(shortcuts);
  const all = {
    ...shortcuts,
    ...Object.fromEntries(
      METHODS.map((method) => [`Method${method[0]}${method.slice(1).toLowerCase()}`, text(method)]),
    ),
    NewRequest: collector.methodSender(),
    NewRequestWithContext: collector.methodSender(1),
    DefaultClient: client,
    Client: makerOf(() => client),
  };
  return Object.fromEntries(Object.entries(all).map(([name, value]) => [`import:net/http.${name}`, value]));
}

function readHttp(sources: Sources, programs: Derivation<Program>): Findings {
  const collector = new Collector(sources);
  const isWritten = (file: string): boolean => !GENERATED.test(file);
  const dialect = new GoDialect({
    sources,
    files: sources.files.filter(isWritten),
    program: (file) => sources.derived(programs, file),
    library: collector.libraries([clientLibraries(collector), routerLibraries(collector)]),
    substitute: (name, near) => generatedName(collector, name, near),
  });
  return collector.survey(
    new Evaluator(dialect),
    (file) => importsAny(sources, file, ROUTERS) || sources.derived(USES_HTTP, file),
  );
}

/** The parser is not awaited at the top of this file: Deno panics if such a module is imported twice at once. */
export async function loadHttpReader(): Promise<HttpReader> {
  const parse = await loadParser("go");
  const programs = derivation((source) => lower(source, parse));
  return { programs, read: (sources) => readHttp(sources, programs) };
}
