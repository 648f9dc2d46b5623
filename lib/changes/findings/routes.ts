import type { Finding, Place } from "../../protocol/changes.ts";
import { type Route, routeKey, routeName, type System } from "../../protocol/system.ts";
import { splitLines } from "../../text/lines.ts";
import type { Comparison, Found } from "../comparison.ts";
import { breaksFound, findingsOn, listing } from "./wording.ts";

/** Where the base requests this many paths that no route serves, some server is not seen, and one more is no break. */
const UNMATCHED_WITH_UNSEEN_SERVER = 5;

function keyOf(route: Pick<Route, "method" | "path">): string {
  return routeKey(routeName(route));
}

/** The first line that the change wrote in a route's declaration or its handler. */
function editIn({ file, line, handler }: Route, comparison: Comparison): Place | undefined {
  const spans = [{ file, line, endLine: line }, ...handler ? [handler] : []];
  return spans.flatMap(({ file, line: start, endLine }) =>
    comparison.editedCode(file).filter((line) => start <= line && line <= endLine).map((line) => ({
      file,
      line: Math.ceil(line),
    }))
  )[0];
}

function goneText(route: Route): string {
  return `Requests ${routeName(route)}, which is gone`;
}

/** Whether a route that is no longer listed may only have gained or lost a prefix, or have a path that is now unknown. */
function mayRemain({ method, path, file }: Route, now: System): boolean {
  return now.caveats.some((caveat) => caveat.includes(file)) ||
    now.routes.some((route) => route.method === method && (route.path.endsWith(path) || path.endsWith(route.path)));
}

/** The requests that no route serves, apart from those that none served at the base. */
function lostRequests(before: System, now: System, removed: Route[], comparison: Comparison): Found {
  // Where no route is known, the server is in another repo, and every request is unmatched.
  if (before.routes.length + now.routes.length === 0) return {};
  const snippetOf = (text: string, line: number): string | undefined => splitLines(text)[line - 1]?.trim();
  const served = (routes: Route[], { file, line }: { file: string; line: number }): Route | undefined =>
    routes.find(({ clients }) =>
      clients.some((client) =>
        comparison.rename(client.file) === file &&
        snippetOf(comparison.textBefore(file), client.line) === snippetOf(comparison.textNow(file), line)
      )
    );
  const hasUnseenServer = new Set(before.unmatched.map(keyOf)).size >= UNMATCHED_WITH_UNSEEN_SERVER;
  const fresh = comparison.withoutOld(now.unmatched, before.unmatched, [keyOf]).map((request) => {
    const route = served(removed, request) ?? removed.find((one) => keyOf(one) === keyOf(request));
    return { ...request, route, message: route ? goneText(route) : `No route serves ${routeName(request)}` };
  });
  const { unmatched = [], doubtful = [] } = Object.groupBy(
    fresh,
    ({ route }) => route || !hasUnseenServer ? "unmatched" : "doubtful",
  );
  // A request after a configured base URL is never unmatched: without its route, it is unresolved.
  const gone = removed.filter((route) => !mayRemain(route, now));
  const stranded = now.unresolved.flatMap((place) => {
    const route = served(gone, place);
    return route ? [{ ...place, message: goneText(route) }] : [];
  });
  const { breaks, findings } = breaksFound(
    [...unmatched, ...stranded].map((one) => ({ ...one, snippet: snippetOf(comparison.textNow(one.file), one.line) })),
  );
  const doubts = breaksFound(doubtful).findings.map((one): Finding => ({ ...one, kind: "problem" }));
  return { breaks, findings: [...findings, ...doubts] };
}

/** The routes that came, went or were edited, and the requests that lost theirs. */
export function routesFound(before: System, now: System, comparison: Comparison): Found[] {
  const [old, fresh] = [before, now].map(({ routes }) => new Map(routes.map((route) => [keyOf(route), route])));
  const added = [...fresh].filter(([key]) => !old.has(key)).map(([, route]) => route);
  const removed = [...old].filter(([key]) => !fresh.has(key)).map(([, route]) => route);
  const changed = now.routes.filter((route) => old.has(keyOf(route))).flatMap((route): [string, Place[]][] => {
    const place = comparison.changed(route.handler?.file ?? route.file)?.status !== "added" &&
      editIn(route, comparison);
    return place ? [[routeName(route), [place]]] : [];
  });
  const named = (routes: Route[], old?: true): [string, Place[]][] =>
    routes.map((route) => [routeName(route), [{ file: route.file, line: route.line, old }]]);
  const findings = [
    ...findingsOn("removedRoute", named(removed, true), listing("removed route")),
    ...findingsOn("addedRoute", named(added), listing("new route")),
    ...findingsOn("changedRoute", changed, listing("changed route")),
  ];
  const namesOf = (routes: Route[]): Found["addedRoutes"] => routes.map(({ method, path }) => ({ method, path }));
  const lost = lostRequests(before, now, removed, comparison);
  // What could not be worked out matters only where a route went or is lacking, or in code that changed.
  const isAtStake = removed.length > 0 || !!lost.findings?.length ||
    now.unresolved.some((place) => comparison.touches(place)) ||
    comparison.scripts.some(({ file }) => now.caveats.some((caveat) => caveat.includes(file)));
  return [lost, {
    addedRoutes: namesOf(added),
    removedRoutes: namesOf(removed),
    findings,
    checked: ["routes"],
    caveats: isAtStake ? now.caveats : [],
  }];
}
