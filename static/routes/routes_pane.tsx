import { Signpost } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { codeOf, filterSystem, routeSubject, tellingName } from "../../lib/protocol/routes.ts";
import { sameData } from "../../lib/protocol/graph_patch.ts";
import { placeText, type Route, routeName, type System, type UnmatchedRequest } from "../../lib/protocol/system.ts";
import { count } from "../../lib/text/words.ts";
import { useApp } from "../state/app.ts";
import { Caveats } from "../ui/awaited.tsx";
import { EmptyState } from "../ui/empty_state.tsx";
import { FoldScope } from "../ui/folds.tsx";
import { List } from "../ui/list.tsx";
import { PathName } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";
import { PlaceRow, RouteName } from "./route_row.tsx";

function RouteLine({ route, isSelected }: { route: Route; isSelected: boolean }): JSX.Element {
  const { moves } = useApp();
  const { file, name } = codeOf(route);
  const { length } = route.clients;
  const row = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: "nearest" });
  }, [isSelected]);
  return (
    <Row
      ref={row}
      class="route-line"
      aria-current={isSelected || undefined}
      aside={length > 0 && count(length, "client")}
      onClick={() => moves.selectRoute(route)}
    >
      <RouteName name={routeName(route)} />
      <span class="handler">
        {tellingName(name) ? <code class="name" title={file}>{name}</code> : <PathName path={file} />}
      </span>
    </Row>
  );
}

function RequestLine({ request }: { request: UnmatchedRequest }): JSX.Element {
  const { moves } = useApp();
  return (
    <Row
      class="route-line"
      aside={`line ${request.line}`}
      title={placeText(request)}
      onClick={() => moves.openAt(request)}
    >
      <RouteName name={routeName(request)} />
      <span class="handler">
        <PathName path={request.file} />
      </span>
    </Row>
  );
}

function Lists({ system, filter }: { system: System; filter: string }): JSX.Element {
  const { routes, unmatched, unresolved, caveats } = filterSystem(system, filter);
  const { selection } = useApp().nav.view.value;
  const isSelected = (route: Route): boolean => sameData(selection, routeSubject(route));
  return (
    <FoldScope name="routes">
      {routes.length + unmatched.length === 0 && (
        <EmptyState icon={Signpost} title={filter ? "Nothing matches" : "No routes were found"}>
          {filter ? "Try a part of a path, a method, a handler or a file's name." : "They show here as they are saved."}
        </EmptyState>
      )}
      <Section title="Requests that no route serves" count={unmatched.length}>
        <List items={unmatched} first={4}>{(request) => <RequestLine request={request} />}</List>
      </Section>
      <Section title="What could not be seen" count={caveats.length} closed={routes.length > 0}>
        <Caveats caveats={caveats} />
        <List items={unresolved}>{(place) => <PlaceRow place={place} />}</List>
      </Section>
      <Section title="Routes" count={routes.length}>
        <List items={routes} first={300} reaching={routes.findIndex(isSelected)}>
          {(route) => <RouteLine route={route} isSelected={isSelected(route)} />}
        </List>
      </Section>
    </FoldScope>
  );
}

/** What the repo serves, in the map's place. The route that is selected shows beside it, like any subject. */
export function RoutesPane(): JSX.Element {
  const { current, filter } = useApp().system;
  return (
    <section class="pane routes-pane" aria-label="Routes">
      <div class="toolbar">
        <input
          type="search"
          aria-label="Filter the routes"
          placeholder="Filter by method, path, handler or file"
          spellcheck={false}
          value={filter.value}
          onInput={({ currentTarget }) => {
            filter.value = currentTarget.value;
          }}
        />
      </div>
      <div class="routes-scroll">
        {current.value
          ? <Lists system={current.value} filter={filter.value.trim()} />
          : <p class="loading">Finding the routes…</p>}
      </div>
    </section>
  );
}
