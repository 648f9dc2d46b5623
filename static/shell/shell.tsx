import { KeyRound } from "lucide-preact";
import type { JSX } from "preact";
import { ChangesPane } from "../changes/changes_pane.tsx";
import { ApprovalCards } from "../conversation/approval_cards.tsx";
import { StrandedOffer } from "../conversation/thread_list.tsx";
import { Inspector } from "../inspector/inspector.tsx";
import { MapPane } from "../map/map_pane.tsx";
import { NotesView } from "../notes/notes_view.tsx";
import { RoutesPane } from "../routes/routes_pane.tsx";
import { DefinitionCard } from "../source/definition_card.tsx";
import { SourcePane } from "../source/source_pane.tsx";
import { useApp } from "../state/app.ts";
import { EmptyState } from "../ui/empty_state.tsx";
import { isInField, useWindowEvent } from "../ui/events.ts";
import { Header } from "./header.tsx";
import { Splitter } from "./splitter.tsx";
import { ToastList } from "./toast_list.tsx";

const NEW_LINK = "Ask Claude to “open the explorer”, or start it again, for a new link.";

function Panes(): JSX.Element {
  const { nav, memory, backend } = useApp();
  const { page, source } = nav.view.value;
  const widths = Object.fromEntries(
    ["inspector-width", "source-width"].map((key) => [`--${key}`, memory.get(key) && `${memory.get(key)}px`]),
  );
  return (
    <main class={`panes ${page} ${source ? "with-source" : ""}`} style={widths}>
      <MapPane />
      {page === "changes" && backend.live && <ChangesPane />}
      {page === "notes" && <NotesView />}
      {page === "routes" && <RoutesPane />}
      {source && (
        <>
          <Splitter pane="source" />
          <SourcePane source={source} />
        </>
      )}
      {page !== "notes" && (
        <>
          <Splitter pane="inspector" />
          <Inspector />
        </>
      )}
    </main>
  );
}

export function Shell(): JSX.Element {
  const { backend, hello, nav, moves } = useApp();
  const connection = backend.connection.value;

  useWindowEvent("keydown", (event) => {
    if (event.key !== "Escape" || isInField(event) || document.querySelector(":popover-open")) return;
    if (nav.view.peek().source) nav.go({ source: undefined });
    else if (nav.view.peek().page !== "notes") moves.clear();
  });

  if (connection === "refused" && !hello.value) {
    return (
      <main class="shell">
        <EmptyState icon={KeyRound} title="This link has expired or was already used">
          A link works once, for ten minutes. {NEW_LINK}
        </EmptyState>
      </main>
    );
  }
  return (
    <div class="shell">
      <ApprovalCards />
      <Header />
      {(connection === "lost" || connection === "refused") && (
        <div class="strip bad" role="alert">
          <span>
            <b>Disconnected.</b>{" "}
            {connection === "lost" ? "The explorer has stopped; trying again." : "The explorer was restarted."}{" "}
            Your questions and panels are stored. Keep this tab open if you type more: the next session takes the text
            from it. {NEW_LINK}
          </span>
        </div>
      )}
      <StrandedOffer />
      <Panes />
      {backend.live && <DefinitionCard />}
      <ToastList />
    </div>
  );
}
