import { FileText } from "lucide-preact";
import type { JSX } from "preact";
import type { Thread } from "../../lib/protocol/conversation.ts";
import type { GraphIndex } from "../../lib/protocol/graph_index.ts";
import { membership, modulesOf, parseGroup } from "../../lib/protocol/groups.ts";
import type { Panel } from "../../lib/protocol/panel.ts";
import { subjectLabel, subjectParts } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { ThreadList } from "../conversation/thread_list.tsx";
import { FreshnessTag } from "../panels/freshness.tsx";
import { useApp } from "../state/app.ts";
import { List } from "../ui/list.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";

/** The threads and panels on the files, symbols, lines and edges in a subject. Its box's badges count them too. */
export function Related({ index, subject }: { index: GraphIndex; subject: Subject }): JSX.Element {
  const { threads, panels, moves } = useApp();
  const tests = subjectParts(subject).map((part) => membership(index, part));
  const holds = (path: string): boolean => tests.some((test) => test(path));
  const own = new Set<Thread | Panel>([...threads.on(subject), ...panels.on(subject)]);
  const isInside = (other: Thread | Panel): boolean =>
    !own.has(other) &&
    subjectParts(other.subject).some((part) =>
      parseGroup(part) ? modulesOf(index, part).some(({ id }) => holds(id)) : holds(part)
    );
  const open = threads.all.value.filter((thread) => !thread.resolved && isInside(thread));
  const written = panels.all.value.filter(isInside);
  return (
    <>
      <Section title="Threads inside" count={open.length}>
        <ThreadList threads={open} />
      </Section>
      <Section title="Panels inside" count={written.length}>
        <List items={written} first={5}>
          {(panel) => (
            <Row icon={FileText} onClick={() => moves.reveal(panel.subject)}>
              <span class="name">{panel.title}</span>
              <span class="excerpt-text">{subjectLabel(panel.subject)}</span>
              <FreshnessTag freshness={panel.freshness} brief />
            </Row>
          )}
        </List>
      </Section>
    </>
  );
}
