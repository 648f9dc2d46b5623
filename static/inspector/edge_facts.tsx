import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { isEdgeShown } from "../../lib/map/visible.ts";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { edgesBetween } from "../../lib/protocol/groups.ts";
import type { Edge } from "../../lib/protocol/graph.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { SiteList, SiteRow } from "../symbols/site_row.tsx";
import { Awaited } from "../ui/awaited.tsx";
import { EdgeRow } from "../ui/edge_row.tsx";
import { List } from "../ui/list.tsx";
import { Section } from "../ui/section.tsx";
import { RequestList, routesBetween } from "./requests.tsx";

interface Ends {
  from: string;
  to: string;
}

function ImportLines({ edge: { from, to, kind } }: { edge: Edge }): JSX.Element {
  const { value } = useAnswer("why", useApp().backend.live ? { from, to } : undefined);
  return (
    <>
      <EdgeRow from={from} to={to}>{kind !== "runtime" && kind}</EdgeRow>
      {value?.imports.map(({ file, line, names, snippet }, at) => (
        <SiteRow key={at} site={{ file, line, snippet: names.join(", ") || snippet }} />
      ))}
    </>
  );
}

/** How one path reaches another that it does not import. */
function Chains({ from, to }: Ends): JSX.Element {
  return (
    <Awaited answer={useAnswer("why", { from, to })}>
      {({ imports, chains, caveats }) =>
        imports.length > 0 ? <SiteList sites={imports} /> : (
          <>
            <p class="muted">
              No direct import{caveats.length > 0 && " is known"}. {chains.length > 0
                ? "The shortest chains:"
                : caveats.length === 0 && "No chain of imports leads there either."}
            </p>
            {chains.map((chain, at) => (
              <div key={at} class="chain">
                <List items={chain}>
                  {(step) => (
                    <>
                      <EdgeRow from={step.file} to={step.to} />
                      <SiteRow site={step} />
                    </>
                  )}
                </List>
              </div>
            ))}
          </>
        )}
    </Awaited>
  );
}

function ImportList({ edges }: { edges: Edge[] }): JSX.Element {
  return (
    <List items={edges} first={12} keyOf={({ from, to }) => `${from}\n${to}`}>
      {(edge) => <ImportLines edge={edge} />}
    </List>
  );
}

interface Props {
  index: GraphIndex;
  ends: Ends;
  title?: string;
}

/** What joins two parts: requests, then imports. */
export function EdgeFacts({ index, ends, title }: Props): JSX.Element {
  const all = useMemo(() => edgesBetween(index, ends.from, ends.to), [index, ends.from, ends.to]);
  const routes = routesBetween(useApp(), index, ends);
  return (
    <>
      <RequestList routes={routes} />
      {(all.length > 0 || routes.length === 0) && <Imports {...{ index, ends, title, all }} />}
    </>
  );
}

/** The imports that the map counts between two parts, and apart from them those that its toggles hide. */
function Imports({ index, ends, title, all }: Props & { all: Edge[] }): JSX.Element {
  const { nav, backend } = useApp();
  if (all.length === 0) {
    return (
      <Section title={title ?? "Why"}>
        {backend.live ? <Chains {...ends} /> : <p class="muted">No direct import is known.</p>}
      </Section>
    );
  }
  const { counted, hidden = [] } = Object.groupBy(
    all,
    (edge) => isEdgeShown(index, edge, nav.view.value.shown) ? "counted" : "hidden",
  );
  return (
    <Section title={title ?? "Imports behind this edge"} count={(counted ?? hidden).length}>
      <ImportList edges={counted ?? hidden} />
      {counted && (
        <Section title="Hidden by the map's toggles" count={hidden.length} closed>
          <ImportList edges={hidden} />
        </Section>
      )}
    </Section>
  );
}
