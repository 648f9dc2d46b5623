import { computed, effect, signal } from "@preact/signals";
import * as z from "zod";
import type { DiffRange, ListedFile, Place, Topic } from "../../lib/protocol/changes.ts";
import { topicSchema } from "../../lib/protocol/changes_schema.ts";
import { COMMENT_DRAFT } from "../../lib/protocol/drafts.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { pathSubject } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { liveAnswer } from "../state/answer.ts";
import type { App } from "../state/app.ts";

/** A comment that waits to be sent with others. `version` is that of its file when it was written. */
const draftSchema = z.object({ topic: topicSchema, text: z.string(), version: z.string().optional() });
type Draft = z.infer<typeof draftSchema> & { key: string };

/** Each draft is remembered under a key of its own, so that two tabs never overwrite each other's. */
const REVIEW_DRAFT = `${COMMENT_DRAFT}review:`;

/** Marks for files that are no longer in the list are kept, for other bases, up to this many. */
const MOST_VIEWED = 5000;

function stored<Value>(json: string, schema: z.ZodType<Value>): Value | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function subjectOf(topics: Topic[]): Subject {
  const [range, ...others] = topics.flatMap(({ ranges }) => ranges);
  if (!range || others.length > 0) return pathSubject(ROOT);
  const { file: path, start, end = start, old } = range;
  return start && end && !old ? { kind: "lines", path, start, end } : pathSubject(path);
}

/** The state of a review: its files, which of them were viewed, and the comments that are not sent yet. */
export class ReviewStore {
  readonly list;
  readonly drafts = computed((): Draft[] => {
    const { memory } = this.app;
    return memory.keys.value.filter((key) => key.startsWith(REVIEW_DRAFT)).sort().flatMap((key) => {
      const draft = stored(memory.get(key), draftSchema);
      return draft ? [{ ...draft, key }] : [];
    });
  });
  /** The lines that the comment box in the diff is open on. `anchor` is the end that was chosen first. */
  readonly chosen = signal<DiffRange & { start: number; end: number; anchor: number }>();
  /** The place that the diff is to scroll to. */
  readonly target = signal<Place>();
  #reached?: Place;
  readonly #viewed = computed(() => new Set(stored(this.app.memory.get("viewed"), z.array(z.string()))));
  readonly #byPath = computed(() => new Map(this.list.value.value?.files.map((one) => [one.file, one])));
  readonly #base = computed(() => this.app.nav.view.value.base);
  readonly #isOpen = computed(() => this.app.backend.live && this.app.nav.view.value.page === "changes");

  /** Whether the diff has the main pane. The map takes it while something is shown that the diff does not hold. */
  readonly showsDiff = computed(() => {
    const { pointer, selection, tour } = this.app.nav.view.value;
    const isInDiff = !selection || !!tour ||
      ("path" in selection && (selection.kind !== "path" || !!this.file(selection.path)));
    return this.#isOpen.value && !pointer && isInDiff;
  });

  constructor(private readonly app: App) {
    const { backend, graph, nav, toasts } = app;
    // While the view is closed the list is kept roughly current, so that opening it waits for nothing.
    const amount = computed(() => app.changes.value.value?.files.length);
    const params = (): { base: string } | undefined =>
      this.#isOpen.value || amount.value !== undefined ? { base: this.#base.value } : undefined;
    const trigger = (): string => this.#isOpen.value ? `scan ${graph.revision.value}` : `${amount.value} files`;
    this.list = liveAnswer(backend, "changedFiles", params, trigger).answer;
    // A base that is gone, such as a deleted branch, would otherwise leave the map without marks and not say why.
    effect(() => {
      const { error } = app.changes.value;
      if (!error?.startsWith("Cannot compare with") || this.#base.peek() === "HEAD") return;
      toasts.show({ text: `${error}. Comparing with HEAD instead.`, failed: true });
      nav.go({ base: "HEAD" }, "replace");
    });
  }

  file(path: string): ListedFile | undefined {
    return this.#byPath.value.get(path);
  }

  isViewed({ file, version }: ListedFile): boolean {
    return this.#viewed.value.has(`${version} ${file}`);
  }

  setViewed({ file, version }: ListedFile, viewed: boolean): void {
    const others = [...this.#viewed.value].filter((mark) => mark !== `${version} ${file}`).slice(-MOST_VIEWED);
    this.app.memory.set("viewed", JSON.stringify(viewed ? [...others, `${version} ${file}`] : others));
  }

  /** Goes to a place in the diff, or opens its source where the diff does not hold it. */
  show(place: Place): void {
    const listed = this.file(place.file) ?? this.list.value.value?.files.find(({ was }) => was === place.file);
    if (listed) this.target.value = { ...place, file: listed.file };
    else this.app.nav.go({ source: { path: place.file, start: place.line } });
  }

  /** Claims the scroll to a target, so that a part of the diff which comes back into being does not repeat it. */
  reach(target: Place): boolean {
    const isFirst = this.#reached !== target;
    this.#reached = target;
    return isFirst;
  }

  choose(file: string, line: number, old: boolean, extend: boolean): void {
    const last = this.chosen.peek();
    const anchor = extend && last?.file === file && last.old === old ? last.anchor : line;
    this.chosen.value = { file, old, anchor, start: Math.min(anchor, line), end: Math.max(anchor, line) };
  }

  addDraft(topic: Topic, text: string): void {
    const version = topic.finding ? undefined : this.file(topic.ranges[0].file)?.version;
    this.app.memory.set(REVIEW_DRAFT + Date.now(), JSON.stringify({ topic, text, version }));
  }

  removeDraft({ key }: Draft): void {
    this.app.memory.set(key, "");
  }

  /** Whether the lines that a comment names may no longer be the ones that it was written on. */
  isOutdated({ topic, version }: Draft): boolean {
    return version !== undefined && this.file(topic.ranges[0].file)?.version !== version;
  }

  /** Sends the waiting comments as one question. */
  async submit(): Promise<void> {
    const drafts = this.drafts.value;
    const text = drafts.length > 1 ? drafts.map(({ text }, at) => `${at + 1}. ${text}`).join("\n\n") : drafts[0].text;
    const topics = drafts.map((draft) => this.isOutdated(draft) ? draft.topic : { ...draft.topic, quote: undefined });
    if (await this.ask(text, topics)) drafts.forEach((draft) => this.removeDraft(draft));
  }

  ask(text: string, topics: Topic[]): Promise<boolean> {
    return this.app.ask(subjectOf(topics), text, undefined, topics);
  }

  /** What goes with any question that is asked from the Changes view. */
  contextFor(subject: Subject, topics?: Topic[]): { base: string; topics: Topic[] } | undefined {
    if (!this.#isOpen.value) return undefined;
    const range = "path" in subject && this.file(subject.path) &&
      { file: subject.path, ...subject.kind === "lines" && { start: subject.start, end: subject.end } };
    return { base: this.#base.value, topics: topics ?? (range ? [{ ranges: [range] }] : []) };
  }

  /** Remembers the work tree for "Since I last looked". Failing to costs only a longer diff next time. */
  look(): Promise<void> {
    return this.app.backend.request("look", {}).catch(() => {});
  }
}
