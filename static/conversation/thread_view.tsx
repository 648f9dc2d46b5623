import { Check, FileText, RotateCcw, Sparkles } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { isRepo } from "../../lib/protocol/subject.ts";
import { type Answer, isOpen, type Question, type Thread } from "../../lib/protocol/conversation.ts";
import { useApp } from "../state/app.ts";
import { useAnswer } from "../state/use_answer.ts";
import { CallDiagram } from "../symbols/call_diagram.tsx";
import { Markdown } from "../text/markdown.tsx";
import { Button } from "../ui/button.tsx";
import { useWindowEvent } from "../ui/events.ts";
import { List } from "../ui/list.tsx";
import { PathRow } from "../ui/path_row.tsx";
import { QuestionHelp, StateTag } from "./question_status.tsx";

/** A long thread shows its end, and the rest on request. */
const RECENT_TURNS = 20;
/** A question this new is scrolled into view. An older thread that is merely shown is not. */
const JUST_ASKED_MS = 2000;
const TIME_FORMAT = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;

function Reply({ id, place, markdown }: { id: string; place: number; markdown: string }): JSX.Element {
  const { value } = useAnswer("checkReply", markdown.includes("]") ? { id, place } : undefined);
  return <Markdown text={markdown} citations={value} />;
}

function panelElement(id: string): Element | null {
  return document.querySelector(`[data-panel="${CSS.escape(id)}"]`);
}

function PanelPointer({ id, title }: { id: string; title: string }): JSX.Element {
  const { panels, nav, moves } = useApp();
  const panel = panels.byId.value.get(id);
  function show(): void {
    const element = panelElement(id);
    if (element) element.scrollIntoView({ behavior: "smooth" });
    // Beside a diff, the inspector has no panels on the whole repo.
    else if (panel && isRepo(panel.subject) && nav.view.peek().page === "changes") {
      if (panel.steps?.length) moves.goToStep(panel, 0);
      else nav.go({ page: "notes", note: id, source: undefined });
    } else if (panel) moves.reveal(panel.subject);
  }
  return panel
    ? <Button icon={FileText} onClick={show}>See the panel</Button>
    : <p class="muted">Wrote “{title}”, since deleted.</p>;
}

function AnswerView({ question: { id, answers }, answer }: { question: Question; answer: Answer }): JSX.Element {
  if (answer.kind === "callers") return <CallDiagram symbol={answer.symbol} />;
  if (answer.kind === "panel") return <PanelPointer id={answer.panel} title={answer.title} />;
  return (
    <>
      {answer.fromTerminal && <p class="muted">Answered in the terminal:</p>}
      <Reply key={answer.markdown} id={id} place={answers.indexOf(answer)} markdown={answer.markdown} />
    </>
  );
}

function OutsideText({ question: { text, frames = [] } }: { question: Question }): JSX.Element {
  const { nav } = useApp();
  return (
    <>
      <pre class="outside-text" tabIndex={0}>{text}</pre>
      <List items={frames} first={5}>
        {({ path, line }) => (
          <PathRow path={path} onClick={() => nav.go({ source: { path, start: line } })}>line {line}</PathRow>
        )}
      </List>
    </>
  );
}

/** A diagram arrives before its explanation, but is too long to stand in front of it. */
function inReadingOrder(answers: Answer[]): Answer[] {
  return answers.toSorted((a, b) => Number(a.kind === "callers") - Number(b.kind === "callers"));
}

function Turn({ question }: { question: Question }): JSX.Element {
  const { origin, text, askedAt, answers } = question;
  return (
    <div class="turn">
      <div class={`question ${origin}`}>
        <p class="byline">
          <b>{origin === "user" ? "You" : "Outside event, untrusted"}</b>
          <time>{new Date(askedAt).toLocaleString([], TIME_FORMAT)}</time>
          <span role="status">
            <StateTag question={question} />
          </span>
        </p>
        {question.change?.about.map((about, at, all) => (
          <p key={at} class="about">{all.length > 1 && `${at + 1}. `}{about}</p>
        ))}
        {origin === "user" ? <p class="said">{text}</p> : <OutsideText question={question} />}
      </div>
      <QuestionHelp question={question} />
      {answers.length > 0 && (
        <div class="answers">
          <p class="byline">
            <Sparkles size={13} />
            <b>Claude</b>
          </p>
          {inReadingOrder(answers).map((answer) => (
            <AnswerView key={answers.indexOf(answer)} question={question} answer={answer} />
          ))}
        </div>
      )}
    </div>
  );
}

export function ThreadView({ thread }: { thread: Thread }): JSX.Element {
  const { threads, act } = useApp();
  const { id, resolved, questions } = thread;
  const element = useRef<HTMLElement>(null);
  const unread = threads.unread.value.includes(id);
  const { answers, askedAt } = questions[questions.length - 1];

  useWindowEvent("focus", () => threads.markRead(id));
  useEffect(() => {
    if (document.hasFocus()) threads.markRead(id);
  }, [unread]);

  useEffect(() => {
    if (!unread && Date.now() - askedAt > JUST_ASKED_MS) return;
    // A panel stands above its thread, and is the thing to read when it is the answer.
    const last = answers.at(-1);
    const target = last?.kind === "panel"
      ? panelElement(last.panel)
      : [...element.current?.querySelectorAll(".turn") ?? []].at(-1);
    target?.scrollIntoView({ block: "nearest" });
  }, [questions.length, answers.length]);

  const earlier = questions.slice(0, -RECENT_TURNS);
  return (
    <section ref={element} class="thread" aria-label="Thread">
      <List class="turns" items={earlier} first={0}>{(question) => <Turn question={question} />}</List>
      {questions.slice(-RECENT_TURNS).map((question) => <Turn key={question.id} question={question} />)}
      {!questions.some(isOpen) && (
        <Button
          look="quiet"
          once
          icon={resolved ? RotateCcw : Check}
          onClick={() => act("resolve", { id, resolved: !resolved })}
        >
          {resolved ? "Reopen" : "Resolve"}
        </Button>
      )}
    </section>
  );
}
