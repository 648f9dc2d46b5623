import type { JSX } from "preact";
import { isShown } from "../../lib/map/visible.ts";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { modulesOf, parseGroup } from "../../lib/protocol/groups.ts";
import { isWithin, ROOT } from "../../lib/protocol/paths.ts";
import { formatSubject, subjectModules, subjectParts } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { RouteFacts, RouteSection, RoutesOfPath } from "../routes/route_facts.tsx";
import { type App, useApp } from "../state/app.ts";
import { CallDiagram } from "../symbols/call_diagram.tsx";
import { CalleeList } from "../symbols/callee_list.tsx";
import { ImpactView } from "../symbols/impact_view.tsx";
import { OutlineList } from "../symbols/outline_list.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";
import { EdgeFacts } from "./edge_facts.tsx";
import { Neighbours } from "./neighbours.tsx";
import { Overview } from "./overview.tsx";
import { Problems } from "./problems.tsx";
import { labelOnMap } from "./subject_head.tsx";

function PathFacts({ index, path }: { index: GraphIndex; path: string }): JSX.Element {
  const { backend, graph } = useApp();
  const modules = index.modulesIn(path);
  const packages = [
    ...new Set(modules.flatMap(({ id, role, packages }) => id === path || role === "source" ? packages : [])),
  ].sort();
  if (modules.length === 0) {
    return <p class="notice warn">This is not in the work tree. It may have been deleted or renamed.</p>;
  }
  if (graph.scan.value && index.graph.edges.length === 0) {
    return <p class="section muted">Its imports are still being scanned.</p>;
  }
  const hasImports = modules.some(({ language }) => language);
  return (
    <>
      {!hasImports && <p class="notice">There is no import data for this kind of file. Claude can still explain it.</p>}
      <RoutesOfPath path={path} />
      {(hasImports || index.importers(path).length > 0) && <Neighbours index={index} path={path} />}
      {backend.live && hasImports && index.module(path) && (
        <Section title="Outline">
          <OutlineList path={path} />
        </Section>
      )}
      {backend.live && hasImports && (
        <Section title="Impact" closed={!index.module(path) || !index.isBehindBarrel(path)}>
          <ImpactView target={path} />
        </Section>
      )}
      <Section title="Outside packages" count={packages.length}>
        <List class="chips" items={packages} first={14}>{(name) => name}</List>
      </Section>
      <Problems problems={index.graph.problems.filter(({ file }) => isWithin(file, path))} />
    </>
  );
}

function GroupFacts({ index, subject }: { index: GraphIndex; subject: Subject }): JSX.Element {
  const app = useApp();
  const parts = subjectParts(subject);
  const modules = subjectModules(index, subject);
  const areApart = modules.length === parts.flatMap((part) => modulesOf(index, part)).length;
  const pairs = parts.length === 2 && areApart ? [parts, parts.toReversed()] : [];
  const rows = parts.flatMap((part) => index.has(part) || !parseGroup(part) ? part : filesShown(index, part, app));
  return (
    <>
      {pairs.map(([from, to]) => (
        <EdgeFacts
          key={from}
          index={index}
          ends={{ from, to }}
          title={`From ${labelOnMap(app, from)} to ${labelOnMap(app, to)}`}
        />
      ))}
      <Section title={parts.length > 1 ? "Selected" : "Files"} count={rows.length} closed={pairs.length > 0}>
        <List items={rows} first={24}>{(path) => <PathRow path={path} />}</List>
      </Section>
    </>
  );
}

function filesShown(index: GraphIndex, group: string, { nav }: App): string[] {
  const all = modulesOf(index, group);
  const shown = all.filter((module) => isShown(module, nav.view.value.shown));
  return (shown.length > 0 ? shown : all).map(({ id }) => id);
}

/** What a program can compute about a subject. It shows at once, and costs no turn of Claude's. */
export function Facts({ index, subject }: { index: GraphIndex; subject: Subject }): JSX.Element {
  const { backend: { live }, system } = useApp();
  if (subject.kind === "edge") return <EdgeFacts index={index} ends={subject} />;
  if (subject.kind === "group") return <GroupFacts index={index} subject={subject} />;
  if (subject.kind === "path") {
    return subject.path === ROOT ? <Overview index={index} /> : <PathFacts index={index} path={subject.path} />;
  }
  const symbol = formatSubject(subject);
  const isRoute = subject.kind === "route";
  const routes = isRoute ? system.named(subject.name) : [];
  return (
    <>
      {isRoute && <RouteFacts routes={routes} />}
      {subject.kind === "symbol" && (
        <RouteSection title="Handles" routes={system.handlers.value.named(subject.path, subject.name)} />
      )}
      {(subject.kind === "symbol" || routes.length > 0) && live && (
        <>
          <Section title={isRoute ? "Clients" : "Callers"}>
            <CallDiagram symbol={symbol} />
          </Section>
          <Section title="Calls" closed>
            <CalleeList symbol={symbol} />
          </Section>
          <Section title="Impact" closed>
            <ImpactView target={symbol} />
          </Section>
        </>
      )}
      {!isRoute && (
        <Section title="File">
          <PathRow path={subject.path} />
        </Section>
      )}
    </>
  );
}
