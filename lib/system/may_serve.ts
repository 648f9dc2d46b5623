import type { Graph } from "../protocol/graph.ts";

/** These are wider than what the readers look for. A framework that is added there must match one, or its tests fail. */
const SERVER_PACKAGE =
  /express|fastify|hono|koa|nestjs|rpc|hapi|elysia|restify|polka|adonis|feathers|tsoa|routing-controllers|oak|^h3$|nitro/;
const ROUTE_FILE = /(^|\/)(route\.\w+|\+server\.\w+|pages\/(api\b.*|.*\.[jt]s)|server\/(api|routes)\/.*)$/;

/** Whether a repo can have routes at all. It needs only the graph, where finding them reads most of the code. */
export function mayServe({ modules }: Graph): boolean {
  return modules.some(({ id, role, language, packages }) =>
    language !== undefined && (role === "source" || role === "generated") &&
    (language !== "javascript" || ROUTE_FILE.test(id) || packages.some((name) => SERVER_PACKAGE.test(name)))
  );
}
