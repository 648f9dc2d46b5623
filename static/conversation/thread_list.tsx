import { MessageSquare, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { subjectLabel, subjectParts } from "../../lib/protocol/subject.ts";
import { clip, count } from "../../lib/text/words.ts";
import type { Thread } from "../../lib/protocol/conversation.ts";
import { useApp } from "../state/app.ts";
import { isOutside } from "../state/thread_store.ts";
import { Button } from "../ui/button.tsx";
import { List } from "../ui/list.tsx";
import { Row } from "../ui/row.tsx";
import { StateTag } from "./question_status.tsx";

/** Threads by their last question, newest first. */
export function ThreadList({ threads }: { threads: Thread[] }): JSX.Element {
  const app = useApp();
  return (
    <List items={threads.toReversed()} first={5} keyOf={({ id }) => id}>
      {(thread) => {
        const question = thread.questions[thread.questions.length - 1];
        return (
          <Row
            icon={isOutside(thread) ? Zap : MessageSquare}
            class={app.threads.unread.value.includes(thread.id) ? "unread" : ""}
            lights={subjectParts(thread.subject)}
            onClick={() => app.moves.showThread(thread)}
          >
            <span class="name">{isOutside(thread) ? "Outside event" : subjectLabel(thread.subject)}</span>
            <span class="excerpt-text">{clip(question.text, 120)}</span>
            <StateTag question={question} />
          </Row>
        );
      }}
    </List>
  );
}

/** Questions from before this session go to Claude only when the user says so. */
export function StrandedOffer(): JSX.Element | null {
  const { threads, backend, toasts } = useApp();
  const stranded = threads.stranded.value;
  if (stranded.length === 0 || !threads.session.value.attached) return null;
  const all = (method: "resend" | "withdraw"): Promise<boolean> =>
    toasts.attempt(Promise.all(stranded.map(({ id }) => backend.request(method, { id }))));
  return (
    <div class="strip" role="status">
      <span>
        <b>
          {count(stranded.length, "question")} from an earlier session {stranded.length === 1 ? "is" : "are"}{" "}
          unanswered:
        </b>{" "}
        {stranded.slice(0, 3).map(({ text }) => `“${clip(text, 60)}”`).join(", ")}
      </span>
      <Button look="primary" onClick={() => all("resend")}>Ask Claude now</Button>
      <Button onClick={() => all("withdraw")}>Withdraw all</Button>
    </div>
  );
}
