import type { JSX } from "preact";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { isWithin, nameOf, ROOT } from "../../lib/protocol/paths.ts";
import { formatSubject } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { useApp } from "../state/app.ts";
import { CallDiagram } from "../symbols/call_diagram.tsx";
import { CalleeList } from "../symbols/callee_list.tsx";
import { ImpactView } from "../symbols/impact_view.tsx";
import { OutlineList } from "../symbols/outline_list.tsx";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";
import { Chains, EdgeFacts } from "./edge_facts.tsx";
import { Neighbours } from "./neighbours.tsx";
import { Overview } from "./overview.tsx";
import { Problems } from "./problems.tsx";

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

function GroupFacts({ paths }: { paths: string[] }): JSX.Element {
  const pairs = paths.length === 2 && useApp().backend.live ? [paths, paths.toReversed()] : [];
  return (
    <>
      <Section title="Selected" count={paths.length}>
        <List items={paths} first={24}>{(path) => <PathRow path={path} />}</List>
      </Section>
      {pairs.map(([from, to]) => (
        <Section key={from} title={`From ${nameOf(from)} to ${nameOf(to)}`}>
          <Chains from={from} to={to} />
        </Section>
      ))}
    </>
  );
}

/** What a program can compute about a subject. It shows at once, and costs no turn of Claude's. */
export function Facts({ index, subject }: { index: GraphIndex; subject: Subject }): JSX.Element {
  const { live } = useApp().backend;
  if (subject.kind === "edge") return <EdgeFacts index={index} ends={subject} />;
  if (subject.kind === "group") return <GroupFacts paths={subject.paths} />;
  if (subject.kind === "path") {
    return subject.path === ROOT ? <Overview index={index} /> : <PathFacts index={index} path={subject.path} />;
  }
  const symbol = formatSubject(subject);
  return (
    <>
      {subject.kind === "symbol" && live && (
        <>
          <Section title="Callers">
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
      <Section title="In">
        <PathRow path={subject.path} />
      </Section>
    </>
  );
}
