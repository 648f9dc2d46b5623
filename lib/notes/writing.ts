import type { Conversation, Dispatcher } from "../conversation/mod.ts";
import type { LiveGraph } from "../graph/mod.ts";
import { noteRequest, type NotesPush, type NotesRun, type PlannedNote } from "../protocol/notes.ts";
import { isOpen } from "../protocol/question_state.ts";
import { pathSubject } from "../protocol/subject.ts";
import { messageOf } from "../text/words.ts";
import type { Panels } from "../panels/mod.ts";
import type { Question } from "../protocol/conversation.ts";
import { type Feed, Listeners } from "../async/feed.ts";
import { planNotes } from "./plan.ts";

/**
 * Has Claude write the architecture notes, as one ordinary question after another. It stores nothing: resuming is
 * starting again, which skips the notes that are fresh.
 */
export class NotesWriting implements Feed<NotesPush> {
  readonly #listeners = new Listeners<NotesPush>();
  #run: NotesRun = { running: false };
  #stop?: AbortController;

  constructor(
    private readonly graph: LiveGraph,
    private readonly panels: Panels,
    private readonly conversation: Conversation,
    private readonly dispatcher: Dispatcher,
  ) {}

  async plan(): Promise<PlannedNote[]> {
    return planNotes((await this.graph.current()).index, await this.panels.current());
  }

  start(): void {
    if (!this.dispatcher.state().attached) {
      throw new Error("Cannot write notes: Claude Code is not attached to this page");
    }
    if (this.#run.running) return;
    const { signal } = this.#stop = new AbortController();
    this.#tell({ running: true });
    this.#writeAll(signal).then(() => undefined, messageOf).then((problem) => {
      if (!signal.aborted) this.#tell({ running: false, problem });
    });
  }

  /** A note that Claude has already picked up is finished; no other is asked for. */
  stop(): void {
    this.#stop?.abort();
    this.#tell({ running: false });
  }

  subscribe(listener: (push: NotesPush) => void): Disposable {
    listener({ type: "notesRun", run: this.#run });
    return this.#listeners.add(listener);
  }

  async #writeAll(signal: AbortSignal): Promise<void> {
    const asked = new Set<string>();
    for (;;) {
      const next = (await this.plan()).find(({ subject, done }) => !done && !asked.has(subject));
      if (!next || signal.aborted) return;
      asked.add(next.subject);
      this.#tell({ running: true, current: next.subject });
      const { thread, question } = await this.dispatcher.ask({
        subject: pathSubject(next.subject),
        text: noteRequest(next.subject),
        origin: "user",
      });
      const { state, answers } = await this.#outcome(question.id, signal);
      if (state === "queued" || state === "sent") await this.conversation.withdraw(question.id);
      if (state !== "answered") return;
      // The note is the result; a pin for each would only crowd the map.
      if (answers.some(({ kind }) => kind === "panel")) await this.conversation.setResolved(thread.id, true);
    }
  }

  /** The question once it is closed, or as it stands when the run is stopped. */
  async #outcome(id: string, signal: AbortSignal): Promise<Question> {
    for (;;) {
      const { question } = this.conversation.find(id);
      if (!isOpen(question) || signal.aborted) return question;
      const { promise, resolve } = Promise.withResolvers<unknown>();
      using _changes = this.conversation.changes.add(resolve);
      using _runs = this.#listeners.add(resolve);
      await promise;
    }
  }

  #tell(run: NotesRun): void {
    this.#run = run;
    this.#listeners.tell({ type: "notesRun", run });
  }
}
