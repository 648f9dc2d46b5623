import { stronglyConnected } from "../../../protocol/cycles.ts";
import { isWithin, parentOf } from "../../../protocol/paths.ts";
import type { Dependencies, Dependency } from "./dependencies.ts";
import type { Rule, Step } from "./rule_set.ts";

interface Cycles {
  /** The strongly connected component of each module. */
  componentOf: Map<string, string[]>;
  /** The components with a dependency that the rule's `via` asks for. */
  marked: Set<string[] | undefined>;
}

function agrees(wanted: boolean | undefined, actual: () => boolean): boolean {
  return wanted === undefined || wanted === actual();
}

/**
 * Judges the conditions of dependency-cruiser's rules. Its own validator runs only within a full cruise of files on
 * disk, which cannot follow each edit or look at another revision.
 */
export class Matcher {
  readonly #patterns = new Map<string, RegExp>();
  readonly #cycles = new Map<string, Cycles>();

  constructor(private readonly all: Dependencies) {}

  /** What `$1` and so on stand for when a path meets a condition, or nothing if it does not. */
  groups(condition: Step, path: string): string[] | undefined {
    if (!this.path(condition, path, [])) return undefined;
    const match = condition.path ? this.#compile(condition.path, []).exec(path) : null;
    return match && match.length > 1 ? match.filter((group) => group !== undefined) : [];
  }

  path({ path, pathNot }: Step, text: string, groups: string[]): boolean {
    return (!path || this.#compile(path, groups).test(text)) &&
      (!pathNot || !this.#compile(pathNot, groups).test(text));
  }

  dependency({ from, to }: Rule, dependency: Dependency): boolean {
    const groups = this.groups(from, dependency.from);
    const [here, there] = [parentOf(dependency.from), parentOf(dependency.to)];
    return groups !== undefined && this.#step(to, dependency, groups) &&
      agrees(to.couldNotResolve, () => dependency.origins[0] === "unknown") &&
      agrees(to.dynamic, () => dependency.types.includes("dynamic-import")) &&
      agrees(to.moreThanOneDependencyType, () => dependency.origins.length > 1) &&
      (to.ancestor === undefined || !["core", "unknown"].includes(dependency.origins[0])) &&
      agrees(to.ancestor, () => here !== there && isWithin(here, there)) &&
      agrees(to.circular, () => this.#isCircular(to, dependency, groups));
  }

  #step(step: Step, { to, types }: Dependency, groups: string[]): boolean {
    const hasAny = (wanted: string[]): boolean => wanted.some((type) => types.includes(type));
    return this.path(step, to, groups) && (!step.dependencyTypes || hasAny(step.dependencyTypes)) &&
      !hasAny(step.dependencyTypesNot ?? []);
  }

  #isCircular(to: Rule["to"], dependency: Dependency, groups: string[]): boolean {
    const every: Step = { pathNot: to.viaNot, ...to.viaOnly };
    const some: Step = { pathNot: to.viaSomeNot, ...to.via };
    if (!this.#step(every, dependency, groups)) return false;
    const key = fill(JSON.stringify([every, some]), groups);
    const { componentOf, marked } = this.#cycles.getOrInsertComputed(key, () => this.#findCycles(every, some, groups));
    const component = componentOf.get(dependency.from);
    return component === componentOf.get(dependency.to) && marked.has(component);
  }

  #findCycles(every: Step, some: Step, groups: string[]): Cycles {
    const steps = (from: string): Dependency[] =>
      this.all.get(from)?.filter((step) => this.#step(every, step, groups)) ?? [];
    const components = stronglyConnected(this.all.keys(), (from) => steps(from).map(({ to }) => to));
    const componentOf = new Map(components.flatMap((component) => component.map((id) => [id, component])));
    const marked = components.filter((component) =>
      component.flatMap(steps).some((step) => componentOf.get(step.to) === component && this.#step(some, step, groups))
    );
    return { componentOf, marked: new Set(marked) };
  }

  #compile(source: string, groups: string[]): RegExp {
    return this.#patterns.getOrInsertComputed(fill(source, groups), (filled) => new RegExp(filled));
  }
}

/** A group is part of a path, so a folder called `[id]` must match only itself. */
export function fill(source: string, groups: string[]): string {
  if (groups.length === 0) return source;
  return source.replace(/\$(\d)/g, (mark, index) => index < groups.length ? RegExp.escape(groups[index]) : mark);
}
