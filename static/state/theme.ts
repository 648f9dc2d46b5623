import { computed, effect, signal } from "@preact/signals";
import type { Memory } from "./memory.ts";

/** The theme's CSS variables by name, for what is drawn on a canvas. */
export type Palette = (name: string) => string;

/** A canvas does not know `light-dark()`, so the colour of one side is picked out. */
function paletteOf(theme: string): Palette {
  const values = new Map<string, string>();
  function read(name: string): string {
    const value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
    return value.match(/#\w+/g)?.at(theme === "dark" ? -1 : 0) ?? value;
  }
  return (name) => values.getOrInsertComputed(name, read);
}

/** Light or dark: the system's choice, until the user makes their own. */
export class Theme {
  readonly #system = matchMedia("(prefers-color-scheme: dark)");
  readonly #systemIsDark = signal(this.#system.matches);
  readonly name = computed(() => this.memory.get("theme") || (this.#systemIsDark.value ? "dark" : "light"));
  readonly palette = computed(() => paletteOf(this.name.value));

  constructor(private readonly memory: Memory) {
    effect(() => document.documentElement.setAttribute("data-theme", this.name.value));
    this.#system.addEventListener("change", ({ matches }) => {
      this.#systemIsDark.value = matches;
    });
  }

  toggle(): void {
    const toDark = this.name.value !== "dark";
    this.memory.set("theme", toDark === this.#systemIsDark.value ? "" : toDark ? "dark" : "light");
  }
}
