import { type Feed, Listeners } from "../async/feed.ts";
import { Serial } from "../async/serial.ts";
import type { Conversation, Dispatcher, Turn } from "../conversation/mod.ts";
import type { LiveGraph } from "../graph/mod.ts";
import type { Panels } from "../panels/mod.ts";
import { isOpen, type Question } from "../protocol/conversation.ts";
import { inBookOrder, type NotesPush, type NotesRun, type NoteTask, type PlannedNote } from "../protocol/notes.ts";
import { formatSubject } from "../protocol/subject.ts";
import { NO_SYSTEM } from "../protocol/system.ts";
import type { LiveSystem } from "../system/mod.ts";
import { messageOf } from "../text/words.ts";
import { planNotes, refreshTask } from "./plan.ts";

interface Sources {
  graph: LiveGraph;
  system: LiveSystem;
  panels: Panels;
  conversation: Conversation;
  dispatcher: Dispatcher;
}

/** The notes of a job that are still to be written. It is called before each one, since Claude may have written more. */
type Due = () => Promise<NoteTask[]>;

/**
 * Has Claude write or refresh notes, as one ordinary question after another. It stores nothing: resuming is starting
 * again, which skips the notes that are fresh.
 */
export class NotesWriting implements Feed<NotesPush> {
  readonly #listeners = new Listeners<NotesPush>();
  #run: NotesRun = {};
  #stop?: AbortController;
  /** A run that was stopped tidies up before the next begins. */
  readonly #runs = new Serial();

  constructor(private readonly sources: Sources) {}

  async plan(): Promise<PlannedNote[]> {
    const { graph, system, panels } = this.sources;
    const snapshot = await graph.current();
    // Without the routes, the parts are still worth planning.
    const { routes } = await system.of(snapshot).catch(() => NO_SYSTEM);
    return planNotes(snapshot.index, routes, await panels.all());
  }

  async stale(): Promise<NoteTask[]> {
    await this.sources.graph.current();
    const panels = await this.sources.panels.all();
    return inBookOrder(panels.filter(({ freshness }) => freshness === "stale")).map(refreshTask);
  }

  /** Writes the notes of the plan that have these keys. */
  write(keys: string[]): void {
    this.#start(async () => (await this.plan()).filter(({ key, state }) => keys.includes(key) && state !== "fresh"));
  }

  refreshStale(): void {
    this.#start(() => this.stale());
  }

  /** A note that Claude has already picked up is finished; no other is asked for. */
  stop(): void {
    this.#stop?.abort();
    this.#stop = undefined;
    this.#tell({});
  }

  subscribe(listener: (push: NotesPush) => void): Disposable {
    listener({ type: "notesRun", run: this.#run });
    return this.#listeners.add(listener);
  }

  #start(due: Due): void {
    if (!this.sources.dispatcher.state().attached) {
      throw new Error("Cannot write notes: Claude Code is not attached to this page");
    }
    if (this.#stop) return;
    this.#stop = new AbortController();
    const { signal } = this.#stop;
    this.#runs.run(() => this.#writeAll(due, signal)).then(() => undefined, messageOf).then((problem) => {
      if (signal.aborted) return;
      this.#stop = undefined;
      this.#tell({ problem });
    });
  }

  async #writeAll(due: Due, signal: AbortSignal): Promise<void> {
    const { conversation } = this.sources;
    const asked = new Set<string>();
    for (;;) {
      const rest = (await due()).filter(({ key }) => !asked.has(key));
      if (rest.length === 0 || signal.aborted) return;
      const [next] = rest;
      const { thread, question } = await this.#askFor(next);
      const progress = { done: asked.size, total: asked.size + rest.length, label: next.label, question: question.id };
      if (!signal.aborted) this.#tell({ progress });
      asked.add(next.key);
      const { state, answers } = await this.#outcome(question.id, signal);
      if (state === "queued" || state === "sent") await conversation.withdraw(question.id);
      if (state !== "answered") return;
      // The note is the result; a pin for each would only crowd the map.
      if (answers.some(({ kind }) => kind === "panel")) await conversation.set(thread.id, { resolved: true });
    }
  }

  /** Takes up the open question for a note if there is one, as when Claude still holds it from a stopped run. */
  async #askFor({ subject, request: text }: NoteTask): Promise<Turn> {
    const { conversation, dispatcher } = this.sources;
    const open = conversation.pending().find(({ thread, question }) =>
      formatSubject(thread.subject) === formatSubject(subject) && question.text === text
    );
    if (!open) return await dispatcher.ask({ subject, text, origin: "user" });
    if (open.question.session !== conversation.session) await dispatcher.resend(open.question.id);
    return open;
  }

  /** The question once it is closed, or as it stands when the run is stopped. */
  async #outcome(id: string, signal: AbortSignal): Promise<Question> {
    for (;;) {
      const { question } = this.sources.conversation.find(id);
      if (!isOpen(question) || signal.aborted) return question;
      const { promise, resolve } = Promise.withResolvers<unknown>();
      using _changes = this.sources.conversation.changes.add(resolve);
      using _runs = this.#listeners.add(resolve);
      await promise;
    }
  }

  #tell(run: NotesRun): void {
    this.#run = run;
    this.#listeners.tell({ type: "notesRun", run });
  }
}
