import { deepEqual } from "node:assert/strict";
import { placeText, routeKey, routeName } from "../../lib/protocol/system.ts";
import { loadCases } from "../support/cases.ts";
import { survey } from "./support.ts";

const facts = (name, file, clients) => `${routeKey(name)} in ${file} from ${clients.toSorted().join(", ")}`;

for (const { name, routes, unmatched, open } of loadCases().filter(({ routes }) => routes)) {
  Deno.test(`case ${name}`, async () => {
    using repo = open();
    const found = await survey(repo);
    deepEqual(
      found.routes.map((route) => facts(routeName(route), route.file, route.clients.map(placeText))).sort(),
      routes.map(({ route, file, clients }) => facts(route, file, clients)).sort(),
    );
    deepEqual(found.unmatched.map(placeText), unmatched);
    deepEqual(found.caveats, []);
  });
}
