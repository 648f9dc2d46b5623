import { ArrowLeft, ArrowRight, BookOpen, Map as MapIcon, Route } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { linkedNotes, textsOf } from "../../lib/protocol/citations.ts";
import { ancestorsOf, isWithin, ROOT } from "../../lib/protocol/paths.ts";
import { formatSubject, isRepo, subjectPaths } from "../../lib/protocol/subject.ts";
import type { Panel } from "../../lib/protocol/panel.ts";
import { FreshnessTag } from "../panels/freshness.tsx";
import { PanelView } from "../panels/panel_view.tsx";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { EmptyState } from "../ui/empty_state.tsx";
import { List } from "../ui/list.tsx";
import { Section } from "../ui/section.tsx";
import { PLAN, PlanView } from "./plan_view.tsx";
import { WriteNotes } from "./write_notes.tsx";

function spelledOut(subject: Panel["subject"]): string {
  return isRepo(subject) ? "The whole repo" : formatSubject(subject);
}

/** The words around the first match, if the panel has every word of the query. */
function matchIn(panel: Panel, query: string): string | undefined {
  const text = [
    panel.title,
    panel.summary,
    ...textsOf(panel),
    ...panel.steps?.map(({ title }) => title) ?? [],
    formatSubject(panel.subject),
  ]
    .join(" ").replace(/\]\([^)]{0,300}\)|[[`*]/g, "");
  const places = query.toLowerCase().split(/\s+/).map((word) => text.toLowerCase().indexOf(word));
  return places.includes(-1)
    ? undefined
    : `${places[0] > 30 ? "…" : ""}${text.slice(Math.max(0, places[0] - 30), places[0] + 70)}…`;
}

/** The other panels that link to this one, or cite code in its subject. */
function backlinksOf(panel: Panel, all: Panel[]): Panel[] {
  const paths = subjectPaths(panel.subject).filter((path) => path !== ROOT);
  const citesIt = ({ citations }: Panel): boolean =>
    Object.values(citations).some((cited) => paths.some((path) => isWithin(cited.path, path)));
  return all.filter((other) => other !== panel && (citesIt(other) || linkedNotes(other).includes(panel.id)));
}

function Entry(
  { panel, depth = 0, detail, current }: { panel: Panel; depth?: number; detail?: string; current?: boolean },
): JSX.Element {
  const { nav } = useApp();
  return (
    <button
      type="button"
      class="entry"
      aria-current={current ? "page" : undefined}
      style={{ paddingLeft: `${10 + 14 * depth}px` }}
      onClick={() => nav.go({ note: panel.id })}
    >
      <span class="title">{!!panel.steps?.length && <Route size={13} aria-label="Tour" />}{panel.title}</span>
      <FreshnessTag freshness={panel.freshness} brief />
      <span class="detail">{detail ?? spelledOut(panel.subject)}</span>
    </button>
  );
}

function Contents({ current }: { current: Panel | undefined }): JSX.Element {
  const { panels, backend } = useApp();
  const [query, setQuery] = useState("");
  const all = panels.all.value;
  const noted = new Set(all.map(({ subject }) => formatSubject(subject)));
  const depthOf = ({ subject }: Panel): number =>
    ancestorsOf(subjectPaths(subject)[0]).filter((path) => path !== ROOT && noted.has(path)).length;
  const words = query.trim();
  const entries = all.map((panel) => ({ panel, detail: words ? matchIn(panel, words) : undefined })).filter((
    { detail },
  ) => detail || !words);
  return (
    <nav class="contents" aria-label="Contents">
      <input
        type="search"
        hidden={all.length === 0}
        aria-label="Find in notes"
        placeholder="Find in notes"
        value={query}
        onInput={({ currentTarget }) => setQuery(currentTarget.value)}
      />
      <div class="entries">
        {panels.problems.value.map(({ message }) => <p key={message} class="notice warn">{message}</p>)}
        {entries.length === 0 && <p class="muted">{words ? "No note has those words." : "No notes yet."}</p>}
        <List items={entries} first={150} keyOf={({ panel }) => panel.id}>
          {({ panel, detail }) => (
            <Entry panel={panel} detail={detail} depth={words ? 0 : depthOf(panel)} current={panel === current} />
          )}
        </List>
      </div>
      {backend.live && <WriteNotes isPlanShown={!current} />}
    </nav>
  );
}

function Chapter({ panel }: { panel: Panel }): JSX.Element {
  const { panels, nav, moves } = useApp();
  const all = panels.all.value;
  const [previous, next] = [all[all.indexOf(panel) - 1], all[all.indexOf(panel) + 1]];
  const backlinks = backlinksOf(panel, all);
  return (
    <div class="chapter">
      <Button look="quiet" icon={MapIcon} onClick={() => moves.reveal(panel.subject)}>
        {spelledOut(panel.subject)} on the map
      </Button>
      <PanelView panel={panel} />
      <Section title="Notes that cite this" count={backlinks.length}>
        <List items={backlinks}>{(other) => <Entry panel={other} />}</List>
      </Section>
      <footer class="actions">
        {previous && <Button icon={ArrowLeft} onClick={() => nav.go({ note: previous.id })}>{previous.title}</Button>}
        <span class="spacer" />
        {next && <Button icon={ArrowRight} onClick={() => nav.go({ note: next.id })}>{next.title}</Button>}
      </footer>
    </div>
  );
}

/** The panels as a small book. */
export function NotesView(): JSX.Element {
  const { panels, nav, backend } = useApp();
  const { note = "" } = nav.view.value;
  const panel = note === PLAN ? undefined : panels.byId.value.get(note) ?? panels.all.value.at(0);
  return (
    <div class="notes">
      <Contents current={panel} />
      <section class="reader" key={panel?.id} aria-label="Note" tabIndex={0}>
        {panel
          ? <Chapter panel={panel} />
          : backend.live
          ? <PlanView />
          : <EmptyState icon={BookOpen} title="No notes">This repo had none when the page was exported.</EmptyState>}
      </section>
    </div>
  );
}
