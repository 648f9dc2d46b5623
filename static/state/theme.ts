import { computed, signal } from "@preact/signals";
import type { Memory } from "./memory.ts";

/** Light or dark: the system's choice, until the user makes their own. */
export class Theme {
  readonly #system = matchMedia("(prefers-color-scheme: dark)");
  readonly #systemIsDark = signal(this.#system.matches);
  /** Reading it also applies it, so that whoever reads CSS variables next finds the new ones. */
  readonly name = computed(() => {
    const name = this.memory.get("theme") || (this.#systemIsDark.value ? "dark" : "light");
    document.documentElement.dataset.theme = name;
    return name;
  });

  constructor(private readonly memory: Memory) {
    this.#system.addEventListener("change", ({ matches }) => {
      this.#systemIsDark.value = matches;
    });
  }

  toggle(): void {
    const toDark = this.name.value !== "dark";
    this.memory.set("theme", toDark === this.#systemIsDark.value ? "" : toDark ? "dark" : "light");
  }
}
