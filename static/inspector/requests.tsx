import type { JSX } from "preact";
import { boxFinder } from "../../lib/map/connections.ts";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { membership } from "../../lib/protocol/groups.ts";
import { type Place, placeText, type Route, routeName } from "../../lib/protocol/system.ts";
import { PlaceRow, RouteRow } from "../routes/route_row.tsx";
import type { App } from "../state/app.ts";
import { List } from "../ui/list.tsx";
import { Section } from "../ui/section.tsx";

/** The routes that one part handles, each with only its requests from another. For a box, these are what its line counts. */
export function routesBetween({ system, scenes }: App, index: GraphIndex, ends: { from: string; to: string }): Route[] {
  const { boxes = [] } = scenes.scene.value ?? {};
  const boxOf = boxFinder(boxes);
  const [isFrom, isTo] = [ends.from, ends.to].map((part) => {
    const [box, holds] = [boxes.find(({ subject }) => subject === part), membership(index, part)];
    return (place: Place): boolean => box ? boxOf(place) === box.id : holds(place.file);
  });
  return system.routes.value.filter((route) => isTo(route.handler ?? route))
    .map((route) => ({ ...route, clients: route.clients.filter(isFrom) })).filter(({ clients }) => clients.length > 0);
}

export function RequestList({ routes }: { routes: Route[] }): JSX.Element {
  return (
    <Section title="Requests" count={routes.reduce((sum, { clients }) => sum + clients.length, 0)}>
      <List items={routes} first={12} keyOf={(route) => `${routeName(route)} ${placeText(route)}`}>
        {(route) => (
          <>
            <RouteRow route={route} />
            <List class="rows nested" items={route.clients} first={3}>{(place) => <PlaceRow place={place} />}</List>
          </>
        )}
      </List>
    </Section>
  );
}
