import { type Feed, Listeners } from "../async/feed.ts";
import { Serial } from "../async/serial.ts";
import type { Conversation, Dispatcher, Turn } from "../conversation/mod.ts";
import type { LiveGraph } from "../graph/mod.ts";
import { mainParts } from "../map/mod.ts";
import type { CheckedPanels, Panels } from "../panels/mod.ts";
import { isOpen, type Question } from "../protocol/conversation.ts";
import type { GraphIndex } from "../protocol/graph_index.ts";
import { noteRequest, type NotesPush, type NotesRun, type PlannedNote } from "../protocol/notes.ts";
import { ROOT } from "../protocol/paths.ts";
import { formatSubject, pathSubject } from "../protocol/subject.ts";
import { messageOf } from "../text/words.ts";

/** The overview, then one note per main part with what is used before what uses it, so later notes build on earlier. */
function planNotes(index: GraphIndex, { panels }: CheckedPanels): PlannedNote[] {
  const done = new Set(
    panels.values().filter(({ freshness, steps }) => freshness !== "stale" && !steps?.length)
      .map(({ subject }) => formatSubject(subject)),
  );
  return [...new Set([ROOT, ...mainParts(index).toReversed()])].map((subject) => ({
    subject,
    done: done.has(subject),
  }));
}

/**
 * Has Claude write the architecture notes, as one ordinary question after another. It stores nothing: resuming is
 * starting again, which skips the notes that are fresh.
 */
export class NotesWriting implements Feed<NotesPush> {
  readonly #listeners = new Listeners<NotesPush>();
  #run: NotesRun = { running: false };
  #stop?: AbortController;
  /** A run that was stopped tidies up before the next begins. */
  readonly #runs = new Serial();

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
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    this.#tell({ running: true });
    this.#runs.run(() => this.#writeAll(signal)).then(() => undefined, messageOf).then((problem) => {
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
      const { thread, question } = await this.#askFor(next.subject);
      const { state, answers } = await this.#outcome(question.id, signal);
      if (state === "queued" || state === "sent") await this.conversation.withdraw(question.id);
      if (state !== "answered") return;
      // The note is the result; a pin for each would only crowd the map.
      if (answers.some(({ kind }) => kind === "panel")) await this.conversation.setResolved(thread.id, true);
    }
  }

  /** Takes up the open question for a note if there is one, as when Claude still holds it from a stopped run. */
  async #askFor(path: string): Promise<Turn> {
    const text = noteRequest(path);
    const open = this.conversation.pending().find(({ thread, question }) =>
      formatSubject(thread.subject) === path && question.text === text
    );
    if (!open) return await this.dispatcher.ask({ subject: pathSubject(path), text, origin: "user" });
    if (open.question.session !== this.conversation.session) await this.dispatcher.resend(open.question.id);
    return open;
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
