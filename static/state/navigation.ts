import { signal } from "@preact/signals";
import { sameData } from "../../lib/protocol/graph_patch.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { pathSubject } from "../../lib/protocol/subject.ts";
import type { Memory } from "./memory.ts";
import { stable } from "./stable.ts";
import { decodeView, encodeView, parseView, type View } from "./view.ts";

/** The view, kept in step with the URL and the browser's history. */
export class Navigation {
  readonly view = signal(viewInHistory());
  /** What a question would be about: the selection, or else the repo. */
  readonly subject = stable(() => this.view.value.selection ?? pathSubject(ROOT));
  /** Paths that light up on the map while the pointer is on something that names them. */
  readonly hovered = signal<string[]>([]);

  constructor(private readonly memory: Memory) {
    addEventListener("popstate", () => this.#show(viewInHistory()));
    memory.recalled.then(() => {
      if (location.hash === "" && history.state === null) this.go(decodeView(memory.get("view")), "replace");
    });
  }

  go(change: Partial<View>, how: "push" | "replace" = "push"): void {
    const view = { ...this.view.peek(), ...change };
    if (sameData(view, this.view.peek())) return;
    const fragment = encodeView(view);
    history[`${how}State`](view, "", fragment ? `#${fragment}` : location.pathname);
    this.#show(view);
  }

  #show(view: View): void {
    this.view.value = view;
    this.hovered.value = [];
    this.memory.set("view", encodeView({ ...view, pointer: undefined }));
  }
}

function viewInHistory(): View {
  return history.state ? parseView(history.state) : decodeView(location.hash.slice(1));
}
