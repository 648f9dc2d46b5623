import { Check, X } from "lucide-preact";
import type { JSX } from "preact";
import { topicLabel } from "../../lib/protocol/changes_text.ts";
import { isRepo, subjectLabel } from "../../lib/protocol/subject.ts";
import { count } from "../../lib/text/words.ts";
import { ThreadView } from "../conversation/thread_view.tsx";
import { Body } from "../inspector/frame.tsx";
import { useApp } from "../state/app.ts";
import { Button } from "../ui/button.tsx";
import { List } from "../ui/list.tsx";
import { PathName } from "../ui/path_row.tsx";
import { Row } from "../ui/row.tsx";
import { Section } from "../ui/section.tsx";
import { Counts } from "./file_diff.tsx";

/** The comments that wait to go to Claude together. */
function Drafts(): JSX.Element {
  const { review } = useApp();
  const drafts = review.drafts.value;
  return (
    <Section title="Your review" count={drafts.length}>
      <List class="drafts" items={drafts} first={20}>
        {(draft) => {
          const [{ file, start: line, old }] = draft.topic.ranges;
          return (
            <>
              <Row class="wrapping" onClick={() => review.show({ file, line, ...old && { old } })}>
                <span class="muted">{topicLabel(draft.topic)}{review.isOutdated(draft) && ", since changed"}</span>
                <span>{draft.text}</span>
              </Row>
              <Button icon={X} label="Discard this remark" onClick={() => review.removeDraft(draft)} />
            </>
          );
        }}
      </List>
      <Button look="primary" onClick={() => review.submit()}>Submit {count(drafts.length, "comment")} to Claude</Button>
    </Section>
  );
}

/** The open threads on the repo, and those that were asked from this view. */
function Threads(): JSX.Element {
  const { threads, moves } = useApp();
  const open = threads.all.value.filter(({ resolved, subject, questions }) =>
    !resolved && questions[0].origin === "user" && (isRepo(subject) || questions.some(({ change }) => change))
  );
  return (
    <>
      {open.map((thread) => (
        <div key={thread.id}>
          <ThreadView thread={thread} />
          {!isRepo(thread.subject) && (
            <Button look="quiet" onClick={() => moves.select(thread.subject)}>
              Follow up on {subjectLabel(thread.subject)}
            </Button>
          )}
        </div>
      ))}
    </>
  );
}

/** What stands beside the diff: the conversation about it, and its files. */
export function ChangesView(): JSX.Element {
  const { review, nav } = useApp();
  const { files = [] } = review.list.value.value ?? {};
  const viewed = files.filter((file) => review.isViewed(file)).length;

  function show(file: string): void {
    nav.go({ pointer: undefined });
    review.show({ file });
  }

  return (
    <Body name="/changes">
      <Drafts />
      <Threads />
      {files.length === 0 && <p class="section muted">Changed files are listed here.</p>}
      <Section title={viewed > 0 ? `Changed files, ${viewed} viewed` : "Changed files"} count={files.length}>
        <List items={files} first={100} keyOf={({ file }) => file}>
          {(listed) => (
            <Row
              class={review.isViewed(listed) ? "muted" : ""}
              aside={<Counts file={listed} />}
              onClick={() => show(listed.file)}
            >
              {review.isViewed(listed) && <Check size={14} aria-label="Viewed" />}
              <PathName path={listed.file} />
            </Row>
          )}
        </List>
      </Section>
    </Body>
  );
}
