import { computed, signal } from "@preact/signals";
import { inBookOrder, type NotesRun } from "../../lib/protocol/notes.ts";
import type { Problem } from "../../lib/protocol/graph.ts";
import type { Panel } from "../../lib/protocol/panel.ts";
import type { Push } from "../../lib/protocol/push.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { bySubject } from "./by_subject.ts";
import type { GraphStore } from "./graph_store.ts";

export class PanelStore {
  readonly byId = signal(new Map<string, Panel>());
  readonly problems = signal<Problem[]>([]);
  readonly run = signal<NotesRun>({ running: false });
  readonly all = computed(() => inBookOrder(this.byId.value.values()));
  readonly on: (subject: Subject) => Panel[];

  constructor(graph: GraphStore) {
    this.on = bySubject(this.all, graph.index);
  }

  receive(push: Push): void {
    if (push.type === "notesRun") this.run.value = push.run;
    if (push.type !== "panels") return;
    const panels = new Map(push.whole ? [] : this.byId.value);
    for (const id of push.removed) panels.delete(id);
    for (const panel of push.changed) panels.set(panel.id, panel);
    this.byId.value = panels;
    this.problems.value = push.problems;
  }
}
