import { FileText } from "lucide-preact";
import type { JSX } from "preact";
import { isWithin } from "../../lib/protocol/paths.ts";
import { formatSubject, subjectLabel, subjectPaths } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { ThreadList } from "../conversation/thread_list.tsx";
import { FreshnessTag } from "../panels/freshness.tsx";
import { useApp } from "../state/app.ts";
import { List } from "../ui/list.tsx";
import { Section } from "../ui/section.tsx";

/** What a box's badges count besides its own: the threads and panels on the files, symbols, lines and edges in it. */
export function Related({ subject }: { subject: Subject }): JSX.Element {
  const { threads, panels, moves } = useApp();
  const [name, paths] = [formatSubject(subject), subjectPaths(subject)];
  const isInside = (other: { subject: Subject }): boolean =>
    subjectPaths(other.subject).some((inner) => paths.some((path) => isWithin(inner, path))) &&
    formatSubject(other.subject) !== name;
  const [open, written] = [
    threads.all.value.filter((thread) => !thread.resolved && isInside(thread)),
    panels.all.value.filter(isInside),
  ];
  return (
    <>
      <Section title="Threads inside" count={open.length}>
        <ThreadList threads={open} />
      </Section>
      <Section title="Panels inside" count={written.length}>
        <List items={written} first={5}>
          {(panel) => (
            <button type="button" class="row" onClick={() => moves.reveal(panel.subject)}>
              <FileText size={14} />
              <span class="name">{panel.title}</span>
              <span class="excerpt-text">{subjectLabel(panel.subject)}</span>
              <FreshnessTag freshness={panel.freshness} brief />
            </button>
          )}
        </List>
      </Section>
    </>
  );
}
