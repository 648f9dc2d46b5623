import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import type { PlacedBox, Scene, Size } from "../../lib/map/types.ts";
import { sameData } from "../../lib/protocol/graph_patch.ts";
import type { Edge } from "../../lib/protocol/graph.ts";
import { modulesOf } from "../../lib/protocol/groups.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { type Pointer, pointerPaths } from "../../lib/protocol/pointer.ts";
import { partsSubject, subjectParts, subjectPaths } from "../../lib/protocol/subject.ts";
import type { Subject } from "../../lib/protocol/subject_schema.ts";
import { coalesce } from "../../lib/async/serial.ts";
import type { Push } from "../../lib/protocol/push.ts";
import type { Backend } from "../backend/backend.ts";
import { liveAnswer } from "../state/answer.ts";
import type { GraphStore } from "../state/graph_store.ts";
import type { Navigation } from "../state/navigation.ts";
import { stable } from "../state/stable.ts";
import type { View } from "../state/view.ts";
import type { Layouts } from "./layouts.ts";

/** The scene for the present view, graph and size of the map. */
export class SceneStore {
  readonly scene = signal<Scene>();
  readonly #isLayingOut = signal(true);
  readonly #viewsSought = signal(0);
  /** Whether a newer scene is on its way. */
  readonly busy = computed(() => this.#isLayingOut.value || this.#viewsSought.value > 0);
  readonly size = signal<Size>();
  /** The box or frame that the keyboard is on. */
  readonly cursor = signal<string>();
  /** What the repo says the boxes' files and folders are for. */
  readonly summaries: ReadonlySignal<Map<string, string>>;
  readonly #boxByModule = computed(() =>
    new Map(this.scene.value?.boxes.flatMap((box) => box.modules.map((id) => [id, box] as const)))
  );
  readonly #layouts: Remote<Layouts>;

  constructor(backend: Backend, private readonly graph: GraphStore, private readonly nav: Navigation) {
    this.#layouts = wrap<Layouts>(backend.worker("layout_worker.js"));
    // Focus shows the graph's own edges until it is known what lies behind the barrels.
    const focusEdges = liveAnswer(backend, "edgesThroughBarrels", () => {
      const { focus } = nav.view.value;
      return backend.live && focus ? { path: focus } : undefined;
    }, () => graph.revision.value).answer;
    const wanted = stable(() => {
      const { root, open, focus, focusGroups, only, shown, pointer } = nav.view.value;
      // A trace that is shown alone has an edge for each of its calls. Requests are drawn apart.
      const calls = pointer?.hops?.filter(({ isRequest }) => !isRequest).map(({ from, to }): Edge => ({
        from,
        to,
        kind: "runtime",
      }));
      return {
        request: { root, open, focus, focusGroups, only, shown },
        size: this.size.value,
        edges: focus ? focusEdges.value.value : only && calls,
      };
    });
    const inputs = computed(() => ({ ...wanted.value, graph: graph.graph.value, system: graph.system.value }));
    const layOut = coalesce(async () => {
      const wantedNow = inputs.peek();
      const { request, size, edges } = wantedNow;
      if (size) this.#show(await this.#layouts.scene(request, size, edges));
      this.#isLayingOut.value = wantedNow !== inputs.peek();
    });
    effect(() => {
      if (!inputs.value.size || !inputs.value.graph) return;
      this.#isLayingOut.value = true;
      layOut();
    });
    const paths = stable(() =>
      this.scene.value?.boxes.flatMap(({ kind, outside, paths }) => kind === "group" || outside ? [] : paths).sort()
    );
    const asked = (): { paths: string[] } | undefined =>
      paths.value && !graph.scan.value ? { paths: paths.value } : undefined;
    const { answer } = liveAnswer(backend, "summaries", asked, () => graph.revision.value);
    // The last answer stays up while the next is on its way, so that a box that stays does not flicker.
    let known = new Map<string, string>();
    this.summaries = computed(() => {
      if (answer.value.value) known = new Map(answer.value.value);
      return known;
    });
  }

  receive(push: Push): void {
    if (["graph", "graphPatch", "scan", "system"].includes(push.type)) this.#layouts.receive(JSON.stringify(push));
  }

  isFile(path: string): boolean {
    return this.graph.index.peek()?.module(path) !== undefined;
  }

  boxOf(module: string): PlacedBox | undefined {
    return this.#boxByModule.value.get(module);
  }

  /** The boxes that hold any of these files, folders and groups. */
  boxesOf(parts: string[]): Set<PlacedBox> {
    const index = this.graph.index.value;
    const modules = index ? parts.filter((part) => part !== ROOT).flatMap((part) => modulesOf(index, part)) : [];
    return new Set(modules.flatMap(({ id }) => this.boxOf(id) ?? []));
  }

  /** The subject that is made of these files, folders and groups. */
  subjectOf(parts: string[]): Subject {
    return partsSubject(parts, (path) => this.graph.index.peek()?.has(path) ?? false);
  }

  /** The change to the view that gives a subject boxes of its own: none, if it has them. */
  async viewShowing(subject: Subject): Promise<Partial<View>> {
    if (this.#hasBoxes(subjectParts(subject))) return {};
    const paths = subjectPaths(subject);
    const isOneGroup = subject.kind === "group" && paths.length === 1;
    return isOneGroup ? { root: paths[0], open: [], focus: undefined } : await this.#viewOf(paths, []);
  }

  /** The change to the view that shows what is pointed at. Each step of a path, and each folder with a value, gets a box. */
  async viewOfPointer(pointer: Pointer): Promise<Partial<View>> {
    const { focus, only } = this.nav.view.peek();
    const paths = pointerPaths(pointer);
    // A neighbour outside the view does not count: it goes when the map has less room, as beside the source.
    const inner = this.scene.peek()?.boxes.filter(({ outside }) => !outside);
    if (!pointer.focus && !focus && !only && this.#hasBoxes(paths, inner)) return {};
    const folders = Object.keys(pointer.values ?? {}).filter((path) => !this.isFile(path));
    return await this.#viewOf(paths, pointer.focus ? [] : [...pointer.path ?? [], ...folders]);
  }

  #hasBoxes(parts: string[], boxes: PlacedBox[] = this.scene.peek()?.boxes ?? []): boolean {
    const own = new Set(boxes.flatMap(({ kind, subject, paths }) => kind === "group" ? subject : paths));
    return parts.every((part) => part === ROOT || own.has(part));
  }

  async #viewOf(paths: string[], needed: string[]): Promise<Partial<View>> {
    const { shown } = this.nav.view.peek();
    const [inner, innerNeeded] = [paths, needed].map((some) => some.filter((path) => path !== ROOT));
    this.#viewsSought.value++;
    const request = await this.#layouts.viewShowing(inner, innerNeeded, shown).finally(() => this.#viewsSought.value--);
    return { focus: undefined, only: undefined, ...request };
  }

  #show(scene: Scene | undefined): void {
    const last = this.scene.peek();
    batch(() => {
      this.scene.value = scene;
      if (!scene) return;
      const place = this.subjectOf([scene.request.focus ?? scene.trail.at(-1)?.subject ?? ROOT]);
      if (last && sameData(last.request, scene.request)) {
        this.nav.updatePlace(place);
        this.#followGroups(last, scene);
      } else this.nav.place.value = place;
    });
  }

  /** When files change, a group's box can come to stand for another pattern. The selection stays on the box. */
  #followGroups(last: Scene, scene: Scene): void {
    const { selection } = this.nav.view.peek();
    const now = new Map([...scene.boxes, ...scene.frames].map(({ id, subject }) => [id, subject]));
    const became = new Map([...last.boxes, ...last.frames].map(({ id, subject }) => [subject, now.get(id)]));
    const follow = (part: string): string => became.get(part) ?? part;
    if (selection?.kind === "group") this.nav.updateSelection({ ...selection, paths: selection.paths.map(follow) });
    if (selection?.kind === "edge") {
      this.nav.updateSelection({ ...selection, from: follow(selection.from), to: follow(selection.to) });
    }
  }
}
