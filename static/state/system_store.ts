import { computed, signal } from "@preact/signals";
import type { Push } from "../../lib/protocol/push.ts";
import { Handlers } from "../../lib/protocol/routes.ts";
import { NO_SYSTEM, type Route, routesNamed, type System } from "../../lib/protocol/system.ts";

/** The repo's routes, requests and services. */
export class SystemStore {
  /** Absent until they are worked out, which is after the map's first picture. */
  readonly current = signal<System>();
  readonly routes = computed(() => this.current.value?.routes ?? []);
  readonly handlers = computed(() => new Handlers(this.current.value ?? NO_SYSTEM));
  /** What is typed into the Routes view. It outlasts a visit to another view. */
  readonly filter = signal("");

  named(name: string): Route[] {
    return routesNamed({ routes: this.routes.value }, name);
  }

  receive(push: Push): void {
    if (push.type === "system") this.current.value = push.system;
  }
}
