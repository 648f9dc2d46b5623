import { computed, signal } from "@preact/signals";
import { type Approval, isStranded, type SessionState, type Thread } from "../../lib/protocol/conversation.ts";
import type { Push } from "../../lib/protocol/push.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { bySubject } from "./by_subject.ts";
import type { GraphStore } from "./graph_store.ts";

function answersIn({ questions }: Thread): number {
  return questions.reduce((sum, { answers }) => sum + answers.length, 0);
}

export function isOutside({ questions }: Thread): boolean {
  return questions[0].origin === "outside";
}

export class ThreadStore {
  readonly byId = signal(new Map<string, Thread>());
  readonly problems = signal<string[]>([]);
  readonly session = signal<SessionState>({ id: "", attached: false, peers: [] });
  readonly approvals = signal<Approval[]>([]);
  /** Threads with an answer that the user has not had in front of them. */
  readonly unread = signal<string[]>([]);
  /** Oldest first. */
  readonly all = computed(() => [...this.byId.value.values()]);
  readonly stranded = computed(() =>
    this.all.value.flatMap(({ questions }) => questions).filter((question) => isStranded(question, this.session.value))
  );
  readonly on: (subject: Subject) => Thread[];

  constructor(graph: GraphStore, private readonly onOutsideEvent: (thread: Thread) => void) {
    this.on = bySubject(computed(() => this.all.value.filter((thread) => !isOutside(thread))), graph.index);
  }

  markRead(id: string): void {
    if (this.unread.peek().includes(id)) this.unread.value = this.unread.peek().filter((each) => each !== id);
  }

  receive(push: Push): void {
    if (push.type === "session") this.session.value = push.session;
    if (push.type === "approvals") this.approvals.value = push.approvals;
    if (push.type !== "threads") return;
    if (push.problems.join() !== this.problems.value.join()) this.problems.value = push.problems;
    if (push.changed.length === 0 && !push.whole) return;
    const before = this.byId.value;
    this.byId.value = new Map([
      ...push.whole ? [] : before,
      ...push.changed.map((thread) => [thread.id, thread] as const),
    ]);
    for (const thread of push.changed) {
      const old = before.get(thread.id);
      if (thread.resolved) this.markRead(thread.id);
      else if (old && answersIn(thread) > answersIn(old)) {
        this.unread.value = [...new Set([...this.unread.value, thread.id])];
      }
      if (!old && !push.whole && isOutside(thread)) this.onOutsideEvent(thread);
    }
  }
}
