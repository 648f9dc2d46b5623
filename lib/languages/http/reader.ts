import type { Handler, Place } from "../../protocol/system.ts";
import type { Program } from "../evaluator/tree.ts";
import type { Import } from "../language.ts";

/** One state of the repo, as a reader of routes and requests sees it. */
export interface Sources {
  /** Every file, of any language, sorted. */
  paths: readonly string[];
  /** The reader's own files that are part of the product: no tests, examples or bundles. */
  files: readonly string[];
  /** Empty if it cannot be read. */
  text(file: string): string;
  importsOf(file: string): readonly Import[];
  /** What `make` gives for a file's text. It is kept under `key` for as long as the text stays the same. */
  derived<Result>(key: Derivation<Result>, file: string): Result;
}

export interface Derivation<Result> {
  results: WeakMap<object, Result>;
  make(text: string, file: string): Result;
}

export function derivation<Result>(make: Derivation<Result>["make"]): Derivation<Result> {
  return { results: new WeakMap(), make };
}

/** Finds the routes that one language's files serve, and the requests that they make. It runs in a worker. */
export interface HttpReader {
  /** A file as the evaluator reads it. That is the slow step, so it may be taken ahead of `read`. */
  programs: Derivation<Program>;
  read(sources: Sources): Findings;
}

export interface Findings {
  routes: FoundRoute[];
  requests: FoundRequest[];
  uses: FoundUse[];
  caveats: string[];
  /** Those of the caveats that tell of code which was not read, and so bear on services too. */
  unread: string[];
}

/** A call of a service's client. */
export interface FoundUse extends Place {
  /** Its name in the table of services, which may be that of an ORM. */
  service: string;
}

export interface FoundRoute extends Place {
  method: string;
  /** A parameter is `{id}`, one that may be absent is `{?id}`, and one that takes the rest is `{*path}` or, unnamed, `{*}`. */
  pattern: string;
  framework: string;
  handler?: Handler;
  /** What comes before the pattern is unknown. */
  isAdrift?: boolean;
  /** It stands for the routes that a library adds under a prefix, which are unknown. */
  isLibrary?: boolean;
}

export { HOLE } from "../evaluator/strings.ts";

/** One way in which a request may be made. */
export interface FoundRequest {
  /** The call of the HTTP library, then the calls that led to it. */
  stack: Place[];
  /** Absent if it is unknown. */
  method?: string;
  url: string;
  /** Where a proxy or a rewrite sends it. */
  rewritten?: string;
  /** What the code calls the hole that the URL starts with. */
  base?: string;
}

export const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

/** The method that a function such as `get` or `Post` is named for. */
export function methodNamed(name: string): string | undefined {
  return METHODS.find((method) => method === name.toUpperCase());
}
