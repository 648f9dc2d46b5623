import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { isRouteFile } from "../../lib/protocol/routes.ts";
import { isRepo } from "../../lib/protocol/subject.ts";
import { ThreadList } from "../conversation/thread_list.tsx";
import { useApp } from "../state/app.ts";
import { isOutside } from "../state/thread_store.ts";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";
import { Cycles, Problems, Violations } from "./problems.tsx";
import { ServiceList } from "./services.tsx";

/** Where to start, for someone who has selected nothing yet. */
export function Overview({ index }: { index: GraphIndex }): JSX.Element {
  const { threads, panels, rules, nav, system } = useApp();
  const { cycles, problems } = index.graph;
  const shownCycles = nav.view.value.shown.includes("type") ? cycles.withTypes : cycles.runtime;
  const routes = system.routes.value;
  // Routes have a view of their own, so a file that is one has no row here.
  const entryPoints = index.graph.entryPoints.filter((path) => routes.length === 0 || !isRouteFile(path));
  const used = useMemo(() => index.mostUsed(ROOT).slice(0, 25), [index]);
  const elsewhere = threads.all.value.filter((thread) => isOutside(thread) || !isRepo(thread.subject));
  const { open = [], resolved = [] } = Object.groupBy(elsewhere, ({ resolved }) => resolved ? "resolved" : "open");
  const { violations = [], notice } = rules.value.value ?? {};
  const notices = [
    notice,
    rules.value.error,
    ...panels.problems.value.map(({ message }) => message),
    ...threads.problems.value,
  ];
  return (
    <>
      {notices.map((text) => text && <p key={text} class="notice warn">{text}</p>)}
      <Section title="Threads" count={open.length}>
        <ThreadList threads={open} />
      </Section>
      <ServiceList />
      <Section title="Entry points" count={entryPoints.length}>
        <List items={entryPoints} first={4}>{(path) => <PathRow path={path} />}</List>
      </Section>
      {used.length > 0 && (
        <Section title="Most used modules">
          <List items={used} first={5}>{([path, importers]) => <PathRow path={path}>{importers}</PathRow>}</List>
        </Section>
      )}
      <Violations violations={violations} />
      <Cycles cycles={index.sourceFirst(shownCycles, ([first]) => first)} />
      <Problems problems={index.sourceFirst(problems, ({ file }) => file)} />
      <Section title="Resolved threads" count={resolved.length} closed>
        <ThreadList threads={resolved} />
      </Section>
    </>
  );
}
