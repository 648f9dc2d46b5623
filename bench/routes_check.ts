// deno run -A bench/routes_check.ts REPO OPENAPI [PREFIX]   the HTTP routes against an OpenAPI file, in JSON or YAML
// PREFIX is what the server puts before the file's paths. A route that the app keeps out of the file shows as extra.
import { load } from "js-yaml";
import * as z from "zod";
import { methodNamed } from "../lib/languages/http/reader.ts";
import { routeKey, routeName, type System } from "../lib/protocol/system.ts";
import * as bench from "./support/mod.ts";

const documentSchema = z.object({ paths: z.record(z.string(), z.record(z.string(), z.unknown())) });

if (import.meta.main) {
  const [root, file, prefix = ""] = Deno.args;
  const { paths } = documentSchema.parse(load(await Deno.readTextFile(file)));
  const expected = new Set(
    Object.entries(paths).flatMap(([path, operations]) =>
      Object.keys(operations).flatMap((name) => methodNamed(name) ?? []).map((method) =>
        routeKey(`${method} ${prefix}${path}`)
      )
    ),
  );
  const { routes }: System = JSON.parse(await bench.runProgram(bench.explorer("routes", "--json", "--repo", root)));
  const found = new Set(routes.filter(({ method }) => method !== "RPC").map((route) => routeKey(routeName(route))));
  const missing = [...expected].filter((name) => !found.has(name) && !found.has(name.replace(/^\w+/, "ANY")));
  console.log(`${expected.size - missing.length} of ${expected.size} routes found`);
  for (const name of missing) console.log(`missing ${name}`);
  for (const name of found.difference(expected)) console.log(`extra   ${name}`);
}
