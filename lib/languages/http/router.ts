import type { Place } from "../../protocol/system.ts";
import { itemsOf } from "../evaluator/options.ts";
import { HOLE, stringOf, textsOf, withHoles } from "../evaluator/strings.ts";
import { argumentsOf, isFromParameter, isNothing, modelIn } from "../evaluator/values.ts";
import type { Call, Stack, Text, Value } from "../evaluator/values.ts";
import { entriesOf } from "../evaluator/members.ts";
import { type PathSyntax, regex } from "./patterns.ts";

export interface Framework {
  name: string;
  syntax: PathSyntax;
  /** The route `/` of a router under `/items` is `/items`, and not `/items/`. */
  hasBareRoot?: true;
  /** No slash is put between a prefix and what follows, so `/item` and `.json` make `/item.json`. */
  concatenates?: true;
}

/**
 * An `app` serves its routes as they are, unless it is mounted. A `part` serves nothing until it is. One that is
 * `assumed` stands for a parameter of an app's type, and counts only where no caller shows which app that is.
 */
export type Standing = "app" | "part" | "assumed";

interface Declared extends Place {
  method: string;
  pattern: string;
  handler?: Value;
  origin: Place;
  /** Some of its own path is unknown, and no caller can supply that. */
  isOpen?: boolean;
  isLibrary?: boolean;
}

interface MountOptions {
  syntax?: PathSyntax;
  /** The prefix stands in place of the router's own. */
  replaces?: boolean;
  /** The router is given the whole path, whatever this one's prefix is. */
  fromRoot?: boolean;
  /** The prefix is taken off the path, so that what lies below never sees it. */
  strips?: boolean;
}

/** The setting under which a whole site may be put, such as `config.basePath` or a global of that name. */
const BASE_PATH =
  /((conf|settings|options|cfg)[\w.()]*\.|^)\w*((base|sub|context)_?(path|url)|(url|web)_?root|url_?base)(\(\))?$/i;

function isSet(part: Text["parts"][number]): boolean {
  return typeof part === "string" || (part.source ? part.source !== "setting" : !BASE_PATH.test(part.name ?? ""));
}

/** Each path that a value may be, in the syntax of a `FoundRoute`. A setting without a default is empty. */
export function patternsOf(path: Value | undefined, syntax: PathSyntax): string[] {
  const patternsIn = ({ parts }: Text): string | string[] =>
    syntax(withHoles({ type: "text", parts: parts.filter(isSet) }));
  const all = itemsOf(path).flatMap((one) =>
    one.type === "regex" ? regex(one.source) : textsOf(one).flatMap(patternsIn)
  );
  return all.length > 0 ? all : [""];
}

/** The methods in a value that is one method or a list of them. */
export function methodsIn(value: Value | undefined, fallback: string): string[] {
  const named = itemsOf(value).filter((one) => !isNothing(one));
  return named.length > 0 ? named.map((one) => stringOf(one)?.toUpperCase() ?? "ANY") : [fallback];
}

/** The outermost call that was handed the path, which is where a helper's route is declared. */
function declaringSite(call: Stack, path: Value | undefined): Place {
  const paths = itemsOf(path).flatMap((one) => stringOf(one) ?? []);
  const isGiven = (value: Value): boolean =>
    itemsOf(value).some((one) => {
      const given = stringOf(one) ?? "";
      return one === path || (given.length > 1 && paths.some((whole) => whole.includes(given)));
    });
  const passesOn = (outer: Stack): boolean =>
    argumentsOf(outer).some((one) => isGiven(one) || entriesOf(one).some(([, field]) => isGiven(field)));
  let at = call;
  while (paths.length > 0 && at.outer && passesOn(at.outer)) at = at.outer;
  return at.site;
}

/** Routes under a prefix, and other routers. Each framework's apps, groups and blueprints are these. */
export class Router {
  readonly routes: Declared[] = [];
  readonly mounts: (MountOptions & { router: Router; prefix: string })[] = [];
  prefixes: string[] = [""];
  isMounted = false;

  /** `madeBy` has the call that made it, then the calls that led to that one. */
  constructor(readonly framework: Framework, public standing: Standing, readonly madeBy: string[] = []) {}

  patternsOf(path: Value | undefined, syntax: PathSyntax = this.framework.syntax): string[] {
    return patternsOf(path, syntax);
  }

  add(methods: string[], path: Value | undefined, handler: Value | undefined, call: Call, syntax?: PathSyntax): void {
    call.evaluator.calls.noteEffect(true);
    const site = declaringSite(call, path);
    for (const pattern of this.patternsOf(path, syntax)) {
      const isOpen = pattern.includes(HOLE) && !itemsOf(path).some(isFromParameter);
      for (const method of methods) this.routes.push({ ...site, method, pattern, handler, isOpen, origin: call.site });
    }
  }

  mount(routers: Router[], prefix: Value | undefined, call: Call, { syntax, ...how }: MountOptions = {}): void {
    for (const router of routers) {
      call.evaluator.calls.noteEffect(true);
      router.isMounted = true;
      for (const one of this.patternsOf(prefix, syntax)) this.mounts.push({ router, prefix: one, ...how });
    }
  }

  /** A library serves whatever it does under a prefix. */
  leaveToLibrary(prefix: Value | undefined, { site }: Call): void {
    for (const start of this.patternsOf(prefix)) {
      this.routes.push({ ...site, origin: site, method: "ANY", pattern: `${start}/{*}`, isLibrary: true });
    }
  }

  /** A router whose routes this one serves under a prefix. */
  group(prefix: Value | undefined, call: Call): Router {
    const group = new Router(this.framework, "part");
    this.mount([group], prefix, call);
    return group;
  }
}

/** The routers that a value may stand for, itself or as an instance of a subclass. */
export function routersIn(value: Value | undefined): Router[] {
  return itemsOf(value).flatMap((one) => one.type === "object" ? routersIn(one.base) : modelIn(one, Router) ?? []);
}
