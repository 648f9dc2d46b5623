import { Database, Globe, X } from "lucide-preact";
import type { JSX } from "preact";
import { boxFinder } from "../../lib/map/connections.ts";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { membership } from "../../lib/protocol/groups.ts";
import {
  isStore,
  type Place,
  placeText,
  type Route,
  routeName,
  type Service,
  SERVICE_KIND_NAMES,
} from "../../lib/protocol/system.ts";
import { PlaceRow, RouteRow } from "../routes/route_row.tsx";
import { type App, useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";

/** The routes that one part handles, each with only its requests from another. A box counts what the map counts for it. */
export function routesBetween({ graph, scenes }: App, index: GraphIndex, ends: { from: string; to: string }): Route[] {
  const { boxes = [] } = scenes.scene.value ?? {};
  const boxOf = boxFinder(boxes);
  const [isFrom, isTo] = [ends.from, ends.to].map((part) => {
    const [box, holds] = [boxes.find(({ subject }) => subject === part), membership(index, part)];
    return (place: Place): boolean => box ? boxOf(place) === box.id : holds(place.file);
  });
  return (graph.system.value?.routes ?? []).filter((route) => isTo(route.handler ?? route))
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

function Uses({ service: { name, uses, declared }, isAlone }: { service: Service; isAlone: boolean }): JSX.Element {
  const named = new Set(declared.map(placeText));
  const calls = uses.filter((use) => !named.has(placeText(use)));
  const byFile = [...Map.groupBy(calls, ({ file }) => file)].sort(([, a], [, b]) => b.length - a.length);
  const { moves, backend } = useApp();
  return (
    <>
      {calls.length === 0 && <p class="notice">No call of {name} was found.</p>}
      <Section title={isAlone ? "Calls" : name} count={calls.length}>
        <List items={byFile} first={10} keyOf={([file]) => file}>
          {([file, places]) => (
            <>
              <PathRow path={file}>{places.length}</PathRow>
              <List class="chips lines" items={places} first={8}>
                {({ line }) => (
                  <button
                    type="button"
                    title={`${file}:${line}`}
                    disabled={!backend.live}
                    onClick={() => moves.openAt({ file, line })}
                  >
                    L{line}
                  </button>
                )}
              </List>
            </>
          )}
        </List>
      </Section>
      <Section title={isAlone ? "Named in" : `${name} is named in`} count={declared.length} closed={calls.length > 0}>
        <List items={declared}>{(place) => <PlaceRow place={place} />}</List>
      </Section>
    </>
  );
}

export function ServiceList(): JSX.Element {
  const { graph, moves } = useApp();
  const { services = [] } = graph.system.value ?? {};
  return (
    <Section title="Services" count={services.length}>
      <List items={services} first={5} keyOf={({ name }) => name}>
        {({ name, kind }) => (
          <button
            type="button"
            class="row"
            onClick={() => moves.select(undefined, { services: [name] })}
          >
            {isStore(kind) ? <Database size={14} /> : <Globe size={14} />}
            {name}
            <span class="aside">{SERVICE_KIND_NAMES[kind]}</span>
          </button>
        )}
      </List>
    </Section>
  );
}

/** One service, or those that share a shape on the map, with the lines that use each. */
export function ServiceView({ names }: { names: string[] }): JSX.Element {
  const { graph, moves } = useApp();
  const { services = [], serviceCaveats = [] } = graph.system.value ?? {};
  const shown = services.filter(({ name }) => names.includes(name));
  const isAlone = names.length === 1;
  return (
    <>
      <header class="inspector-head">
        <p class="eyebrow">{isAlone && shown.length > 0 ? SERVICE_KIND_NAMES[shown[0].kind] : "Services"}</p>
        <h2>{isAlone ? names[0] : `${names.length} services`}</h2>
        <span class="close">
          <Button icon={X} label="Clear the selection" onClick={() => moves.select(undefined)} />
        </span>
      </header>
      <div class="inspector-body" key={names.join()}>
        {graph.system.value && shown.length === 0 && <p class="notice warn">The code no longer names this.</p>}
        {shown.map((service) => <Uses key={service.name} service={service} isAlone={isAlone} />)}
        <Section title="What could not be seen" count={serviceCaveats.length} closed>
          {serviceCaveats.map((caveat) => <p key={caveat} class="muted">{caveat}</p>)}
        </Section>
      </div>
    </>
  );
}
