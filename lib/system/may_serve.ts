import type { Graph } from "../protocol/graph.ts";

/** The route files of Astro and Medusa need no import of a server. Nor do Connect's routes. */
const ENDPOINT = /(^|\/)src\/(pages\/.*|api\/(.*\/)?route)\.[jt]s$/;
/** Nitro has its routes in any folder that its config names. */
const NITRO_CONFIG = /(^|\/)nitro\.config\./;
const CONNECT = "@connectrpc/connect";

/** Whether a repo can have routes at all. It needs only the graph, where finding them reads most of the code. */
export function mayServe({ modules }: Graph): boolean {
  return modules.some(({ id }) => NITRO_CONFIG.test(id)) ||
    modules.some(({ id, role, language, serves, packages }) =>
      language !== undefined && (role === "source" || role === "generated") &&
      (serves || language !== "javascript" || ENDPOINT.test(id) || packages.includes(CONNECT))
    );
}
