import { TriangleAlert } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { formatSubject } from "../../lib/protocol/subject.ts";
import type { CitationState } from "../../lib/protocol/panel.ts";
import { useApp } from "../state/app.ts";
import { encodeView } from "../state/view.ts";
import { lighting } from "../ui/path_row.tsx";

export function placeText({ path, start, end }: CitationState): string {
  return start && end ? formatSubject({ kind: "lines", path, start, end }) : path;
}

/** A link into the code, with a mark if it no longer holds. Until it has been checked it is only text. */
export function CitationLink(
  { state, children }: { state: CitationState | undefined; children: ComponentChildren },
): JSX.Element {
  const app = useApp();
  if (!state) return <span class="citation">{children}</span>;
  const { status, path, start, end, problem } = state;
  const note = problem ?? (status === "moved" ? "moved here unchanged" : "checked against the code");
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey || !state) return;
    event.preventDefault();
    app.moves.follow(state);
  }
  return (
    <a
      class={`citation ${status}`}
      href={`#${encodeView({ ...app.nav.view.peek(), source: { path, start, end } })}`}
      title={`${placeText(state)}: ${note}`}
      onClick={follow}
      {...lighting(app, [path])}
    >
      {children}
      {problem && (
        <span class="mark">
          <TriangleAlert size={11} />
          {status === "changed" ? "changed" : "does not hold"}
        </span>
      )}
    </a>
  );
}

/** A link to another note. If that one has been deleted, it is only text. */
export function NoteLink({ id, children }: { id: string; children: ComponentChildren }): JSX.Element {
  const { panels, nav } = useApp();
  const panel = panels.byId.value.get(id);
  if (!panel) return <span title="This note no longer exists">{children}</span>;
  const view = { page: "notes", note: id, source: undefined } as const;
  function follow(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    nav.go(view);
  }
  return (
    <a href={`#${encodeView({ ...nav.view.peek(), ...view })}`} title={`Note: ${panel.title}`} onClick={follow}>
      {children}
    </a>
  );
}
