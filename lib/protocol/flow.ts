import type { Qualified } from "./caveats.ts";
import type { Place } from "./system.ts";

/** A stop on a call path, with where it is declared. */
export interface FlowStep extends Place {
  kind: "symbol" | "route" | "module";
  /** `FILE#NAME`, a route, or a file for its top-level code. */
  symbol: string;
  /** Where the step before calls, mentions, requests or imports it. A route has no such line for its handler. */
  at?: Place;
  /** The services that its own lines use. */
  services?: string[];
}

/** A place where the outside sets code going. */
export interface EntryPoint {
  /** `start` is a page, a command or another file that a manifest or framework loads. */
  kind: "route" | "start";
  file: string;
  /** The route, or else the symbol or file. */
  name: string;
  /** The shortest way from it to the target. The impact of a file has none. */
  path: FlowStep[];
}

export interface Trace extends Qualified {
  from: string;
  to?: string;
  /** With `to`, shortest first. Without, in the order of the code, and each ends where the flow does. */
  paths: FlowStep[][];
  /** How many helpers were left out of a flow, as leading to no service and no route. */
  folded: number;
}

export interface Definition extends Place {
  /** `FILE#NAME`, unless it is a parameter or a local variable. */
  symbol?: string;
  signature: string;
  doc?: string;
}

/** A caller of a caller, or a callee of a callee. */
export interface FurtherCall {
  symbol: string;
  distance: number;
  /** The symbol one step nearer. */
  via: string;
  /** The line of the call between the two. */
  line?: number;
}
