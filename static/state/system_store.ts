import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { Handlers } from "../../lib/protocol/routes.ts";
import { NO_SYSTEM, type Route, routesNamed, type System } from "../../lib/protocol/system.ts";

/** The repo's routes, as the page's lists look them up. */
export class SystemStore {
  readonly routes = computed(() => this.current.value?.routes ?? []);
  readonly handlers = computed(() => new Handlers(this.current.value ?? NO_SYSTEM));
  /** What is typed into the Routes view. It outlasts a visit to another view. */
  readonly filter = signal("");

  constructor(readonly current: ReadonlySignal<System | undefined>) {}

  named(name: string): Route[] {
    return routesNamed({ routes: this.routes.value }, name);
  }
}
