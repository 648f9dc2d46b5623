import { count } from "../text/words.ts";
import type { Qualified } from "./caveats.ts";
import { nameOf } from "./paths.ts";
import { splitSymbol } from "./subject.ts";
import { isRouteName, type Place } from "./system.ts";

/** A stop on a call path, with where it is declared. */
export interface FlowStep extends Place {
  kind: "symbol" | "route" | "module";
  /** `FILE#NAME`, a route, or a file for its top-level code. */
  symbol: string;
  /** Where the step before calls, mentions, requests or imports it. A route has no such line for its handler. */
  at?: Place;
  /** The services that its own lines use. */
  services?: string[];
  /** Set where the flow goes on from this step, but is given under another of its callers. */
  repeated?: true;
}

/** A place where the outside sets code going. */
export interface EntryPoint {
  /** `start` is a page, a command or another file that a manifest or framework loads. */
  kind: "route" | "start";
  file: string;
  /** The route, or else the symbol or file. */
  name: string;
  /** The shortest way from it to the target. For a file or folder, its steps are modules. */
  path: FlowStep[];
}

/** Each is a symbol or a route. Without `to`, a trace goes down to the services. */
export interface TraceEnds {
  from: string;
  to?: string;
}

export interface Trace extends TraceEnds, Qualified {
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

/** A step with those that follow it. */
export interface FlowBranch {
  step: FlowStep;
  next: FlowBranch[];
}

/** Joins paths for as long as they start alike. */
export function flowTree(paths: FlowStep[][]): FlowBranch[] {
  const alike = Map.groupBy(paths.filter((path) => path.length > 0), ([{ symbol, file }]) => `${symbol}\0${file}`);
  return [...alike.values()].map((group) => ({
    step: group[0][0],
    next: flowTree(group.map((path) => path.slice(1))),
  }));
}

/** A step without its folders. */
export function stepLabel({ kind, symbol, file }: FlowStep): string {
  if (kind === "module") return nameOf(file);
  return kind === "route" ? symbol : symbol.slice(file.length + 1);
}

export function traceKey({ from, to }: TraceEnds): string {
  return JSON.stringify([from, to]);
}

export function traceTitle({ from, to }: TraceEnds): string {
  const label = (end: string): string => isRouteName(end) ? end : splitSymbol(end)?.[1] ?? nameOf(end);
  return to === undefined ? `Flow from ${label(from)}` : `From ${label(from)} to ${label(to)}`;
}

/** What a drawing of a trace does not say by itself. */
export function traceSummary({ to, paths, folded }: Trace): string {
  if (to !== undefined) {
    return paths.length > 0 ? `${count(paths.length, "path")}, shortest first.` : "No call path is known.";
  }
  if (paths.every((path) => path.length < 2)) return "It is not known to lead any further in this repo.";
  return folded > 0 ? `Left out, as reaching no service or route: ${count(folded, "helper")}.` : "";
}
