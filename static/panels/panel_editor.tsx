import type { JSX } from "preact";
import type { Panel } from "../../lib/protocol/panel.ts";
import { type App, useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";

/** An edit in progress is a draft like any other, and remembers which revision it started from. */
type Draft = Pick<Panel, "revision" | "title" | "markdown"> & Record<"summary" | "figures", string>;

export function draftKey({ id }: Panel): string {
  return `edit:${id}`;
}

export function startEditing({ memory }: App, panel: Panel): void {
  const { revision, title, summary = "", markdown, blocks, steps } = panel;
  const figures = blocks || steps ? JSON.stringify({ blocks, steps }, null, 2) : "";
  memory.set(draftKey(panel), JSON.stringify({ revision, title, summary, markdown, figures } satisfies Draft));
}

/** Waits for a change to a panel, and offers to undo it. */
export function undoable({ backend, toasts }: App, text: string, change: Promise<string>): Promise<boolean> {
  return toasts.attempt(change.then((token) => {
    toasts.show({ text, action: { label: "Undo", run: () => toasts.attempt(backend.request("undo", { token })) } });
  }));
}

export function PanelEditor({ panel }: { panel: Panel }): JSX.Element {
  const app = useApp();
  const key = draftKey(panel);
  const draft: Draft = JSON.parse(app.memory.get(key));
  const bind = (field: keyof Draft): { value: string; onInput(event: { currentTarget: { value: string } }): void } => ({
    value: draft[field],
    onInput: ({ currentTarget }) =>
      app.memory.set(key, JSON.stringify({ ...JSON.parse(app.memory.get(key)), [field]: currentTarget.value })),
  });

  async function save(): Promise<string> {
    const { revision, title, summary, markdown, figures }: Draft = JSON.parse(app.memory.get(key));
    const content = { ...JSON.parse(figures.trim() || "{}"), title, markdown, summary: summary || undefined };
    const token = await app.backend.request("editPanel", { id: panel.id, revision, content });
    app.memory.set(key, "");
    return token;
  }

  return (
    <div class="panel-editor">
      {draft.revision !== panel.revision && (
        <p class="notice warn">
          This panel was rewritten while you were editing. Saving keeps that version beside yours.
        </p>
      )}
      <label>
        Title <input {...bind("title")} />
      </label>
      <label>
        Summary, shown on the map <input {...bind("summary")} />
      </label>
      <label>
        Markdown <textarea rows={16} {...bind("markdown")} />
      </label>
      {(panel.blocks || panel.steps) && (
        <label>
          Blocks and steps, as JSON <textarea rows={8} {...bind("figures")} />
        </label>
      )}
      <div class="actions">
        <Button look="primary" onClick={() => undoable(app, "Panel saved", save())}>Save</Button>
        <Button onClick={() => app.memory.set(key, "")}>Cancel</Button>
      </div>
    </div>
  );
}
