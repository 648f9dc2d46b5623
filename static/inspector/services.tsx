import { Database, Globe } from "lucide-preact";
import type { JSX } from "preact";
import { isStore, placeText, type Service, SERVICE_KIND_NAMES } from "../../lib/protocol/system.ts";
import { PlaceRow } from "../routes/route_row.tsx";
import { useApp } from "../state/app.ts";
import { FoldedCaveats } from "../ui/awaited.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";
import { Body, Head } from "./frame.tsx";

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
              <List class="chips lines" items={places}>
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

/** It starts closed where the map shows the services too. */
export function ServiceList(): JSX.Element {
  const { graph, moves, scenes } = useApp();
  const { services = [] } = graph.system.value ?? {};
  return (
    <Section title="Services" count={services.length} closed={scenes.scene.value?.fullHeight !== undefined}>
      <List items={services} first={5} keyOf={({ name }) => name}>
        {({ name, kind }) => (
          <Row
            icon={isStore(kind) ? Database : Globe}
            aside={SERVICE_KIND_NAMES[kind]}
            onClick={() => moves.select(undefined, { services: [name] })}
          >
            {name}
          </Row>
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
      <Head
        kind={isAlone && shown.length > 0 ? SERVICE_KIND_NAMES[shown[0].kind] : "Services"}
        title={names.length > 3 ? `${names.length} services` : names.join(", ")}
        close={{ label: "Clear the selection", run: () => moves.select(undefined) }}
      />
      <Body name={names.join()}>
        {graph.system.value && shown.length === 0 && <p class="notice warn">The code no longer names this.</p>}
        {shown.map((service) => <Uses key={service.name} service={service} isAlone={isAlone} />)}
        <FoldedCaveats caveats={serviceCaveats} />
      </Body>
    </>
  );
}
