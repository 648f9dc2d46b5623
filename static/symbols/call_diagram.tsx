import { CornerLeftUp } from "lucide-preact";
import type { JSX } from "preact";
import { routeSubject } from "../../lib/protocol/routes.ts";
import { formatSubject } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { type Route, routeName } from "../../lib/protocol/system.ts";
import { count } from "../../lib/text/words.ts";
import type { Callers, Site } from "../../lib/protocol/symbols.ts";
import { HandlerName } from "../routes/route_row.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { FoldScope, useFold } from "../ui/folds.tsx";
import { List } from "../ui/list.tsx";
import { PathName } from "../ui/path_row.tsx";
import { lighting, Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";
import { FoldedSites, SiteRow } from "./site_row.tsx";

/** Up to this many sites are shown at once. Past it, each module starts folded to one line with its count. */
const FEW_SITES = 12;

/** What holds a site. A handler counts as its route, whose callers are its clients, unless it has several. */
function holderOf({ file, enclosing }: Site, routes: Route[]): Subject | undefined {
  const name = routes.length > 0 ? routes[0].handler?.name : enclosing;
  if (routes.length === 1 || (routes.length > 1 && name === undefined)) return routeSubject(routes[0]);
  return name === undefined ? undefined : { kind: "symbol", path: file, name };
}

/** A function or a route that holds calls. It expands to its own callers. */
function Caller({ sites }: { sites: Site[] }): JSX.Element {
  const { backend, moves, system } = useApp();
  const [expanded, toggle] = useFold("callers", false);
  const routes = system.handlers.value.around(sites[0]);
  const subject = holderOf(sites[0], routes);
  const name = routes.length > 0 ? routes[0].handler?.name : sites[0].enclosing;
  const answer = useAnswer("callers", subject && expanded ? { symbol: formatSubject(subject) } : undefined);
  return (
    <div class="caller">
      <div class="caller-name">
        {subject
          ? (
            <button type="button" onClick={() => moves.reveal(subject)}>
              <HandlerName name={name} routes={routes} />
            </button>
          )
          : <i>top level</i>}
        {subject && backend.live && (
          <Button
            icon={CornerLeftUp}
            label={`Callers of ${"name" in subject ? subject.name : name}`}
            pressed={expanded}
            onClick={toggle}
          />
        )}
      </div>
      <List items={sites} first={4}>{(site) => <SiteRow site={site} />}</List>
      {expanded && (
        <div class="nested">
          <Awaited answer={answer}>{(callers) => <Branches callers={callers} />}</Awaited>
        </div>
      )}
    </div>
  );
}

function ModuleNode(
  { file, sites, share, open }: { file: string; sites: Site[]; share: number; open: boolean },
): JSX.Element {
  const app = useApp();
  const [expanded, toggle] = useFold("module", open);
  const routesAt = (site: Site): Route[] => app.system.handlers.value.around(site);
  const holders = Map.groupBy(sites, (site) => routesAt(site).map(routeName).join() || site.enclosing);
  // Folded, a file whose calls are all in handlers goes by their routes. Open, it has those inside.
  const routes = !expanded && sites.every((site) => routesAt(site).length > 0)
    ? [...new Set(sites.flatMap(routesAt))]
    : [];
  const bar = <i class="share" style={{ width: `${Math.max(2, 36 * share)}px` }} />;
  return (
    <div class="module-node">
      <Row open={expanded} lights={[file]} aside={<>{bar}{sites.length}</>} onClick={toggle}>
        {routes.length > 0 ? <HandlerName name={undefined} routes={routes} /> : <PathName path={file} />}
      </Row>
      {expanded && (
        <List items={[...holders]} keyOf={([name]) => name ?? ""}>
          {([, inside]) => <Caller sites={inside} />}
        </List>
      )}
    </div>
  );
}

function Modules({ sites }: { sites: Site[] }): JSX.Element {
  const modules = [...Map.groupBy(sites, ({ file }) => file)].sort((a, b) => b[1].length - a[1].length);
  return (
    <List class="branches" items={modules} first={12} keyOf={([file]) => file}>
      {([file, inFile]) => (
        <ModuleNode
          file={file}
          sites={inFile}
          share={inFile.length / modules[0][1].length}
          open={sites.length <= FEW_SITES || modules.length === 1}
        />
      )}
    </List>
  );
}

function Branches({ callers: { symbol, sites, unresolved, caveats } }: { callers: Callers }): JSX.Element {
  const isRoute = symbol.kind === "route";
  const none = `No ${caveats.length > 0 ? "known " : ""}${isRoute ? "requests" : "calls"}`;
  const { calls = [], tests = [], references = [] } = Object.groupBy(
    sites,
    ({ kind, inTest }) => kind === "reference" ? "references" : inTest ? "tests" : "calls",
  );
  return (
    <>
      {calls.length > 0
        ? <Modules sites={calls} />
        : <p class="muted">{none}{tests.length > 0 && " outside tests"}.</p>}
      <Section title="Calls in tests" count={tests.length} closed>
        <Modules sites={tests} />
      </Section>
      <FoldedSites title="References that are not calls" sites={references} />
      <FoldedSites
        title={isRoute ? "Requests with an unknown URL" : "Unresolved calls of this name"}
        sites={unresolved}
      />
    </>
  );
}

/** A symbol with the modules and functions that call it, as a tree that grows towards their own callers. */
export function CallDiagram({ symbol }: { symbol: string }): JSX.Element {
  const app = useApp();
  return (
    <div class="call-diagram" role="group" aria-label={`Callers of ${symbol}`}>
      <Awaited answer={useAnswer("callers", { symbol })}>
        {(callers) => {
          const { name, kind } = callers.symbol;
          const noun = kind === "route" ? "request" : "call";
          const calls = callers.sites.filter(({ kind }) => kind !== "reference");
          const files = [...new Set(calls.map(({ file }) => file))];
          return (
            <>
              <button
                type="button"
                class="callee"
                {...lighting(app, files)}
                onClick={() => app.moves.openAt(callers.symbol)}
              >
                <code>{name}</code>
                {calls.length > 0 && <span>{count(calls.length, noun)} from {count(files.length, "file")}</span>}
              </button>
              <FoldScope name={symbol}>
                <Branches callers={callers} />
              </FoldScope>
            </>
          );
        }}
      </Awaited>
    </div>
  );
}
