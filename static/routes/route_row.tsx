import { FileCode } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { codeOf, tellingName } from "../../lib/protocol/routes.ts";
import { type Place, placeText, type Route, routeName } from "../../lib/protocol/system.ts";
import { useApp } from "../state/app.ts";
import { PathName } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";

/** `GET /api/items/{id}`, with the method as a badge. The start of the path is what gives way when there is no room. */
export function RouteName({ name }: { name: string }): JSX.Element {
  const [method] = name.split(" ");
  const parts = name.slice(method.length + 1).split(/(\{[^}]*\})/);
  return (
    <span class="route-name" title={name}>
      <span class="method" data-method={method}>{method}</span>{" "}
      <code>
        <bdi>{parts.map((part, at) => at % 2 === 1 ? <var key={at}>{part}</var> : part)}</bdi>
      </code>
    </span>
  );
}

/** Code that may handle routes, under the first of them. Its own name follows where that tells more. */
export function HandlerName({ name, routes }: { name: string | undefined; routes: Route[] }): JSX.Element {
  if (routes.length === 0) return <code class="name">{name}</code>;
  return (
    <span class="handler-name">
      <RouteName name={routeName(routes[0])} />
      {routes.length > 1 && <span class="count" title={routes.map(routeName).join("\n")}>+{routes.length - 1}</span>}
      {tellingName(name) && <code class="name muted">{name}</code>}
    </span>
  );
}

/** A symbol's name in a list. A handler is shown by its route. */
export function SymbolName({ file, name }: { file: string; name: string }): JSX.Element {
  return <HandlerName name={name} routes={useApp().system.handlers.value.named(file, name)} />;
}

/** One route, which becomes the subject when it is clicked. */
export function RouteRow({ route, children }: { route: Route; children?: ComponentChildren }): JSX.Element {
  const { moves } = useApp();
  return (
    <Row lights={[codeOf(route).file]} aside={children} onClick={() => moves.selectRoute(route)}>
      <RouteName name={routeName(route)} />
    </Row>
  );
}

/** A line of a file, which opens the source there. */
export function PlaceRow({ place }: { place: Place & { endLine?: number } }): JSX.Element {
  const { moves } = useApp();
  const { file, line } = place;
  return (
    <Row
      icon={FileCode}
      title={placeText(place)}
      lights={[file]}
      aside={`line ${line}`}
      onClick={() => moves.openAt(place)}
    >
      <PathName path={file} />
    </Row>
  );
}
