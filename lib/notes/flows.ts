import type { GraphIndex } from "../protocol/graph_index.ts";
import { nameOf } from "../protocol/paths.ts";
import { routeSubject } from "../protocol/routes.ts";
import { formatSubject, pathSubject } from "../protocol/subject.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import type { Route } from "../protocol/system.ts";
import { distinct } from "../text/distinct.ts";
import { count, wordsOf } from "../text/words.ts";

/** A path through the code that a newcomer should walk once. */
export interface Flow {
  /** A route, or the file in which a program starts. */
  subject: Subject;
  reason: string;
}

/** A handler is worth a tour for its length alone if it has this many lines. */
const LONG_HANDLER = 100;
const SIGN_IN = /(log|sign)[-_]?in(\/[\w-]*token)?$/i;
const PROGRAM = /^(main|cli|server|manage|__main__)\.\w+$/;

/** Whether a route or a procedure adds or lists something, and the word for that thing. */
function actionOf({ method, path }: Route): { verb?: "add" | "list"; noun?: string } {
  const last = path.replace(/\/$/, "").split(/[/.]/).at(-1) ?? "";
  if (last.includes("{") || SIGN_IN.test(path)) return {};
  const words = wordsOf(last);
  const isProcedure = method === "RPC";
  const said = isProcedure ? words.shift() ?? "" : method;
  const verb = /^(POST|create|add)$/.test(said) ? "add" : /^(GET|list)$/.test(said) ? "list" : undefined;
  // `post.create` names the thing first.
  const [noun, more] = isProcedure && words.length === 0 ? wordsOf(path.split(/[/.]/).at(-2) ?? "") : words;
  return more ? {} : { verb, noun };
}

/** Of the things that routes add, the one that most source files and routes are named after. */
function mainNoun(index: GraphIndex, routes: Route[]): string | undefined {
  const source = index.graph.modules.filter(({ role, language }) => language && role === "source");
  const names = [
    ...source.map(({ id }) => nameOf(id)),
    ...routes.map(({ path }) => path.replace(/^[\w.]+\.|\//g, " ")),
  ];
  const uses = Map.groupBy(names.flatMap((name) => [...new Set(wordsOf(name))]), (word) => word);
  const added = routes.map(actionOf).flatMap(({ verb, noun }) => verb === "add" && noun ? [noun] : []);
  return added.sort((a, b) => (uses.get(b)?.length ?? 0) - (uses.get(a)?.length ?? 0)).at(0);
}

function handlerLines({ handler }: Route): number {
  return handler ? handler.endLine - handler.line + 1 : 0;
}

function routeFlow(route: Route | undefined, reason: string): Flow[] {
  return route ? [{ subject: routeSubject(route), reason }] : [];
}

/** A few flows, the most useful first. They are chosen by names and sizes, so that the plan needs no compiler. */
export function mainFlows(index: GraphIndex, served: Route[]): Flow[] {
  const routes = served.filter(({ handler }) => handler && index.isSource(handler.file))
    .sort((a, b) => a.path.length - b.path.length);
  const noun = mainNoun(index, routes);
  const acting = (verb: string): Route | undefined =>
    routes.find((route) => noun && actionOf(route).noun === noun && actionOf(route).verb === verb);
  const [longest] = routes.filter((route) => handlerLines(route) >= LONG_HANDLER)
    .sort((a, b) => handlerLines(b) - handlerLines(a));
  const signIn = routes.find(({ method, path }) => method !== "GET" && SIGN_IN.test(path));
  const program = index.graph.entryPoints.find((file) => index.isSource(file) && PROGRAM.test(nameOf(file)));
  const flows = [
    ...routeFlow(longest, `The longest handler, with ${count(longest ? handlerLines(longest) : 0, "line")}`),
    ...routeFlow(acting("add"), `Much of the code is named after “${noun}”`),
    ...routeFlow(signIn, "How a user signs in"),
    ...program ? [{ subject: pathSubject(program), reason: "How the program starts" }] : [],
    ...routeFlow(acting("list"), `How “${noun}” is read back`),
  ];
  return distinct(flows, ({ subject }) => formatSubject(subject));
}
