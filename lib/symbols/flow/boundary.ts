import type { System } from "../../protocol/system.ts";

/** Where the repo's code meets the outside. */
export interface Boundary extends System {
  /** The files that a manifest or framework loads. */
  loaded: string[];
}
