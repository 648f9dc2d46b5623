import { isWithin, parentOf } from "../../../protocol/paths.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import { entriesOf } from "../../evaluator/members.ts";
import { fromParts, HOLE, itemsOf, stringOf, textsOf, UNKNOWN, type Value, withHoles } from "../../evaluator/values.ts";
import { colons } from "../../http/patterns.ts";
import { derivation, type FoundRequest, type Sources } from "../../http/reader.ts";
import { safePattern } from "../../patterns.ts";
import { unwrappedConfigIn } from "../evaluator/config.ts";

/** Gives the URL that a path is handed on to, if the rule is for that path. */
type Rule = (path: string) => string | undefined;

const CONFIG =
  /(^|\/)((vite|vue|webpack|rspack|rsbuild|next|nuxt|nitro)[\w.]*\.config|proxy\.conf(ig)?)\.([mc]?[jt]s|json)$/;
const HAS_RULES = derivation((text, file) => /proxy|rewrites/i.test(file + text));

/** Where configs keep a table of proxies. Angular's file is one as a whole. */
const TABLES = [["server", "proxy"], ["vite", "server", "proxy"], ["devServer", "proxy"], ["proxy"]];

/** A host that is unknown, or has no dot as in a compose file, is taken for the repo's own server. */
function urlOf(target: Value): string {
  return withHoles(textsOf(target)[0]).replace(/^\uE000+|^\w+:\/\/([^/.]*|127\.0\.0\.1[^/]*)(?=\/|$)/, "");
}

/** `/old/:id` to `/new/:id`, as in Next.js. */
function patternRule(source: string, destination: string): Rule {
  const wanted = colons(source).split("/");
  return (path) => {
    const [given, values] = [path.split("/"), new Map<string, string>()];
    const fits = wanted.every((segment, at) => {
      const [, rest, name] = /^\{(\*?)\??(\w+)\}$/.exec(segment) ?? [];
      if (name) values.set(name, given.slice(at, rest ? undefined : at + 1).join("/"));
      return name ? rest || given[at] : segment === given[at];
    });
    const isWhole = given.length === wanted.length || wanted.at(-1)?.startsWith("{*");
    return fits && isWhole ? destination.replace(/:(\w+)[*+?]?/g, (all, name) => values.get(name) ?? all) : undefined;
  };
}

/** The rules in one config. */
class Rules {
  constructor(private readonly file: string, private readonly evaluator: Evaluator) {}

  all(): Rule[] {
    const config = unwrappedConfigIn(this.file, this.evaluator);
    const nitro = [config, this.#at(config, "nitro")];
    const tables = this.file.includes("proxy.conf") ? [config] : TABLES.map((keys) => this.#at(config, ...keys));
    return [
      ...tables.flatMap(itemsOf).flatMap((table) => this.#proxies(table)),
      ...nitro.flatMap((one) => this.#nitro(one)),
      ...this.#next(this.#call(this.#at(config, "rewrites"))),
    ];
  }

  #at(value: Value, ...keys: string[]): Value {
    return keys.reduce((at, key) => this.evaluator.member(at, key), value);
  }

  #call(callee: Value, ...args: Value[]): Value {
    const { file, evaluator } = this;
    return evaluator.calls.bounded(file, () => evaluator.call(callee, args, { site: { file, line: 1 }, depth: 1 }));
  }

  /** A proxy is given as its target, or as options that hold it. */
  #targetOf(proxy: Value, key: string): string {
    return urlOf(proxy.type === "object" ? this.#at(proxy, key) : proxy).replace(/\/$/, "");
  }

  /** Vite's and webpack's: a table by the path's start, or a list of options that each have a `context`. */
  #proxies(table: Value): Rule[] {
    const listed = itemsOf(this.#at(table, "context")).flatMap((one) => stringOf(one) ?? []);
    const entries = listed.length > 0 ? listed.map((start): [string, Value] => [start, table]) : entriesOf(table);
    return entries.map(([start, proxy]) => (path) => {
      const fits = start.startsWith("^")
        ? safePattern(start, "")?.test(path)
        : path.startsWith(start.replace(/\*+$/, ""));
      return fits ? this.#targetOf(proxy, "target") + this.#rewritten(path, proxy) : undefined;
    });
  }

  #rewritten(path: string, proxy: Value): string {
    const [change] = ["rewrite", "pathRewrite"].map((key) => this.#at(proxy, key))
      .filter(({ type }) => type === "function" || type === "object");
    if (change?.type === "function") {
      const given = fromParts(path.split(/(\uE000)/).map((part) => part === HOLE ? UNKNOWN : part));
      return withHoles(textsOf(this.#call(change, given))[0]);
    }
    for (const [source, by] of entriesOf(change)) {
      const pattern = safePattern(source, "");
      if (pattern?.test(path)) return path.replace(pattern, stringOf(by) ?? HOLE);
    }
    return path;
  }

  /** Nitro's `devProxy` takes the start off the path, and so does a route rule whose both sides end in `/**`. */
  #nitro(config: Value): Rule[] {
    const anyRest = (path: string): string => path.replace(/\/\*\*$/, "/:rest*");
    const proxied = entriesOf(this.#at(config, "routeRules")).flatMap(([source, rule]) => {
      const proxy = rule.type === "object" && rule.fields.read("proxy");
      return proxy ? [patternRule(anyRest(source), anyRest(this.#targetOf(proxy, "to")))] : [];
    });
    const dev = entriesOf(this.#at(config, "devProxy"));
    return [
      ...proxied,
      ...dev.map(([start, proxy]) =>
        patternRule(`${start.replace(/\/$/, "")}/:rest*`, `${this.#targetOf(proxy, "target")}/:rest*`)
      ),
    ];
  }

  /** Next.js has a list, or three of them by when they apply. A rule with `has` holds for some requests only. */
  #next(rewrites: Value): Rule[] {
    const isRule = (one: Value): boolean => one.type === "object" && one.fields.has("source");
    const all = itemsOf(rewrites).flatMap((one) =>
      isRule(one) ? [one] : entriesOf(one).flatMap(([, some]) => itemsOf(some))
    );
    return all.flatMap((one) => {
      const source = stringOf(this.#at(one, "source"));
      const isPlain = source && this.#at(one, "has").type !== "list";
      return isPlain ? [patternRule(source, urlOf(this.#at(one, "destination")))] : [];
    });
  }
}

/** Adds to each request where a dev server's proxy, or a rewrite, in a config above it would send it. */
export function withRewrites(requests: FoundRequest[], sources: Sources, evaluator: Evaluator): FoundRequest[] {
  const configs = sources.paths.filter((path) => CONFIG.test(path) && sources.derived(HAS_RULES, path))
    .sort((a, b) => parentOf(b).length - parentOf(a).length);
  const rules = new Map<string, Rule[]>();
  return requests.map((request) => {
    const [path] = request.url.split(/[?#]/);
    if (!/^\/(?!\/)/.test(path) || path.length > 200) return request;
    const above = configs.filter((config) => request.stack.some(({ file }) => isWithin(file, parentOf(config))));
    for (
      const rule of above.flatMap((file) => rules.getOrInsertComputed(file, () => new Rules(file, evaluator).all()))
    ) {
      const rewritten = rule(path);
      if (rewritten !== undefined) return { ...request, rewritten };
    }
    return request;
  });
}
