import { batch, effect, type ReadonlySignal, signal } from "@preact/signals";
import { wrap } from "comlink";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Topic } from "../../lib/protocol/changes.ts";
import type { Problem } from "../../lib/protocol/graph.ts";
import type { Hello } from "../../lib/protocol/push.ts";
import { isRepo } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import type { Backend, Method, Params, Result } from "../backend/backend.ts";
import { ReviewStore } from "../changes/review_store.ts";
import { SceneStore } from "../map/scene_store.ts";
import type { Highlighter } from "../text/highlight_worker.ts";
import { type Answer, liveAnswer } from "./answer.ts";
import { followCode } from "./following.ts";
import { GraphStore } from "./graph_store.ts";
import { Memory } from "./memory.ts";
import { Moves } from "./moves.ts";
import { Navigation } from "./navigation.ts";
import { PanelStore } from "./panel_store.ts";
import { SystemStore } from "./system_store.ts";
import { Theme } from "./theme.ts";
import { ThreadStore } from "./thread_store.ts";
import { Toasts } from "./toasts.ts";
import type { View } from "./view.ts";

/** The page's state. Components read it through `useApp`, and hold none that another component needs. */
export class App {
  readonly hello = signal<Hello>();
  readonly graph = new GraphStore();
  readonly system = new SystemStore(this.graph.system);
  readonly panels: PanelStore;
  readonly threads = new ThreadStore(
    this.graph,
    (thread) => this.moves.offer("An outside event arrived", () => this.moves.showThread(thread)),
  );
  readonly toasts = new Toasts();
  /** How far the user has unfolded each section, list and tree, so that Back finds it as it was left. */
  readonly unfolded = signal(new Map<string, number>());
  /** The same for how far each view of the inspector is scrolled. */
  readonly scrolled = new Map<string, number>();
  readonly memory: Memory;
  readonly theme: Theme;
  readonly nav: Navigation;
  readonly scenes: SceneStore;
  readonly moves: Moves;
  readonly changes;
  readonly review: ReviewStore;
  readonly rules;
  readonly commits;
  readonly unused;
  #highlighter?: Highlighter;

  constructor(readonly backend: Backend) {
    const { graph } = this;
    this.memory = new Memory(backend);
    this.panels = new PanelStore(graph, this.memory);
    this.theme = new Theme(this.memory);
    const nav = new Navigation(this.memory);
    this.nav = nav;
    this.scenes = new SceneStore(backend, graph, nav);
    this.moves = new Moves(nav, this.scenes, this.toasts);

    followCode(backend, graph, nav);

    const ready = (): boolean => backend.live && !graph.scan.value;
    const isColouredBy = (name: View["colouring"]): boolean => nav.view.value.colouring === name;
    const live = <M extends Method>(
      method: M,
      params: () => Params<M> & object | undefined,
    ): ReadonlySignal<Answer<Result<M>>> => liveAnswer(backend, method, params, () => graph.revision.value).answer;
    this.changes = live(
      "changes",
      () => ready() ? { base: nav.view.value.base, depth: "structure" as const } : undefined,
    );
    this.review = new ReviewStore(this);
    this.rules = live("rules", () => ready() ? {} : undefined);
    this.commits = live("recentCommits", () => isColouredBy("commits") ? {} : undefined);
    this.unused = live("unused", () => ready() && isColouredBy("unused") ? {} : undefined);

    // The title is set here because components render on a frame, and a tab in the background gets none.
    effect(() => {
      document.title = this.#title();
    });

    // Without a connection no verdict can be delivered. The next one brings the requests that still wait.
    effect(() => {
      if (backend.connection.value !== "open") this.threads.approvals.value = [];
    });

    backend.pushes.add((push) =>
      batch(() => {
        if (push.type === "hello") this.#greet(push);
        if (push.type === "panels") this.#announce(push.problems);
        if (push.type === "pointer") {
          this.moves.offer(
            `Claude points: ${push.pointer.caption ?? "something on the map"}`,
            () => this.moves.point(push.pointer),
          );
        }
        for (const store of [this.memory, this.scenes, graph, this.panels, this.threads]) {
          store.receive(push);
        }
      })
    );
  }

  #greet(hello: Hello): void {
    const before = this.hello.value?.repo.root;
    if (before && before !== hello.repo.root) this.toasts.show({ text: `Now showing the worktree ${hello.repo.name}` });
    this.hello.value = hello;
  }

  /** The overview lists unreadable panels. Elsewhere, one that has just been saved wrongly would vanish in silence. */
  #announce(problems: Problem[]): void {
    const known = new Set(this.panels.problems.value.map(({ message }) => message));
    if (isRepo(this.nav.subject.value)) return;
    for (const { message } of problems) if (!known.has(message)) this.toasts.show({ text: message, failed: true });
  }

  #title(): string {
    const { approvals, unread } = this.threads;
    const waiting = approvals.value.some(({ sent }) => !sent)
      ? "● Approval waiting"
      : unread.value.length > 0 && "● Answer waiting";
    return [waiting, this.hello.value?.repo.name, "Codebase Explorer"].filter(Boolean).join(" · ");
  }

  /** The highlighter's worker is loaded the first time that there is code to show. */
  get highlighter(): Highlighter {
    this.#highlighter ??= wrap<Highlighter>(this.backend.worker("highlight_worker.js"));
    return this.#highlighter;
  }

  /** Has the server do what the user chose, and says whether it worked. If not, they are told why. */
  readonly act = <M extends Method>(method: M, params: Params<M> & object): Promise<boolean> =>
    this.toasts.attempt(this.backend.request(method, params));

  /** Asks Claude, as a follow-up in the subject's open thread if it has one. Says whether the question was stored. */
  ask(
    subject: Subject,
    text: string,
    thread = this.threads.on(subject).findLast(({ resolved }) => !resolved)?.id,
    topics?: Topic[],
  ): Promise<boolean> {
    const review = this.review.contextFor(subject, topics);
    const { tour, trace } = this.nav.view.peek();
    return this.act("ask", { subject, text, thread, tour, trace, review });
  }
}

export const AppContext = createContext<App | undefined>(undefined);

export function useApp(): App {
  const app = useContext(AppContext);
  if (!app) throw new Error("Cannot use the app outside its provider");
  return app;
}
