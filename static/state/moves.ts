import { citationAt } from "../../lib/protocol/citations.ts";
import type { TraceEnds } from "../../lib/protocol/flow.ts";
import { sameData } from "../../lib/protocol/graph_patch.ts";
import { isMarkdown } from "../../lib/protocol/docs.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { codeOf, routeSubject } from "../../lib/protocol/routes.ts";
import type { Place, Route } from "../../lib/protocol/system.ts";
import { formatSubject, isRepo, pathSubject } from "../../lib/protocol/subject.ts";
import type { Thread } from "../../lib/protocol/conversation.ts";
import type { CitationState, Panel } from "../../lib/protocol/panel.ts";
import type { Pointer } from "../../lib/protocol/pointer.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import type { SceneStore } from "../map/scene_store.ts";
import type { HistoryMode, Navigation } from "./navigation.ts";
import { textPointer, tracePointer } from "./pointers.ts";
import { isOutside } from "./thread_store.ts";
import type { Toasts } from "./toasts.ts";
import type { View } from "./view.ts";

/** A half-written comment or edit counts wherever the cursor is. A one-line field counts while it has the cursor. */
function isTyping(): boolean {
  const fields = document.querySelectorAll<HTMLInputElement | HTMLTextAreaElement>("textarea, input:focus");
  return [...fields].some(({ value }) => value.trim() !== "");
}

function framePointer({ questions: [{ frames = [] }] }: Thread): Pointer | undefined {
  const highlight = [...new Set(frames.map(({ path }) => path))];
  return highlight.length > 0 ? { caption: "Modules in the outside event's stack trace", highlight } : undefined;
}

interface Lines {
  file: string;
  line?: number;
  endLine?: number;
}

function sourceAt({ file, line, endLine }: Lines): View["source"] {
  return { path: file, start: line, end: endLine };
}

/** The ways of getting around that change several parts of the view at once, each as one step of the history. */
export class Moves {
  constructor(private readonly nav: Navigation, private readonly scenes: SceneStore, private readonly toasts: Toasts) {}

  /** Selects something. Only the repo itself moves the map. */
  select(subject: Subject | undefined, more: Partial<View> = {}): void {
    const { page } = this.nav.view.peek();
    // The repo has no box: it is the subject on the first screen when nothing is selected.
    const selecting = subject && isRepo(subject)
      ? { selection: undefined, root: ROOT, focus: undefined }
      : { selection: subject };
    const needsMap = page === "notes" || (page === "routes" && subject && subject.kind !== "route");
    this.nav.go({
      page: needsMap ? "map" : page,
      ...selecting,
      thread: undefined,
      tour: undefined,
      trace: undefined,
      text: undefined,
      ...more,
    });
  }

  /** Drops the selection, and whatever is pointed out on the map. */
  clear(): void {
    this.select(undefined, { pointer: undefined });
  }

  selectRoute(route: Route): void {
    this.select(routeSubject(route), this.following(codeOf(route)));
  }

  /** The change by which the source view, if it is open, goes to some lines. */
  following(lines: Lines): Pick<View, "source"> {
    return { source: this.nav.view.peek().source && sourceAt(lines) };
  }

  openAt(place: Lines): void {
    this.nav.go({ source: sourceAt(place) });
  }

  /** Selects something and brings the map to it. */
  async reveal(subject: Subject, more: Partial<View> = {}): Promise<void> {
    // The selection shows at once; the map follows when the worker has found a view for it.
    this.select(subject, { source: this.#sourceFor(subject), ...more });
    const selected = this.nav.view.peek();
    const showing = await this.scenes.viewShowing(subject);
    if (this.nav.view.peek() === selected) this.nav.go(showing, "replace");
  }

  /** An open source view goes to the file of what is revealed, and closes for anything else. */
  #sourceFor(subject: Subject): View["source"] {
    const { source } = this.nav.view.peek();
    if (!source || !("path" in subject) || !this.scenes.isFile(subject.path)) return undefined;
    if (subject.kind === "lines") return { path: subject.path, start: subject.start, end: subject.end };
    return source.path === subject.path ? source : { path: subject.path };
  }

  /** Makes a box the view. */
  enter(root: string, how?: HistoryMode): void {
    this.nav.go({ root, open: [], focus: undefined }, how);
  }

  /** Goes up one level: out of a group of a focus's neighbours, out of the focus, or to the folder above. */
  leave(): void {
    const { focus, focusGroups = [] } = this.nav.view.peek();
    const { trail = [] } = this.scenes.scene.peek() ?? {};
    if (focusGroups.length > 0) this.nav.go({ focusGroups: focusGroups.slice(0, -1) });
    else this.enter(trail.at(focus ? -1 : -2)?.id ?? ROOT);
  }

  async focus(path: string): Promise<void> {
    this.nav.go({ ...await this.scenes.viewShowing(pathSubject(path)), focus: path });
  }

  toggleOpen(id: string, how?: HistoryMode): void {
    const { open } = this.nav.view.peek();
    this.nav.go({ open: open.includes(id) ? open.filter((each) => each !== id) : [...open, id] }, how);
  }

  /** Opens a cited file at its lines, or goes to a cited folder. */
  follow({ path, start, end }: CitationState): void {
    if (this.scenes.isFile(path)) {
      this.nav.go({ source: { path, start, end, ...!start && isMarkdown(path) && { formatted: true } } });
    } else this.reveal(pathSubject(path));
  }

  async point(pointer: Pointer | undefined, more: Partial<View> = {}): Promise<void> {
    const { focus, values } = pointer ?? {};
    const showing = pointer && await this.scenes.viewOfPointer(pointer);
    const { page, selection, pointer: last } = this.nav.view.peek();
    const selectedByLast = selection && formatSubject(selection) === last?.focus;
    this.nav.go({
      ...showing,
      ...selectedByLast && { selection: undefined },
      ...focus && { focus, selection: pathSubject(focus), thread: undefined },
      ...values && { colouring: undefined },
      page: page === "changes" ? page : "map",
      pointer,
      ...more,
    });
  }

  /** Opens a trace on the selection, or closes it. The map lights up when its steps are known. */
  trace(trace: TraceEnds | undefined): void {
    const needsMap = trace && this.nav.view.peek().page === "routes";
    this.nav.go({ trace, pointer: trace && tracePointer(trace), ...needsMap && { page: "map" } });
  }

  /** Lists the lines that hold a text, beside the map of the whole repo. */
  searchText(text: string, source?: View["source"]): void {
    const pointer = textPointer(text);
    this.select(pathSubject(ROOT), { page: "map", text, source, pointer, colouring: undefined });
  }

  /** Gives the pointer of a trace or search its files, unless it was cleared or replaced. That is no step in the history. */
  async updatePointer(pointer: Pointer): Promise<void> {
    const { pointer: last } = this.nav.view.peek();
    if (last?.caption !== pointer.caption || sameData(last, pointer)) return;
    const showing = pointer.path?.length ? await this.scenes.viewOfPointer(pointer) : {};
    if (this.nav.view.peek().pointer === last) this.nav.go({ ...showing, pointer }, "replace");
  }

  /** Goes from one line of source to another, in such a way that Back returns to the first. */
  jump(from: Place, to: Place): void {
    const { source } = this.nav.view.peek();
    if (source?.path === from.file) this.nav.go({ source: { ...source, start: from.line, end: undefined } }, "replace");
    this.nav.go({ source: { path: to.file, start: to.line } });
  }

  /** Does something that nobody at this page asked for, unless they are typing: then it is only offered. */
  offer(text: string, run: () => void): void {
    if (isTyping()) this.toasts.show({ text, action: { label: "Show", run } });
    else run();
  }

  showThread(thread: Thread): Promise<void> {
    if (!isOutside(thread)) return this.reveal(thread.subject);
    return this.point(framePointer(thread), { selection: undefined, tour: undefined, thread: thread.id });
  }

  async goToStep({ id, steps = [], citations }: Panel, step: number): Promise<void> {
    // A panel that was deleted while it is being edited has no citations.
    const { path = ROOT, start, end } = citationAt(citations, steps[step].at) ?? {};
    const source = this.scenes.isFile(path) ? { path, start, end } : undefined;
    await this.reveal(pathSubject(path), { tour: { panel: id, step }, source });
  }
}
