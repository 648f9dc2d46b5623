import { Pencil, RefreshCw, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { count } from "../../lib/text/words.ts";
import { refreshRequest } from "../../lib/protocol/notes.ts";
import type { KeptVersion, Panel, PanelContent } from "../../lib/protocol/panel.ts";
import { useApp } from "../state/app.ts";
import { readDraft, startDraft } from "../state/panel_draft.ts";
import { Markdown } from "../text/markdown.tsx";
import { Button } from "../ui/button.tsx";
import { BlockView, Excerpt } from "./blocks.tsx";
import { FreshnessTag } from "./freshness.tsx";
import { PanelEditor, undoable } from "./panel_editor.tsx";
import { TourSteps } from "./tour.tsx";

const KEPT = {
  edited: "A person's edit was kept when Claude rewrote this panel",
  concurrent: "Another version was written at the same time, and is kept",
  moved: "The note from this code's earlier path was kept when Claude wrote this one",
};

function Content(
  { content, checks }: { content: PanelContent; checks: Pick<Panel, "citations" | "arrows"> },
): JSX.Element {
  return (
    <>
      <Markdown text={content.markdown} citations={checks.citations} />
      {content.blocks?.map((block, at) => <BlockView key={at} block={block} checks={checks} />)}
    </>
  );
}

function Kept({ panel, version, index }: { panel: Panel; version: KeptVersion; index: number }): JSX.Element {
  const app = useApp();
  const settle = (restore: boolean): Promise<boolean> =>
    undoable(
      app,
      restore ? "Version restored" : "Version discarded",
      app.backend.request("settleKept", { id: panel.id, revision: panel.revision, index, restore }),
    );
  return (
    <details class="notice warn">
      <summary>{KEPT[version.reason]}</summary>
      <h4>{version.title}</h4>
      <Content content={version} checks={panel} />
      <div class="actions">
        <Button once onClick={() => settle(true)}>Use this version</Button>
        <Button once onClick={() => settle(false)}>Discard it</Button>
      </div>
    </details>
  );
}

function Faults({ panel }: { panel: Panel }): JSX.Element {
  const app = useApp();
  const changed = Object.values(panel.citations).filter(({ diff }) => diff);
  return (
    <details class="notice bad">
      <summary>{count(panel.faults.length, "claim")} no longer {panel.faults.length === 1 ? "holds" : "hold"}</summary>
      <ul>{panel.faults.map((fault) => <li key={fault}>{fault}</li>)}</ul>
      {changed.map((state, at) => <Excerpt key={at} state={state} />)}
      {panel.confirmable && (
        <div class="actions">
          <Button
            onClick={() => undoable(app, "Panel confirmed", app.backend.request("confirmPanel", { id: panel.id }))}
          >
            The text is still true
          </Button>
        </div>
      )}
    </details>
  );
}

export function PanelView({ panel }: { panel: Panel }): JSX.Element {
  const app = useApp();
  const { id, title, summary, freshness, editedByPerson, kept, faults, steps, subject } = panel;
  const draft = readDraft(app.memory, id);
  if (draft) return <PanelEditor panel={panel} draft={draft} />;

  async function refresh(): Promise<void> {
    const asked = await app.ask(subject, refreshRequest(panel));
    if (asked && app.nav.view.peek().page === "notes") {
      app.toasts.show({
        text: "Claude was asked to refresh it",
        action: { label: "See the thread", run: () => app.moves.reveal(subject) },
      });
    }
  }

  return (
    <article class="panel" data-panel={id}>
      <header>
        <h3>{title}</h3>
        {summary && <p class="summary">{summary}</p>}
        <div class="panel-tools">
          <FreshnessTag freshness={freshness} />
          {editedByPerson && <span class="tag">Edited by a person</span>}
          <span class="spacer" />
          {app.backend.live && (
            <>
              {freshness !== "fresh" && <Button look="quiet" icon={RefreshCw} once onClick={refresh}>Refresh</Button>}
              <Button icon={Pencil} label="Edit panel" onClick={() => startDraft(app.memory, panel)} />
              <Button
                icon={Trash2}
                label="Delete panel"
                once
                onClick={() => undoable(app, `Panel deleted: ${title}`, app.backend.request("deletePanel", { id }))}
              />
            </>
          )}
        </div>
      </header>
      {faults.length > 0 && <Faults panel={panel} />}
      {kept.map((version, index) => <Kept key={index} panel={panel} version={version} index={index} />)}
      <Content content={panel} checks={panel} />
      {!!steps?.length && <TourSteps panel={panel} />}
    </article>
  );
}
