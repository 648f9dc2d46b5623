import { placeText } from "../../protocol/system.ts";
import { handlerOf } from "./handlers.ts";
import { joinPatterns } from "./patterns.ts";
import { type FoundRoute, HOLE } from "./reader.ts";
import type { Router } from "./router.ts";

/** One way in which a declared route is reached. */
interface Way {
  route: FoundRoute;
  /** The place of the framework's own call, which a helper shares among its routes. */
  origin: string;
  top: Router;
  isOpen?: boolean;
}

const MAX_VISITS = 200_000;

/** What is known of a path, which is what follows its last hole. */
export function knownEnd(whole: string): Pick<FoundRoute, "pattern" | "isAdrift"> {
  return { pattern: whole.slice(whole.lastIndexOf(HOLE) + 1), isAdrift: whole.includes(HOLE) };
}

function waysFrom(tops: Router[]): Way[] {
  const ways: Way[] = [];
  let visits = 0;
  const visit = (router: Router, prefix: string, root: string, above: Router[]): void => {
    const { framework } = router;
    const join = (...pieces: string[]): string => joinPatterns(...framework.concatenates ? [pieces.join("")] : pieces);
    for (const { pattern: own, handler, origin, isOpen, ...declared } of router.routes) {
      const isRoot = framework.hasBareRoot && (own === "/" || own === "");
      const whole = isRoot ? joinPatterns(prefix.replace(/\/$/, "")) : join(prefix, own);
      const route = { ...declared, ...knownEnd(whole), framework: framework.name, handler: handlerOf(handler) };
      ways.push({ route, origin: placeText(origin), top: above[0], isOpen });
    }
    for (const { router: child, prefix: own, replaces, fromRoot, strips } of router.mounts) {
      for (const inner of replaces ? [""] : child.prefixes) {
        visits += 1 + child.routes.length;
        if (above.includes(child) || visits > MAX_VISITS) continue;
        const start = join(fromRoot ? root : prefix, own, inner);
        visit(child, start, strips ? start : root, [...above, child]);
      }
    }
  };
  for (const top of tops) {
    for (const prefix of top.prefixes) visit(top, top.standing === "part" ? HOLE + prefix : prefix, "", [top]);
  }
  return ways;
}

/**
 * The routers that nothing mounts. A function that builds a router is read both by itself and at each call, so one that
 * is the twin of a mounted one is left out.
 */
function topsAmong(routers: Router[]): Router[] {
  const twins = new Set(
    routers.filter(({ isMounted }) => isMounted)
      .flatMap(({ madeBy }) => madeBy.map((_, at) => madeBy.slice(0, at).join())),
  );
  return routers.filter(({ isMounted, madeBy }) => !isMounted && (madeBy.length === 0 || !twins.has(madeBy.join())));
}

/** The routes of all the routers, each with its full path. Of the ways to one declaration, those count that know most. */
export function servedRoutes(routers: Router[]): FoundRoute[] {
  const all = waysFrom(topsAmong(routers));
  const placed = new Set(all.filter(({ route }) => !route.isAdrift).map(({ origin }) => origin));
  // A helper is also read without its callers. An open path in an app is no such reading, but a route that is missed.
  const useful = all.filter(({ route, origin, top, isOpen }) =>
    !route.isAdrift || !placed.has(origin) || (isOpen && top.standing === "app")
  );
  return [...Map.groupBy(useful, ({ route }) => placeText(route)).values()].flatMap((ways) => {
    const real = ways.filter(({ top }) => top.standing === "app");
    return (real.length > 0 ? real : ways).map(({ route }) => route);
  });
}
