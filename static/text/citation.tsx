import { TriangleAlert } from "lucide-preact";
import type { ComponentChildren, ComponentProps, JSX } from "preact";
import { formatSubject } from "../../lib/protocol/subject.ts";
import type { CitationState } from "../../lib/protocol/panel.ts";
import { type App, useApp } from "../state/app.ts";
import { encodeView, type View } from "../state/view.ts";
import { lighting } from "../ui/row.tsx";

/** Makes a link lead to another view of this page. With a modifier key, the browser opens that in a new tab. */
function leadingTo({ nav }: App, change: Partial<View>, go: () => void): ComponentProps<"a"> {
  function onClick(event: MouseEvent): void {
    if (event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    go();
  }
  return { href: `#${encodeView({ ...nav.view.peek(), ...change })}`, onClick };
}

/** A link into the code, with a mark if it no longer holds. Until it has been checked it is only text. */
export function CitationLink(
  { state, children }: { state: CitationState | undefined; children?: ComponentChildren },
): JSX.Element {
  const app = useApp();
  if (!state) return <span class="citation">{children}</span>;
  const { status, path, start, end, problem } = state;
  const place = start && end ? formatSubject({ kind: "lines", path, start, end }) : path;
  const note = problem ?? (status === "moved" ? "moved here unchanged" : "checked against the code");
  return (
    <a
      class={`citation ${status}`}
      title={`${place}: ${note}`}
      {...leadingTo(app, { source: { path, start, end } }, () => app.moves.follow(state))}
      {...lighting(app, [path])}
    >
      {children ?? place}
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
  const app = useApp();
  const panel = app.panels.byId.value.get(id);
  if (!panel) return <span title="This note no longer exists">{children}</span>;
  const view = { page: "notes", note: id, source: undefined } as const;
  return <a title={`Note: ${panel.title}`} {...leadingTo(app, view, () => app.nav.go(view))}>{children}</a>;
}
