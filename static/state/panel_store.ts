import { computed, signal } from "@preact/signals";
import { inBookOrder, type NotesRun } from "../../lib/protocol/notes.ts";
import type { Problem } from "../../lib/protocol/graph.ts";
import type { Panel } from "../../lib/protocol/panel.ts";
import type { Push } from "../../lib/protocol/push.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { bySubject } from "./by_subject.ts";
import type { GraphStore } from "./graph_store.ts";
import type { Memory } from "./memory.ts";
import { panelsInEdit } from "./panel_draft.ts";
import { stable } from "./stable.ts";

export class PanelStore {
  readonly stored = signal(new Map<string, Panel>());
  readonly #deletedInEdit = stable(() => panelsInEdit(this.memory).filter(({ id }) => !this.stored.value.has(id)));
  /** A panel that is deleted while it is being edited stays here until the edit ends. */
  readonly byId = computed(() =>
    new Map([...this.stored.value, ...this.#deletedInEdit.value.map((panel) => [panel.id, panel] as const)])
  );
  readonly problems = signal<Problem[]>([]);
  readonly run = signal<NotesRun>({});
  readonly all = computed(() => inBookOrder(this.byId.value.values()));
  readonly on: (subject: Subject) => Panel[];

  constructor(graph: GraphStore, private readonly memory: Memory) {
    this.on = bySubject(this.all, graph.index);
  }

  receive(push: Push): void {
    if (push.type === "notesRun") this.run.value = push.run;
    if (push.type !== "panels") return;
    const panels = new Map(push.whole ? [] : this.stored.value);
    for (const id of push.removed) panels.delete(id);
    for (const panel of push.changed) panels.set(panel.id, panel);
    this.stored.value = panels;
    this.problems.value = push.problems;
  }
}
