import { computed, effect, signal } from "@preact/signals";
import { type Remote, wrap } from "comlink";
import type { PlacedBox, Scene, Size } from "../../lib/map/types.ts";
import { ROOT } from "../../lib/protocol/paths.ts";
import { coalesce } from "../../lib/async/serial.ts";
import type { Push } from "../../lib/protocol/push.ts";
import type { Backend } from "../backend/backend.ts";
import type { GraphStore } from "../state/graph_store.ts";
import type { Navigation } from "../state/navigation.ts";
import { stable } from "../state/stable.ts";
import type { View } from "../state/view.ts";
import type { Layouts } from "./layouts.ts";

/** The scene for the present view, graph and size of the map. */
export class SceneStore {
  readonly scene = signal<Scene>();
  /** Whether a newer scene is being laid out. */
  readonly busy = signal(true);
  readonly size = signal<Size>();
  /** The box or frame that the keyboard is on. */
  readonly cursor = signal<string>();
  readonly #boxByModule = computed(() =>
    new Map(this.scene.value?.boxes.flatMap((box) => box.modules.map((id) => [id, box] as const)))
  );
  readonly #layouts: Remote<Layouts>;

  constructor(backend: Backend, private readonly graph: GraphStore, private readonly nav: Navigation) {
    this.#layouts = wrap<Layouts>(backend.worker("layout_worker.js"));
    const wanted = stable(() => {
      const { root, open, focus, shown } = nav.view.value;
      return { request: { root, open, focus, shown }, size: this.size.value };
    });
    const layOut = coalesce(async () => {
      const [graphNow, wantedNow] = [graph.graph.peek(), wanted.peek()];
      const { request, size } = wantedNow;
      if (size) this.scene.value = await this.#layouts.scene(request, size);
      this.busy.value = graphNow !== graph.graph.peek() || wantedNow !== wanted.peek();
    });
    effect(() => {
      if (!wanted.value.size || !graph.graph.value) return;
      this.busy.value = true;
      layOut();
    });
  }

  receive(push: Push): void {
    if (push.type === "graph" || push.type === "graphPatch" || push.type === "scan") this.#layouts.receive(push);
  }

  isFile(path: string): boolean {
    return this.graph.index.peek()?.module(path) !== undefined;
  }

  boxOf(module: string): PlacedBox | undefined {
    return this.#boxByModule.value.get(module);
  }

  /** The boxes that hold any of these files and folders. */
  boxesOf(paths: string[]): Set<PlacedBox> {
    const modules = paths.filter((path) => path !== ROOT).flatMap((path) =>
      this.graph.index.value?.modulesIn(path) ?? []
    );
    return new Set(modules.flatMap(({ id }) => this.boxOf(id) ?? []));
  }

  /** The change to the view that gives the paths boxes of their own: none, if they have them. */
  async viewShowing(paths: string[], always = false): Promise<Partial<View>> {
    const boxes = this.scene.peek()?.boxes.filter(({ kind }) => kind !== "group") ?? [];
    const wanted = paths.filter((path) => path !== ROOT);
    if (!always && wanted.every((path) => boxes.some((box) => box.paths.includes(path)))) return {};
    return { focus: undefined, ...await this.#layouts.viewShowing(wanted, this.nav.view.peek().shown) };
  }
}
