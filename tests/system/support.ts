import { ok } from "node:assert/strict";
import { LiveGraph } from "../../lib/graph/mod.ts";
import { placeText, routeName } from "../../lib/protocol/system.ts";
import { mayServe } from "../../lib/system/may_serve.ts";
import { Survey } from "../../lib/system/survey.ts";
import { updateBetween } from "../../lib/system/update.ts";
import { makeRepo } from "../support/repos.ts";

/** A repo's routes and requests, worked out on this thread so that each test need not start a worker. */
export async function survey(repo) {
  using graph = new LiveGraph(repo, { mayBlock: true });
  const snapshot = await graph.current();
  const system = await new Survey().run(repo.root, updateBetween(undefined, { snapshot }));
  ok(system.routes.length === 0 || mayServe(snapshot.graph), "mayServe misses these routes, so `changes` would too");
  return system;
}

/** Each route as `GET /path ← client:line`, then the requests that reach none. */
export function linesOf({ routes, unmatched, outside, unresolved }) {
  return [
    ...routes.map((route) => [routeName(route), ...route.clients.map(placeText)].join(" ← ")),
    ...unmatched.map((request) => `unmatched ${routeName(request)} ${placeText(request)}`),
    ...outside.map((request) => `outside ${request.host} ${placeText(request)}`),
    ...unresolved.map((place) => `unresolved ${placeText(place)}`),
  ];
}

export async function surveyFiles(files) {
  using repo = makeRepo(files, { git: false });
  return await survey(repo);
}
