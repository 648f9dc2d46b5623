import type { JSX } from "preact";
import { isOpen, isStranded, type Question } from "../../lib/protocol/conversation.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Button } from "../ui/button.tsx";
import { LaunchCommand } from "../ui/command.tsx";
import { useElapsed } from "../ui/use_elapsed.ts";

const STATE_NAMES = {
  queued: "Queued",
  sent: "Sent",
  picked_up: "Picked up",
  answered: "Answered",
  withdrawn: "Withdrawn",
};

/** How long a question may stay in a state before the page offers help. */
const PATIENCE_MS = { queued: 15_000, sent: 15_000, picked_up: 180_000 };

export function StateTag({ question }: { question: Question }): JSX.Element {
  return <span class={`tag state ${question.state}`}>{STATE_NAMES[question.state]}</span>;
}

function useOverdue({ state, since }: Question): boolean {
  const patience = state === "answered" || state === "withdrawn" ? undefined : PATIENCE_MS[state];
  return useElapsed(patience && Math.min(patience, since + patience - Date.now()), [state, since]);
}

/** What `doctor` would say. */
function Obstacles(): JSX.Element {
  const obstacles = useAnswer("obstacles", {}).value ?? [];
  return (
    <>
      {obstacles.map(({ message, fix }) => (
        <li key={message}>
          <b>{message}</b> {fix}
        </li>
      ))}
    </>
  );
}

function Advice({ question }: { question: Question }): JSX.Element {
  const session = useApp().threads.session.value;
  if (!session.attached) {
    return (
      <>
        No Claude Code session is attached. The question is stored, and the next session's page will offer it. Start one
        with:<LaunchCommand />
      </>
    );
  }
  if (isStranded(question, session)) return <>This is from an earlier session, and was not answered there.</>;
  if (question.state === "picked_up") {
    return <>Claude has not answered yet. It may be waiting for an approval, or have answered in the terminal.</>;
  }
  const isKnownToArrive = session.transport === "channel" || session.transport === "mod";
  return (
    <>
      <b>No sign that Claude has picked this up.</b> Check the terminal:
      <ul>
        {!isKnownToArrive && <Obstacles />}
        <li>Claude may be busy, or waiting for an approval. Questions arrive when its turn ends.</li>
        <li>Tell it “answer the pending explorer questions”. That works without the channel.</li>
        {!isKnownToArrive && (
          <li>The channel needs its launch flag and a claude.ai login or Console key. Restart with:</li>
        )}
      </ul>
      {!isKnownToArrive && <LaunchCommand />}
    </>
  );
}

/** What to do about a question that is going nowhere. */
export function QuestionHelp({ question }: { question: Question }): JSX.Element | null {
  const { act, threads } = useApp();
  const overdue = useOverdue(question);
  const session = threads.session.value;
  if (!isOpen(question) || !(overdue || isStranded(question, session))) return null;
  const { id } = question;
  return (
    <div class="notice warn" role="status">
      <Advice question={question} />
      <div class="actions">
        {session.attached && <Button once onClick={() => act("resend", { id })}>Resend</Button>}
        <Button onClick={() => act("withdraw", { id })}>Withdraw</Button>
      </div>
    </div>
  );
}
