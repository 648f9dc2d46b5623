import { signal } from "@preact/signals";
import { COMMENT_DRAFT } from "../../lib/protocol/drafts.ts";
import { sameData } from "../../lib/protocol/graph_patch.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { formatSubject, pathSubject } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import type { Memory } from "./memory.ts";
import { stable } from "./stable.ts";
import { changeView, decodeView, encodeView, parseView, type View } from "./view.ts";

export type HistoryMode = "push" | "replace";

/** Where the unsent comment on a subject is remembered. */
export function draftKey(subject: Subject): string {
  return `${COMMENT_DRAFT}${formatSubject(subject)}`;
}

/** The view, kept in step with the URL and the browser's history. */
export class Navigation {
  readonly view = signal(viewInHistory());
  /** The folder, group or focus that the map shows. */
  readonly place = signal(pathSubject(ROOT));
  /** What a question would be about: the selection, or else what the map shows. */
  readonly subject = stable(() => {
    const { selection, page } = this.view.value;
    return selection ?? (page === "map" ? this.place.value : pathSubject(ROOT));
  });
  /** Paths that light up on the map while the mouse is on something that names them. */
  readonly hovered = signal<string[]>([]);
  /** Goes up whenever a place in the source is asked for, so that asking for the same one scrolls back to it. */
  readonly sourceRequests = signal(0);
  /** Whether the view was reached by Back or Forward. */
  isRevisit = false;

  constructor(private readonly memory: Memory) {
    addEventListener("popstate", () => {
      this.isRevisit = true;
      this.#show(viewInHistory());
    });
    memory.recalled.then(() => {
      if (location.hash === "" && history.state === null) this.go(decodeView(memory.get("view")), "replace");
    });
  }

  go(change: Partial<View>, how: HistoryMode = "push"): void {
    const view = changeView(this.view.peek(), change);
    if (how === "push" && change.source && change.source !== this.view.peek().source) this.sourceRequests.value++;
    if (sameData(view, this.view.peek())) return;
    if (how === "push") this.isRevisit = false;
    const fragment = encodeView(view);
    history[`${how}State`](view, "", fragment ? `#${fragment}` : location.pathname);
    this.#show(view);
  }

  /** Replaces the selection with what it has become, such as a group with other members. Its draft goes with it. */
  updateSelection(selection: Subject, more: Partial<View> = {}): void {
    this.#carryingDraft(() => this.go({ selection, ...more }, "replace"));
  }

  /** The same for what the map shows. */
  updatePlace(place: Subject): void {
    this.#carryingDraft(() => {
      this.place.value = place;
    });
  }

  #carryingDraft(changeSubject: () => void): void {
    const from = draftKey(this.subject.peek());
    changeSubject();
    const [to, draft] = [draftKey(this.subject.peek()), this.memory.get(from)];
    if (from === to || !draft) return;
    this.memory.set(to, [this.memory.get(to), draft].filter(Boolean).join("\n"));
    this.memory.set(from, "");
  }

  #show(view: View): void {
    this.view.value = view;
    this.hovered.value = [];
    this.memory.set("view", encodeView({ ...view, pointer: undefined, only: undefined }));
  }
}

function viewInHistory(): View {
  return history.state ? parseView(history.state) : decodeView(location.hash.slice(1));
}
