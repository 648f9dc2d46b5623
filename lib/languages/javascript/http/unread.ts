import { isRouteFile } from "../../../protocol/routes.ts";
import { Lines } from "../../../text/lines.ts";
import { derivation, type FoundRoute } from "../../http/reader.ts";
import { embeddedScript } from "../embedded.ts";

// The requests and routes that the evaluator does not see, as far as a file's text shows them.

/** The lines at which a component's markup calls `fetch`. Only its scripts are evaluated. */
export const MARKUP_REQUESTS = derivation((source, file) => {
  const [{ text: scripts }, lines] = [embeddedScript(file, source), new Lines(source)];
  return [...source.matchAll(/\bfetch\(/g)].filter(({ index }) => scripts[index] === " ").map(({ index }) =>
    lines.numberAt(index)
  );
});

/** Many libraries have decorators like Nest's `@Get("/items")`, and some repos write their own. */
const DECORATOR = /^[ \t]*@(?:http)?(Get|Post|Put|Patch|Delete)\(/gm;
/** Nuxt's config and modules add routes that no file's name shows. */
const ADDED_HANDLER = /\b(?:addServerHandler\(|serverHandlers:\s*\[)\s*\{[^{}]{0,300}\broute\b/g;
/** In React Router and Remix, a route file that has no page serves requests with these. */
const RESOURCE_HANDLER = /^export (?:async )?(?:function|const) (loader|action)\b/gm;
const RESOURCE_METHODS: Record<string, string> = { loader: "GET", action: "ANY" };
/** Many frameworks take a route from a file's name, and its handlers from exports like these. */
const METHOD_HANDLER = /^export (?:async )?(?:function|const) (GET|POST|PUT|PATCH|DELETE)\b/gm;

function handlerPatternsFor(file: string, text: string): RegExp[] {
  const mayBeResource = /(^|\/)app\/routes\//.test(file) && !/^export default\b/m.test(text);
  const isUnreadRouteFile = /(^|\/)(route\.|routes\/)|\+api\./.test(file) && !isRouteFile(file);
  return [
    DECORATOR,
    ADDED_HANDLER,
    ...mayBeResource ? [RESOURCE_HANDLER] : [],
    ...isUnreadRouteFile ? [METHOD_HANDLER] : [],
  ];
}

/** The handlers that only a file's text shows, as routes whose path is unknown. */
export const UNREAD_ROUTES = derivation((text, file): FoundRoute[] => {
  const [lines, route] = [new Lines(text), { file, pattern: "", framework: "", isAdrift: true }];
  return handlerPatternsFor(file, text).flatMap((pattern) => [...text.matchAll(pattern)]).map((match) => {
    const [, name = "ANY"] = match;
    return { ...route, line: lines.numberAt(match.index), method: RESOURCE_METHODS[name] ?? name.toUpperCase() };
  });
});
