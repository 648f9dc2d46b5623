import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { formatSubject } from "../protocol/subject.ts";
import { isOpen, THREAD_VERSION } from "../protocol/conversation.ts";
import type { Answer, Question, Thread, Transport } from "../protocol/conversation.ts";
import { Listeners } from "../async/feed.ts";
import type { Subject } from "../protocol/subject_schema.ts";
import type { Repo } from "../repo/mod.ts";
import { liveSessions } from "./sessions.ts";
import { ThreadStore } from "./thread_store.ts";

/** A question with the thread that holds it. */
export interface Turn {
  thread: Thread;
  question: Question;
}

export type NewQuestion = Pick<Question, "text" | "origin" | "frames" | "change" | "tour" | "flow"> & {
  subject: Subject;
  thread?: string;
};

/** `ours`: this session picked it up earlier. `taken`: another live one did. */
export type Claim = "claimed" | "ours" | "taken" | "answered" | "withdrawn";

function randomId(): string {
  return randomBytes(5).toString("hex");
}

function turnIn(thread: Thread | undefined, id: string): Turn {
  const question = thread?.questions.find((question) => question.id === id);
  if (!thread || !question) throw new Error(`There is no question "${id}"; pending_questions lists the open ones`);
  return { thread, question };
}

/** A tool call that is repeated must not show twice. */
function isSameAnswer(a: Answer, b: Answer): boolean {
  return a.kind === "markdown" && b.kind === "markdown" ? a.markdown === b.markdown : isDeepStrictEqual(a, b);
}

/** A question's id is its thread's id and its place there. */
function threadIdOf(question: string): string {
  return question.split("-")[0];
}

/** The stored threads, and every change of state that a question can go through. */
export class Conversation {
  readonly session = randomId();
  readonly store: ThreadStore;
  /** Told of each thread that this process changes. */
  readonly changes = new Listeners<Thread>();

  constructor(readonly repo: Repo) {
    this.store = new ThreadStore(repo);
  }

  find(id: string): Turn {
    return turnIn(this.store.read(threadIdOf(id)), id);
  }

  /** The unanswered questions that no other live session is working on, oldest first. */
  pending(): Turn[] {
    const peers = this.peers();
    return this.store.readAll().threads
      .flatMap((thread) => thread.questions.map((question) => ({ thread, question })))
      .filter(({ question }) =>
        isOpen(question) && !(question.state === "picked_up" && peers.includes(question.session))
      ).sort((a, b) => a.question.askedAt - b.question.askedAt);
  }

  peers(): string[] {
    return liveSessions(this.repo).filter(({ id, attached }) => attached && id !== this.session).map(({ id }) => id);
  }

  /** Stores a question as queued, in a new thread or as a follow-up. */
  async add({ subject, thread: followed, ...asked }: NewQuestion): Promise<Turn> {
    const id = followed ?? randomId();
    const thread = await this.#update(id, (old) => {
      if (followed && !old) {
        throw new Error(`Cannot follow up on ${formatSubject(subject)}: its thread no longer exists`);
      }
      const earlier = old?.questions ?? [];
      const question = { id: `${id}-${earlier.length + 1}`, ...asked, askedAt: Date.now(), answers: [] };
      const questions = [...earlier, { ...question, ...this.#entering("queued") }];
      return { version: THREAD_VERSION, id, subject, ...old, resolved: false, questions };
    });
    return { thread, question: thread.questions[thread.questions.length - 1] };
  }

  /** Takes an open question over for this session, to be sent again. */
  requeue(id: string): Promise<Turn> {
    return this.#change(id, (question) => {
      if (!isOpen(question)) throw new Error(`Cannot resend the question: it is already ${question.state}`);
      return this.#entering("queued");
    });
  }

  /** Whether this session is to deliver a question, and Claude has not picked it up. */
  #isUnderWay({ state, session }: Question): boolean {
    return session === this.session && (state === "queued" || state === "sent");
  }

  markSent(id: string, transport?: Transport): Promise<Turn> {
    return this.#change(id, (question) => this.#isUnderWay(question) ? this.#entering("sent", transport) : undefined);
  }

  withdraw(id: string): Promise<Turn> {
    return this.#change(id, (question) => isOpen(question) ? this.#entering("withdrawn") : undefined);
  }

  /** Of all the claims on a question, by any process, one succeeds. */
  async claim(id: string): Promise<Claim> {
    let claim: Claim = "claimed";
    await this.#change(id, (question) => {
      const { state, session } = question;
      if (state === "answered" || state === "withdrawn") claim = state;
      else if (state === "picked_up" && session === this.session) claim = "ours";
      else if (state === "picked_up" && this.peers().includes(session)) claim = "taken";
      const transport = this.#isUnderWay(question) ? question.transport : undefined;
      return claim === "claimed" ? this.#entering("picked_up", transport ?? "pull") : undefined;
    });
    return claim;
  }

  /** A diagram alone does not finish a question: Claude's explanation is still to come. */
  answer(id: string, answer: Answer): Promise<Turn> {
    return this.#change(id, (question) => {
      if (question.state === "withdrawn") throw new Error("Cannot answer the question: the user has withdrawn it");
      const answers = [...question.answers.filter((old) => !isSameAnswer(old, answer)), answer];
      if (answer.kind !== "callers") return { answers, ...this.#entering("answered") };
      return { answers, ...isOpen(question) && this.#entering("picked_up", question.transport) };
    });
  }

  async set(id: string, fields: Partial<Pick<Thread, "resolved" | "memory">>): Promise<void> {
    await this.#update(id, (thread) => {
      if (!thread) throw new Error(`There is no thread "${id}"`);
      return { ...thread, ...fields };
    });
  }

  #entering(
    state: Question["state"],
    transport?: Transport,
  ): Pick<Question, "state" | "since" | "session" | "transport"> {
    return { state, since: Date.now(), session: this.session, transport };
  }

  async #change(id: string, change: (question: Question) => Partial<Question> | undefined): Promise<Turn> {
    const changed = await this.#update(threadIdOf(id), (old) => {
      const { thread, question } = turnIn(old, id);
      const fields = change(question);
      return fields
        ? { ...thread, questions: thread.questions.map((each) => each === question ? { ...each, ...fields } : each) }
        : thread;
    });
    return turnIn(changed, id);
  }

  async #update(id: string, change: (thread: Thread | undefined) => Thread): Promise<Thread> {
    const thread = await this.store.update(id, change);
    this.changes.tell(thread);
    return thread;
  }
}
