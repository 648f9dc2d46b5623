import { type Handler, type Place, placeText } from "../../protocol/system.ts";
import { type Call, itemsOf, type Stack, stringOf, type Text, text, textsOf, type Value } from "../evaluator/values.ts";
import { entriesOf } from "../evaluator/members.ts";
import { handlerOf } from "./handlers.ts";
import { colons, joinPatterns, type PathSyntax } from "./patterns.ts";
import { type FoundRoute, HOLE } from "./reader.ts";

export interface Framework {
  name: string;
  syntax: PathSyntax;
}

/**
 * An `app` serves its routes as they are, unless it is mounted. A `part` serves nothing until it is. One that is
 * `assumed` stands for a parameter of an app's type, and counts only where no caller shows which app that is.
 */
export type Standing = "app" | "part" | "assumed";

interface Declared extends Place {
  method: string;
  pattern: string;
  handler?: Handler;
}

interface Mount {
  router: Router;
  prefix: string;
  /** The prefix stands in place of the router's own. */
  replaces?: boolean;
  site: Place;
}

export function withHoles({ parts }: Text): string {
  return parts.map((part) => typeof part === "string" ? part : HOLE).join("");
}

/** The outermost call that was handed the path, which is where a helper's route is declared. */
function declaringSite(call: Stack, path: string): Place {
  const isGiven = (value: Value): boolean => {
    const given = stringOf(value);
    return given !== undefined && (given === path || (given.length > 1 && path.endsWith(given)));
  };
  const passesOn = ({ args }: Stack): boolean =>
    args.some((one) => isGiven(one) || entriesOf(one).some(([, field]) => isGiven(field)));
  let at = call;
  while (path.length > 1 && at.outer && passesOn(at.outer)) at = at.outer;
  return at.site;
}

/** Routes under a prefix, and other routers. Each framework's apps, groups and blueprints are these. */
export class Router {
  readonly routes: Declared[] = [];
  readonly mounts: Mount[] = [];
  prefixes: string[] = [""];
  isMounted = false;

  constructor(readonly framework: Framework, readonly standing: Standing) {}

  /** Each path that a value may be, in the syntax of a `FoundRoute`. A setting without a default is empty. */
  patternsOf(path: Value | undefined, syntax: PathSyntax = this.framework.syntax): string[] {
    const isSet = (part: Text["parts"][number]): boolean => typeof part === "string" || part.source !== "setting";
    const all = itemsOf(path).flatMap(textsOf).map(({ parts }) =>
      syntax(withHoles({ type: "text", parts: parts.filter(isSet) }))
    );
    return all.length > 0 ? all : [""];
  }

  add(methods: string[], path: Value | undefined, handler: Value | undefined, call: Call, syntax?: PathSyntax): void {
    call.evaluator.calls.noteEffect(true);
    const site = declaringSite(call, stringOf(path) ?? "");
    for (const pattern of this.patternsOf(path, syntax)) {
      for (const method of methods) this.routes.push({ ...site, method, pattern, handler: handlerOf(handler) });
    }
  }

  mount(
    router: Router,
    prefix: Value | undefined,
    call: Call,
    options: { replaces?: boolean; syntax?: PathSyntax } = {},
  ): void {
    call.evaluator.calls.noteEffect(true);
    router.isMounted = true;
    for (const one of this.patternsOf(prefix ?? text(""), options.syntax)) {
      this.mounts.push({ router, prefix: one, replaces: options.replaces, site: call.site });
    }
  }

  /** A router whose routes this one serves under a prefix. */
  group(prefix: Value | undefined, call: Call): Router {
    const group = new Router(this.framework, "part");
    this.mount(group, prefix, call);
    return group;
  }
}

/** The routers that a value may stand for, itself or as an instance of a subclass. */
export function routersIn(value: Value | undefined): Router[] {
  return itemsOf(value).flatMap((one) => {
    if (one.type === "object") return routersIn(one.base);
    return one.type === "native" && one.model instanceof Router ? [one.model] : [];
  });
}

/** One way in which a declared route is reached. */
interface Reached {
  route: FoundRoute;
  declaration: string;
  /** The mounts on the way, outermost first. */
  chain: string;
  standing: Standing;
}

const MAX_REACHED = 100_000;

function reach(top: Router, all: Reached[]): void {
  const visit = (router: Router, prefixes: string[], chain: string, above: Router[]): void => {
    for (const prefix of prefixes) {
      for (const { pattern: own, ...declared } of router.routes) {
        const whole = joinPatterns(prefix, own === "/" && router.framework.syntax === colons ? "" : own);
        const pattern = whole.slice(whole.lastIndexOf(HOLE) + 1);
        const route = { ...declared, pattern, framework: router.framework.name, isAdrift: pattern !== whole };
        all.push({ route, declaration: placeText(declared), chain, standing: top.standing });
      }
      for (const { router: child, prefix: own, replaces, site } of router.mounts) {
        if (above.includes(child) || all.length > MAX_REACHED) continue;
        const inner = (replaces ? [""] : child.prefixes).map((one) => joinPatterns(prefix, own, one));
        visit(child, inner, `${chain} ${placeText(site)}`, [...above, child]);
      }
    }
  };
  visit(top, top.prefixes.map((prefix) => top.standing === "part" ? HOLE + prefix : prefix), "", [top]);
}

/**
 * The routes of all the routers, each with its full path. A function that builds a router is read both by itself and at
 * each call, so of the ways to one declaration only those count that know most.
 */
export function routesOf(routers: Router[]): FoundRoute[] {
  const all: Reached[] = [];
  for (const router of routers) if (!router.isMounted) reach(router, all);
  return [...Map.groupBy(all, ({ declaration }) => declaration).values()].flatMap((ways) => {
    const placed = ways.filter(({ route }) => !route.isAdrift);
    const real = placed.filter(({ standing }) => standing === "app");
    const best = [real, placed, ways].find((some) => some.length > 0) ?? [];
    const chains = [...new Set(best.map(({ chain }) => chain))];
    return best.filter(({ chain }) => !chains.some((other) => other !== chain && other.endsWith(chain))).map((
      { route },
    ) => route);
  });
}
