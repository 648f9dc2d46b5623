import { compareText } from "../../../text/words.ts";
import type { Violation } from "../../../protocol/changes.ts";
import type { Dependencies, Dependency } from "./dependencies.ts";
import { fill, Matcher } from "./matcher.ts";
import type { Rule, RuleSet } from "./rule_set.ts";

const SEVERITIES = ["error", "warn", "info"];

type Pair = [from: string, to: string];

/** Finds where one graph breaks rules. */
class Checker {
  readonly #matcher: Matcher;
  readonly #dependencies: Dependency[];
  readonly #dependents: Map<string, Dependency[]>;

  constructor(private readonly all: Dependencies) {
    this.#matcher = new Matcher(all);
    this.#dependencies = [...all.values()].flat();
    this.#dependents = Map.groupBy(this.#dependencies, ({ to }) => to);
  }

  forbidden(rule: Rule): Pair[] {
    if (rule.to.reachable !== undefined) return rule.to.reachable ? this.#reaching(rule) : this.#unreached(rule);
    if (rule.module || rule.from.orphan !== undefined) return this.#modules((id) => this.#isForbiddenModule(rule, id));
    return this.#edges((dependency) => this.#matcher.dependency(rule, dependency));
  }

  notAllowed(rules: Rule[]): Pair[] {
    return this.#edges((dependency) =>
      rules.length > 0 && !rules.some((rule) => this.#matcher.dependency(rule, dependency))
    );
  }

  required(rule: Rule): Pair[] {
    const { module = {}, to } = rule;
    const reaching = new Set(to.reachable ? this.#reaching({ ...rule, from: module }).map(([from]) => from) : []);
    return this.#modules((id) => {
      const groups = this.#matcher.groups(module, id);
      const paths = [id, ...this.all.get(id)?.map(({ to }) => to) ?? []];
      return groups !== undefined && !reaching.has(id) && !paths.some((path) => this.#matcher.path(to, path, groups));
    });
  }

  #edges(breaks: (dependency: Dependency) => boolean): Pair[] {
    return this.#dependencies.filter(breaks).map(({ from, label }) => [from, label]);
  }

  #modules(breaks: (id: string) => boolean): Pair[] {
    return [...this.all.keys()].filter(breaks).map((id) => [id, id]);
  }

  #isForbiddenModule({ module, from }: Rule, id: string): boolean {
    const dependents = new Set(this.#dependents.get(id)?.map(({ from }) => from));
    if (!module) {
      return from.orphan === (dependents.size === 0 && this.all.get(id)?.length === 0) &&
        this.#matcher.path(from, id, []);
    }
    const { numberOfDependentsLessThan: below, numberOfDependentsMoreThan: above } = module;
    const amount = [...dependents].filter((dependent) => this.#matcher.path(from, dependent, [])).length;
    return (below ?? above) !== undefined && this.#matcher.path(module, id, []) && amount < (below || Infinity) &&
      amount > (above || -1);
  }

  /** The modules that meet a rule's `from`, in sets for which its `to` means the same. */
  #starts({ from, to }: Rule): { starts: string[]; isTarget(path: string): boolean }[] {
    const matching = [...this.all.keys()].flatMap((id) => {
      const groups = this.#matcher.groups(from, id);
      return groups ? [{ id, groups }] : [];
    });
    const sets = Map.groupBy(matching, ({ groups }) => fill(`${to.path}\0${to.pathNot}`, groups));
    return [...sets.values()].map((set) => ({
      starts: set.map(({ id }) => id),
      isTarget: (path) => this.#matcher.path(to, path, set[0].groups),
    }));
  }

  /** Each start that reaches a target, with the nearest one. Every such pair could be millions. */
  #reaching(rule: Rule): Pair[] {
    return this.#starts(rule).flatMap(({ starts, isTarget }) => {
      const nearest = new Map<string, string>();
      const reach = (to: string, target?: string): void => {
        for (const { from, label } of this.#dependents.get(to) ?? []) {
          if (!nearest.has(from) && from !== (target ?? label)) nearest.set(from, target ?? label);
        }
      };
      for (const to of this.#dependents.keys()) if (isTarget(to)) reach(to);
      for (const [id, target] of nearest) reach(id, target);
      return starts.flatMap((id): Pair[] => nearest.has(id) ? [[id, nearest.get(id) ?? id]] : []);
    });
  }

  #unreached(rule: Rule): Pair[] {
    return this.#starts(rule).flatMap(({ starts, isTarget }) => {
      const reached = new Set(starts);
      for (const id of reached) for (const { to } of this.all.get(id) ?? []) reached.add(to);
      return this.#modules((id) => !reached.has(id) && isTarget(id));
    });
  }
}

/** Every violation once, gravest first. */
export function violationsOf(dependencies: Dependencies, rules: RuleSet): Violation[] {
  const checker = new Checker(dependencies);
  const found = new Map<string, Violation>();
  function note({ name, severity, comment }: Pick<Rule, "name" | "severity" | "comment">, find: () => Pair[]): void {
    if (severity === "ignore") return;
    for (const [from, to] of find()) {
      found.set(`${name}\0${from}\0${to}`, { rule: name, severity, from, to, ...comment && { comment } });
    }
  }
  for (const rule of rules.forbidden) note(rule, () => checker.forbidden(rule));
  for (const rule of rules.required) note(rule, () => checker.required(rule));
  note({ name: "not-in-allowed", severity: rules.allowedSeverity }, () => checker.notAllowed(rules.allowed));
  const rank = ({ severity }: Violation): number => SEVERITIES.indexOf(severity);
  const sorted = [...found].sort(([a, left], [b, right]) => rank(left) - rank(right) || compareText(a, b));
  return sorted.map(([, violation]) => violation);
}
