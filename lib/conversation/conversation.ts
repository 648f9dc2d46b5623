import { randomBytes } from "node:crypto";
import { isOpen } from "../protocol/question_state.ts";
import { formatSubject } from "../protocol/subject.ts";
import { type Answer, type Question, type Thread, THREAD_VERSION } from "../protocol/conversation.ts";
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

export type NewQuestion = Pick<Question, "text" | "origin" | "frames"> & { subject: Subject; thread?: string };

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

  constructor(private readonly repo: Repo) {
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
      );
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
      const question = {
        id: `${id}-${earlier.length + 1}`,
        ...asked,
        askedAt: Date.now(),
        answers: [],
        ...this.#entering("queued"),
      };
      return {
        version: THREAD_VERSION,
        id,
        subject: old?.subject ?? subject,
        resolved: false,
        questions: [...earlier, question],
      };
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

  markSent(id: string): Promise<Turn> {
    return this.#change(id, ({ state }) => state === "queued" ? this.#entering("sent") : undefined);
  }

  withdraw(id: string): Promise<Turn> {
    return this.#change(id, (question) => isOpen(question) ? this.#entering("withdrawn") : undefined);
  }

  /** Of all the claims on a question, by any process, one succeeds. */
  async claim(id: string): Promise<Claim> {
    let claim: Claim = "claimed";
    await this.#change(id, ({ state, session }) => {
      if (state === "answered" || state === "withdrawn") claim = state;
      else if (state === "picked_up" && session === this.session) claim = "ours";
      else if (state === "picked_up" && this.peers().includes(session)) claim = "taken";
      return claim === "claimed" ? this.#entering("picked_up") : undefined;
    });
    return claim;
  }

  /** A diagram alone does not finish a question: Claude's explanation is still to come. */
  answer(id: string, answer: Answer): Promise<Turn> {
    return this.#change(id, (question) => ({
      answers: [...question.answers.filter((old) => JSON.stringify(old) !== JSON.stringify(answer)), answer],
      ...answer.kind !== "callers" ? this.#entering("answered") : isOpen(question) && this.#entering("picked_up"),
    }));
  }

  async setResolved(id: string, resolved: boolean): Promise<void> {
    await this.#update(id, (thread) => {
      if (!thread) throw new Error(`There is no thread "${id}"`);
      return { ...thread, resolved };
    });
  }

  #entering(state: Question["state"]): Pick<Question, "state" | "since" | "session"> {
    return { state, since: Date.now(), session: this.session };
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
