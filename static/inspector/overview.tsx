import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { GraphIndex } from "../../lib/model/graph_index.ts";
import { ThreadList } from "../conversation/thread_list.tsx";
import { useApp } from "../state/app.ts";
import { isOutside } from "../state/thread_store.ts";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { Section } from "../ui/section.tsx";
import { Cycles, Problems, Violations } from "./problems.tsx";

function mostUsed(index: GraphIndex): [path: string, importers: number][] {
  const isSource = (id: string): boolean => index.module(id)?.role === "source";
  const importers = new Map<string, number>();
  for (const { from, to, kind } of index.graph.edges) {
    if (kind !== "type" && isSource(from) && isSource(to)) importers.set(to, (importers.get(to) ?? 0) + 1);
  }
  return [...importers].sort((a, b) => b[1] - a[1]).slice(0, 25);
}

/** Where to start, for someone who has selected nothing yet. */
export function Overview({ index }: { index: GraphIndex }): JSX.Element {
  const { threads, panels, rules, nav } = useApp();
  const { entryPoints, cycles, problems } = index.graph;
  const used = useMemo(() => mostUsed(index), [index]);
  const elsewhere = threads.all.value.filter((thread) =>
    isOutside(thread) || thread.subject.kind !== "path" || thread.subject.path !== "."
  );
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
      <Section title="Entry points" count={entryPoints.length}>
        <List items={entryPoints} first={4}>{(path) => <PathRow path={path} />}</List>
      </Section>
      {used.length > 0 && (
        <Section title="Most used modules">
          <List items={used} first={5}>{([path, importers]) => <PathRow path={path}>{importers}</PathRow>}</List>
        </Section>
      )}
      <Violations title="Rule violations" violations={violations} />
      <Cycles cycles={nav.view.value.shown.includes("type") ? cycles.withTypes : cycles.runtime} />
      <Problems problems={problems} />
      <Section title="Resolved threads" count={resolved.length} closed>
        <ThreadList threads={resolved} />
      </Section>
    </>
  );
}
