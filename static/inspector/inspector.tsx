import type { JSX } from "preact";
import { formatSubject, isRepo } from "../../lib/protocol/subject.ts";
import type { Thread } from "../../lib/protocol/conversation.ts";
import { ChangesView } from "../changes/changes_view.tsx";
import { Composer } from "../conversation/composer.tsx";
import { ThreadView } from "../conversation/thread_view.tsx";
import { Docs } from "../notes/docs.tsx";
import { PanelView } from "../panels/panel_view.tsx";
import { Tour } from "../panels/tour.tsx";
import { TextResults } from "../search/text_results.tsx";
import { useApp } from "../state/app.ts";
import { UnusedList } from "../symbols/unused_list.tsx";
import { TraceView } from "../trace/trace_view.tsx";
import { Section } from "../ui/section.tsx";
import { Facts } from "./facts.tsx";
import { Body, Head } from "./frame.tsx";
import { Related } from "./related.tsx";
import { ServiceView } from "./services.tsx";
import { SubjectHead } from "./subject_head.tsx";

function SubjectView(): JSX.Element {
  const { nav, graph, panels, threads } = useApp();
  const subject = nav.subject.value;
  const index = graph.index.value;
  const { trace, colouring } = nav.view.value;
  const { open = [], resolved = [] } = Object.groupBy(
    threads.on(subject),
    ({ resolved }) => resolved ? "resolved" : "open",
  );
  const holdsFiles = subject.kind === "path" || subject.kind === "group";
  const list = (some: Thread[]): JSX.Element[] => some.map((thread) => <ThreadView key={thread.id} thread={thread} />);
  return (
    <>
      <SubjectHead subject={subject} />
      <Body name={formatSubject(subject)}>
        {trace && <TraceView {...trace} />}
        {index && holdsFiles && colouring === "unused" && <UnusedList index={index} subject={subject} />}
        {panels.on(subject).map((panel) => <PanelView key={panel.id} panel={panel} />)}
        {list(open)}
        {holdsFiles && <Docs subject={subject} />}
        {index && holdsFiles && !isRepo(subject) && <Related index={index} subject={subject} />}
        {index && <Facts index={index} subject={subject} />}
        {!holdsFiles && <Docs subject={subject} />}
        <Section title="Earlier threads on this" count={resolved.length} closed>{list(resolved)}</Section>
      </Body>
    </>
  );
}

function OutsideEvent({ thread }: { thread: Thread }): JSX.Element {
  const { moves } = useApp();
  return (
    <>
      <Head
        kind="From another program"
        title="Outside event"
        close={{ label: "Close the event", run: () => moves.clear() }}
      />
      <Body name={thread.id}>
        <ThreadView thread={thread} />
      </Body>
    </>
  );
}

function CurrentView(): JSX.Element {
  const { nav, panels, threads } = useApp();
  const { page, selection, tour, services, text, thread: id } = nav.view.value;
  const toured = tour && panels.byId.value.get(tour.panel);
  const thread = id && threads.byId.value.get(id);
  if (tour && toured?.steps?.[tour.step]) return <Tour panel={toured} step={tour.step} />;
  if (services) return <ServiceView names={services} />;
  if (thread) return <OutsideEvent thread={thread} />;
  if (text && page === "map" && !selection) return <TextResults query={text} />;
  return page === "changes" && !selection ? <ChangesView /> : <SubjectView />;
}

export function Inspector(): JSX.Element {
  return (
    <aside class="inspector" aria-label="Details" tabIndex={-1}>
      <CurrentView />
      {useApp().backend.live && <Composer />}
    </aside>
  );
}
