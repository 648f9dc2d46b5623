import { useSignal } from "@preact/signals";
import { ArrowUp, Plus, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { Panel, Step } from "../../lib/protocol/panel.ts";
import { formatSubject } from "../../lib/protocol/subject.ts";
import { type App, useApp } from "../state/app.ts";
import { checkDraft, type PanelDraft, readDraft, writeDraft } from "../state/panel_draft.ts";
import { Button } from "../ui/button.tsx";

const MOST_STEPS = 50;

/** Waits for a change to a panel, and offers to undo it. */
export function undoable({ act, toasts }: App, text: string, change: Promise<string>): Promise<boolean> {
  return toasts.attempt(change.then((token) => {
    toasts.show({ text, action: { label: "Undo", run: () => act("undo", { token }) } });
  }));
}

interface FieldProps {
  label: string;
  /** Without it, the field has one line. */
  rows?: number;
  value: string;
  fault: string | undefined;
  onChange(value: string): void;
}

function Field({ label, rows, value, fault, onChange }: FieldProps): JSX.Element {
  const id = useId();
  const props = {
    id,
    value,
    "aria-invalid": fault !== undefined,
    "aria-describedby": fault && `${id}-fault`,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? <textarea rows={rows} {...props} /> : <input {...props} />}
      {fault && <p id={`${id}-fault`} class="fault" role="alert">{fault}</p>}
    </div>
  );
}

interface StepsProps {
  steps: Step[];
  faults: Map<string, string>;
  onChange(steps: Step[]): void;
}

function StepFields({ steps, faults, onChange }: StepsProps): JSX.Element {
  const bind = (at: number, name: keyof Step): Omit<FieldProps, "label"> => ({
    value: steps[at][name],
    fault: faults.get(`steps.${at}.${name}`),
    onChange: (value) => onChange(steps.with(at, { ...steps[at], [name]: value })),
  });
  return (
    <>
      {steps.map((step, at) => (
        <fieldset key={at}>
          <legend>Step {at + 1}</legend>
          <Field label="Heading" {...bind(at, "title")} />
          <Field label="Place: FILE#L10-L24, a file or a folder" {...bind(at, "at")} />
          <Field label="Text" rows={4} {...bind(at, "markdown")} />
          <div class="actions">
            <Button
              icon={ArrowUp}
              label="Move up"
              disabled={at === 0}
              onClick={() => onChange(steps.toSpliced(at - 1, 2, step, steps[at - 1]))}
            />
            <Button icon={Trash2} label="Remove the step" once onClick={() => onChange(steps.toSpliced(at, 1))} />
          </div>
        </fieldset>
      ))}
      {steps.length < MOST_STEPS && (
        <div class="actions">
          <Button icon={Plus} onClick={() => onChange([...steps, { title: "", at: "", markdown: "" }])}>
            Add a step
          </Button>
        </div>
      )}
    </>
  );
}

export function PanelEditor({ panel, draft }: { panel: Panel; draft: PanelDraft }): JSX.Element {
  const app = useApp();
  const element = useRef<HTMLDivElement>(null);
  const refusals = useSignal(0);
  const faults = refusals.value > 0 ? checkDraft(draft).faults : new Map<string, string>();
  useLayoutEffect(() => element.current?.querySelector<HTMLElement>("[aria-invalid=true]")?.focus(), [refusals.value]);

  // Input can arrive faster than renders, so each change starts from the stored draft.
  const latest = (): PanelDraft => readDraft(app.memory, panel.id) ?? draft;
  const change = (fields: Partial<PanelDraft>): void => writeDraft(app.memory, panel.id, { ...latest(), ...fields });
  const bind = (name: "title" | "summary" | "markdown" | "figures"): Omit<FieldProps, "label"> => ({
    value: draft[name],
    fault: faults.get(name),
    onChange: (value) => change({ [name]: value }),
  });

  async function save(): Promise<void> {
    const { content } = checkDraft(latest());
    if (!content) {
      refusals.value++;
      return;
    }
    const edit = { id: panel.id, revision: draft.revision, subject: formatSubject(panel.subject), content };
    if (await undoable(app, `Panel saved: ${content.title}`, app.backend.request("editPanel", edit))) {
      writeDraft(app.memory, panel.id, undefined);
    }
  }

  const notice = !app.panels.stored.value.has(panel.id)
    ? "This panel was deleted while you were editing. Saving brings it back with your text."
    : draft.revision !== panel.revision &&
      "This panel was rewritten while you were editing. Saving keeps that version beside yours.";
  return (
    <div ref={element} class="panel-editor">
      {notice && <p class="notice warn" role="status">{notice}</p>}
      <Field label="Title" {...bind("title")} />
      <Field label="Summary, shown on the map" {...bind("summary")} />
      <Field label="Markdown" rows={draft.steps ? 5 : 16} {...bind("markdown")} />
      {draft.steps && <StepFields steps={draft.steps} faults={faults} onChange={(steps) => change({ steps })} />}
      {(panel.blocks || draft.figures) && <Field label="Blocks, as JSON" rows={8} {...bind("figures")} />}
      <div class="actions">
        <Button look="primary" once onClick={save}>Save</Button>
        <Button onClick={() => writeDraft(app.memory, panel.id, undefined)}>Cancel</Button>
      </div>
    </div>
  );
}
