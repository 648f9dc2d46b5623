import type { JSX } from "preact";
import { isWithin } from "../../lib/protocol/paths.ts";
import { holds, tellingName } from "../../lib/protocol/routes.ts";
import { type Place, type Route, sortedPlaces } from "../../lib/protocol/system.ts";
import { count } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { SymbolIcon } from "../symbols/outline_list.tsx";
import { List } from "../ui/list.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";
import { PlaceRow, RouteRow } from "./route_row.tsx";

export function RouteSection({ title, routes }: { title: string; routes: Route[] }): JSX.Element {
  return (
    <Section title={title} count={routes.length}>
      <List items={routes} first={5}>
        {(route) => (
          <RouteRow route={route}>{route.clients.length > 0 && count(route.clients.length, "client")}</RouteRow>
        )}
      </List>
    </Section>
  );
}

/** The routes that a file or folder serves, and those that it requests. */
export function RoutesOfPath({ path }: { path: string }): JSX.Element {
  const routes = useApp().system.routes.value;
  const isInside = (place: Place | undefined): boolean => place !== undefined && isWithin(place.file, path);
  return (
    <>
      <RouteSection title="Serves" routes={routes.filter((route) => isInside(route) || isInside(route.handler))} />
      <RouteSection title="Requests" routes={routes.filter(({ clients }) => clients.some(isInside))} />
    </>
  );
}

/** The routes that some lines request. */
export function RequestedIn({ range }: { range: Place & { endLine: number } }): JSX.Element {
  const routes = useApp().system.routes.value.filter(({ clients }) => clients.some((at) => holds(range, at)));
  return <RouteSection title="Requests" routes={routes} />;
}

function HandlerRows({ route }: { route: Route }): JSX.Element {
  const { moves } = useApp();
  const { handler } = route;
  const name = tellingName(handler?.name);
  return (
    <>
      {handler ? <PlaceRow place={handler} /> : <p class="muted">It is a library's, or could not be worked out.</p>}
      {handler && name && (
        <Row onClick={() => moves.reveal({ kind: "symbol", path: handler.file, name })}>
          <SymbolIcon kind="function" />
          <code class="name">{name}</code>
        </Row>
      )}
      {handler?.file !== route.file && (
        <>
          <h4 class="subhead">Declared in</h4>
          <PlaceRow place={route} />
        </>
      )}
    </>
  );
}

/** Where the routes of one name are served. An exported page, which has no call diagram, lists their clients too. */
export function RouteFacts({ routes }: { routes: Route[] }): JSX.Element {
  const { backend, system } = useApp();
  const clients = sortedPlaces(routes.flatMap(({ clients }) => clients));
  if (!system.current.value) return <p class="section muted">The routes are still being worked out.</p>;
  if (routes.length === 0) {
    return <p class="notice warn">No route has this name. It may have been removed or renamed.</p>;
  }
  return (
    <>
      <Section title="Handler">{routes.map((route, at) => <HandlerRows key={at} route={route} />)}</Section>
      <Section title="Clients" count={backend.live ? 0 : clients.length}>
        <List items={clients}>{(place) => <PlaceRow place={place} />}</List>
      </Section>
    </>
  );
}
