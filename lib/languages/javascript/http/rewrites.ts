import { isWithin, parentOf } from "../../../protocol/paths.ts";
import type { Evaluator } from "../../evaluator/evaluator.ts";
import { entriesOf } from "../../evaluator/members.ts";
import { itemsOf } from "../../evaluator/options.ts";
import { fromHoles, HOLE, keyOf, stringOf, withHoles } from "../../evaluator/strings.ts";
import { UNKNOWN, type Value } from "../../evaluator/values.ts";
import { derivation, type FoundRequest, type Sources } from "../../http/reader.ts";
import { safePattern } from "../../patterns.ts";
import { callHook, settingIn, unwrappedConfigIn } from "../evaluator/config.ts";

/** Gives the URL that a path is handed on to, if the rule is for that path. One that `isFirst` beats a route. */
type Rule = ((path: string) => string | undefined) & { isFirst?: boolean };

const CONFIG =
  /(^|\/)((vite|vue|webpack|rspack|rsbuild|next|nuxt|nitro)[\w.]*\.config|proxy\.conf(ig)?)\.([mc]?[jt]s|json)$/;
const HAS_RULES = derivation((text, file) => /proxy|rewrites|baseURL/i.test(file + text));

/** Where configs keep a table of proxies. Angular's file is one as a whole. */
const TABLES = ["server.proxy", "vite.server.proxy", "devServer.proxy", "proxy"];

/** A host that is unknown, or has no dot as in a compose file, is taken for the repo's own server. */
function urlOf(target: Value): string {
  return withHoles(target).replace(/^\uE000+|^\w+:\/\/([^/.]*|127\.0\.0\.1[^/]*)(?=\/|$)/, "");
}

/** A parameter such as `/:id`, `/:id(\d+)`, `/:rest*` or `/(.*)`, or else one character. */
const TOKEN = /(\/?)(?::(\w+)|(?=\())(?:\(((?:[^()\\]|\\.|\([^()]*\))*)\))?([*+?]?)|\\?(.)/g;

/**
 * `/old/:id` to `/new/:id`, as in Next.js. What is unknown of a path is taken to fit a parameter's pattern. Where the
 * source cannot be read, it is unknown where the paths go that start as it does.
 */
function patternRule(source: string, destination: string): Rule {
  let isRead = true;
  const pattern = source.replace(TOKEN, (token, slash, name, wanted, count, character) => {
    const repeats = count === "*" || count === "+";
    if (token === "{" || (wanted && repeats) || (!character && !name && !wanted)) isRead = false;
    if (character) return character.replace(/\W/, "\\$&");
    const value = wanted ? `(?:${wanted}|${HOLE})` : repeats ? ".+" : "[^/]+";
    return `(?:${slash}(${name ? `?<${name}>` : ""}${value}))${count === "*" || count === "?" ? "?" : ""}`;
  });
  return (path) => {
    const matcher = isRead && safePattern(`^${pattern}/?$`, "i", path.length);
    if (!matcher) return path.startsWith(source.split(/\/?[:({]/)[0]) ? HOLE : undefined;
    const match = matcher.exec(path);
    if (!match) return undefined;
    const { groups = {} } = match;
    return destination.replace(/:(\w+)[*+?]?/g, (all, name) => name in groups ? groups[name] ?? "" : all);
  };
}

function startRule(start: string, replacement: string): Rule {
  return patternRule(`${start.replace(/\/$/, "")}/:rest*`, `${replacement}/:rest*`);
}

/** The rules in one config. */
class Rules {
  constructor(private readonly file: string, private readonly evaluator: Evaluator) {}

  all(): Rule[] {
    const config = unwrappedConfigIn(this.file, this.evaluator);
    const base = stringOf(this.#at(config, "app.baseURL")) ?? "";
    const tables = this.file.includes("proxy.conf") ? [config] : TABLES.map((path) => this.#at(config, path));
    return [
      ...tables.flatMap(itemsOf).flatMap((table) => this.#proxies(table)),
      ...[config, this.#at(config, "nitro")].flatMap((one) => this.#nitro(one)),
      ...this.#next(config),
      // Nuxt's routes are listed without their base.
      ...base.length > 1 ? [startRule(base, "")] : [],
    ];
  }

  #at(value: Value, path: string): Value {
    return settingIn(value, path, this.evaluator);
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
        ? safePattern(start, "", path.length)?.test(path)
        : path.startsWith(start.replace(/\*+$/, ""));
      return fits ? this.#targetOf(proxy, "target") + this.#rewritten(path, proxy) : undefined;
    });
  }

  #rewritten(path: string, proxy: Value): string {
    const [change] = ["rewrite", "pathRewrite"].map((key) => this.#at(proxy, key))
      .filter(({ type }) => type === "function" || type === "object");
    if (change?.type === "function") return withHoles(callHook(this.file, change, fromHoles(path), this.evaluator));
    for (const [source, by] of entriesOf(change)) {
      const pattern = safePattern(source, "", path.length);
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
    const dev = entriesOf(this.#at(config, "devProxy")).map(([start, proxy]) =>
      startRule(start, this.#targetOf(proxy, "target"))
    );
    return [...proxied, ...dev];
  }

  /**
   * Next.js has a list, or three of them by when they apply. A rule with `has` or `missing` holds for some requests only,
   * so where no other fits, it is unknown where a request goes.
   */
  #next(config: Value): Rule[] {
    const rewrites = itemsOf(callHook(this.file, this.#at(config, "rewrites"), UNKNOWN, this.evaluator));
    const listed = (key: string): Value[] => rewrites.flatMap((one) => itemsOf(this.#at(one, key)));
    const first = listed("beforeFiles");
    const all = [...first, ...rewrites, ...listed("afterFiles"), ...listed("fallback")];
    const isConditional = (rule: Value): boolean => ["has", "missing"].some((key) => itemsOf(this.#at(rule, key))[0]);
    return all.sort((a, b) => Number(isConditional(a)) - Number(isConditional(b))).flatMap((rule) => {
      const [source, destination] = [stringOf(this.#at(rule, "source")), this.#at(rule, "destination")];
      const base = keyOf(this.#at(rule, "basePath")) === "false" ? "" : stringOf(this.#at(config, "basePath")) ?? "";
      const url = (withHoles(destination).startsWith("/") ? base : "") + urlOf(destination);
      if (!source) return [];
      return Object.assign(patternRule(base + source, isConditional(rule) ? HOLE : url), {
        isFirst: first.includes(rule),
      });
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
    if (!/^\/(?!\/)/.test(path)) return request;
    const above = configs.filter((config) => request.stack.some(({ file }) => isWithin(file, parentOf(config))));
    const rule = above.values()
      .flatMap((file) => rules.getOrInsertComputed(file, () => new Rules(file, evaluator).all()))
      .find((one) => one(path) !== undefined);
    const rewritten = rule?.(path);
    return { ...request, rewritten, ...rule?.isFirst && rewritten !== HOLE && { url: rewritten } };
  });
}
