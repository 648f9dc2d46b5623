import { RefreshCw, Sparkles, Square } from "lucide-preact";
import type { JSX } from "preact";
import type { NotesRun } from "../../lib/protocol/notes.ts";
import { count } from "../../lib/text/words.ts";
import { QuestionHelp, StateTag } from "../conversation/question_status.tsx";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { PLAN } from "./plan_view.tsx";

function Progress({ done, total, label, question: id }: NonNullable<NotesRun["progress"]>): JSX.Element {
  const { act, threads } = useApp();
  const question = threads.all.value.flatMap(({ questions }) => questions).find((question) => question.id === id);
  return (
    <div class="write-notes" role="status">
      <p>
        <b>{done} of {count(total, "note")} written</b>
      </p>
      <progress aria-label="Notes written" value={done} max={total} />
      <p>{label} {question && <StateTag question={question} />}</p>
      {question && <QuestionHelp question={question} />}
      <Button icon={Square} onClick={() => act("stopNotes", {})}>Stop</Button>
    </div>
  );
}

/** Starts the jobs that write and refresh notes, and shows how far one has come. */
export function WriteNotes({ isPlanShown }: { isPlanShown: boolean }): JSX.Element | null {
  const { act, panels, nav } = useApp();
  const { progress, problem } = panels.run.value;
  const stale = panels.all.value.filter(({ freshness }) => freshness === "stale").length;
  if (progress) return <Progress {...progress} />;
  if (isPlanShown && stale === 0 && !problem) return null;
  return (
    <div class="write-notes">
      {problem && <p class="notice bad">{problem}</p>}
      {stale > 0 && (
        <Button look="primary" icon={RefreshCw} once onClick={() => act("refreshNotes", {})}>
          Refresh {count(stale, "stale note")}
        </Button>
      )}
      {!isPlanShown && <Button icon={Sparkles} onClick={() => nav.go({ note: PLAN })}>Write architecture notes</Button>}
    </div>
  );
}
