import type { Graph } from "../protocol/graph.ts";

/** Astro serves any script among its pages, and Connect's routes may stand apart from its server. */
const ASTRO_ENDPOINT = /(^|\/)src\/pages\/.*\.[jt]s$/;
/** Nitro has its routes in any folder that its config names. */
const NITRO_CONFIG = /(^|\/)nitro\.config\./;
const CONNECT = "@connectrpc/connect";

/** Whether a repo can have routes at all. It needs only the graph, where finding them reads most of the code. */
export function mayServe({ modules }: Graph): boolean {
  return modules.some(({ id }) => NITRO_CONFIG.test(id)) ||
    modules.some(({ id, role, language, serves, packages }) =>
      language !== undefined && (role === "source" || role === "generated") &&
      (serves || language !== "javascript" || ASTRO_ENDPOINT.test(id) || packages.includes(CONNECT))
    );
}
