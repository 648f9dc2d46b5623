import { useSignal } from "@preact/signals";
import { Sparkles, Square } from "lucide-preact";
import type { JSX } from "preact";
import { isOpen } from "../../lib/protocol/conversation.ts";
import { pathSubject, subjectLabel } from "../../lib/protocol/subject.ts";
import { count } from "../../lib/text/words.ts";
import { QuestionHelp, StateTag } from "../conversation/question_status.tsx";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Button } from "../ui/button.tsx";
import { PathName } from "../ui/path_row.tsx";

/** Has Claude write the notes: says first how many that is, then shows how far it has come. */
export function WriteNotes(): JSX.Element | null {
  const { backend, panels, threads, toasts } = useApp();
  const confirming = useSignal(false);
  const plan = useAnswer("notesPlan", {}, () => panels.byId.value).value;
  const { running, current, problem } = panels.run.value;
  if (!plan) return null;
  const due = plan.filter(({ done }) => !done);
  const fresh = plan.length - due.length;
  const question = current && threads.on(pathSubject(current)).flatMap(({ questions }) => questions).findLast(isOpen);

  async function start(): Promise<void> {
    if (await toasts.attempt(backend.request("writeNotes", {}))) confirming.value = false;
  }

  if (running) {
    return (
      <div class="write-notes" role="status">
        <p>
          <b>{fresh} of {count(plan.length, "note")} written</b>
        </p>
        <progress aria-label="Notes written" value={fresh} max={plan.length} />
        {current && <p>{subjectLabel(pathSubject(current))} {question && <StateTag question={question} />}</p>}
        {question && <QuestionHelp question={question} />}
        <Button icon={Square} onClick={() => toasts.attempt(backend.request("stopNotes", {}))}>Stop</Button>
      </div>
    );
  }
  if (due.length === 0) return <p class="write-notes muted">The overview and every main part have a fresh note.</p>;
  return (
    <div class="write-notes">
      {problem && <p class="notice bad">{problem}</p>}
      {!confirming.value && (
        <Button look="primary" icon={Sparkles} onClick={() => confirming.value = true}>Write architecture notes</Button>
      )}
      <p class="muted">
        {count(due.length, "note")} to write, one turn of Claude's each{fresh > 0 && `; ${fresh} fresh and skipped`}.
      </p>
      {confirming.value && (
        <>
          <ol>
            {due.map(({ subject }) => (
              <li key={subject}>{subject === "." ? "Overview" : <PathName path={subject} />}</li>
            ))}
          </ol>
          <div class="actions">
            <Button look="primary" onClick={start}>Write {count(due.length, "note")}</Button>
            <Button onClick={() => confirming.value = false}>Cancel</Button>
          </div>
        </>
      )}
    </div>
  );
}
