import { useSignal } from "@preact/signals";
import { ArrowUp } from "lucide-preact";
import type { JSX } from "preact";
import { COMMENT_DRAFT } from "../../lib/protocol/drafts.ts";
import { isRepo } from "../../lib/protocol/subject.ts";
import { useApp } from "../state/app.ts";
import { draftKey } from "../state/navigation.ts";
import { Button } from "../ui/button.tsx";
import { isSendKey } from "../ui/events.ts";

/** The comment box. Each subject, and each outside event, keeps a draft of its own. */
export function Composer(): JSX.Element {
  const app = useApp();
  const sending = useSignal(false);
  const subject = app.nav.subject.value;
  const { thread } = app.nav.view.value;
  const key = thread ? `${COMMENT_DRAFT}${thread}` : draftKey(subject);
  const followsUp = thread !== undefined || app.threads.on(subject).some(({ resolved }) => !resolved);
  const whole = app.nav.view.value.page === "changes" ? "this change" : "this repo";

  async function send(): Promise<void> {
    const text = app.memory.get(key);
    if (sending.value || text.trim() === "") return;
    sending.value = true;
    // The draft is cleared only once the question is stored. What was typed meanwhile is kept.
    if (await app.ask(subject, text, thread)) app.memory.set(key, app.memory.get(key).replace(text, ""));
    sending.value = false;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!isSendKey(event)) return;
    event.preventDefault();
    send();
  }

  return (
    <div class="composer">
      <textarea
        aria-label="Comment"
        rows={1}
        placeholder={followsUp ? "Follow up…" : `Ask Claude about ${isRepo(subject) ? whole : "this"}…`}
        value={app.memory.get(key)}
        onInput={({ currentTarget }) => app.memory.set(key, currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Button look="primary" icon={ArrowUp} disabled={app.memory.get(key).trim() === ""} onClick={send}>Send</Button>
    </div>
  );
}
