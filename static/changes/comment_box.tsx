import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Topic } from "../../lib/protocol/changes.ts";
import { COMMENT_DRAFT } from "../../lib/protocol/drafts.ts";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { isSendKey } from "../ui/events.ts";

interface Props {
  topic: Topic;
  label: string;
  /** What its unsent text is remembered under. */
  name: string;
  onClose(): void;
}

/** Takes a comment on some lines or on a finding, to send at once or with others. */
export function CommentBox({ topic, label, name, onClose }: Props): JSX.Element {
  const { review, memory } = useApp();
  const field = useRef<HTMLTextAreaElement>(null);
  const sending = useSignal(false);
  const draftKey = COMMENT_DRAFT + name;
  const text = memory.get(draftKey);
  const isEmpty = text.trim() === "";
  // Before the next paint, so that no key that is typed at once is lost.
  useLayoutEffect(() => field.current?.focus({ preventScroll: true }), []);

  function finish(): void {
    memory.set(draftKey, "");
    onClose();
  }

  function add(): void {
    review.addDraft(topic, text);
    finish();
  }

  async function ask(): Promise<void> {
    sending.value = true;
    if (await review.ask(text, [{ ...topic, quote: undefined }])) finish();
    sending.value = false;
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === "Escape") onClose();
    if (!isSendKey(event)) return;
    event.preventDefault();
    if (!isEmpty) add();
  }

  return (
    <div class="comment-box">
      <textarea
        ref={field}
        aria-label={label}
        placeholder={`${label}…`}
        rows={2}
        value={text}
        onInput={({ currentTarget }) => memory.set(draftKey, currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <div class="actions">
        <Button look="primary" disabled={isEmpty} onClick={add}>Add to review</Button>
        <Button disabled={isEmpty || sending.value} onClick={ask}>Ask now</Button>
        <Button look="quiet" onClick={finish}>Cancel</Button>
      </div>
    </div>
  );
}
