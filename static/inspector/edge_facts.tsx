import type { JSX } from "preact";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { isWithin } from "../../lib/protocol/paths.ts";
import type { Edge } from "../../lib/protocol/graph.ts";
import { type App, useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { SiteList, SiteRow } from "../symbols/site_row.tsx";
import { Awaited } from "../ui/awaited.tsx";
import { EdgeRow } from "../ui/edge_row.tsx";
import { List } from "../ui/list.tsx";
import { Section } from "../ui/section.tsx";

interface Ends {
  from: string;
  to: string;
}

/** The imports behind a clicked link, which the toggles have filtered, or else all between two paths. */
function edgesBehind({ scenes, nav }: App, index: GraphIndex, ends: Ends): Edge[] {
  const { picked, shown } = nav.view.value;
  const link = scenes.scene.value?.links.find(({ id }) => id === picked);
  if (!link) {
    return index.modulesIn(ends.from).flatMap(({ id }) => index.imports(id)).filter(({ to }) => isWithin(to, ends.to));
  }
  return index.graph.edges.filter(({ from, to, kind }) =>
    scenes.boxOf(from)?.id === link.from && scenes.boxOf(to)?.id === link.to &&
    (kind !== "type" || shown.includes("type"))
  );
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
export function Chains({ from, to }: Ends): JSX.Element {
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

export function EdgeFacts({ index, ends }: { index: GraphIndex; ends: Ends }): JSX.Element {
  const edges = edgesBehind(useApp(), index, ends);
  if (edges.length === 0) {
    return (
      <Section title="Why">
        <Chains {...ends} />
      </Section>
    );
  }
  return (
    <Section title="Imports behind this edge" count={edges.length}>
      <List items={edges} first={12} keyOf={({ from, to }) => `${from}\n${to}`}>
        {(edge) => <ImportLines edge={edge} />}
      </List>
    </Section>
  );
}
