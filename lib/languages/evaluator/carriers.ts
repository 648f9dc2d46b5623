import { lineageOf, someInstance } from "./classes.ts";
import type { Evaluator } from "./evaluator.ts";
import type { Slots } from "./scope.ts";
import { itemsOf } from "./options.ts";
import { NOTHING, type Value } from "./values.ts";

const MAX_DEPTH = 4;

/**
 * Finds the values through which other code may make a request, add a route or call a service: clients, routers and
 * their wrappers. A function whose own requests are known in full is none, so the files that use it need no reading.
 */
export class Carriers {
  readonly #known = new Map<object, boolean>();

  constructor(private readonly evaluator: Evaluator) {}

  /**
   * The names of such values in a file. Those of a CommonJS module, and a default export, are all `default`.
   * Where a file has no list of exports, `passesOn` says whether what it imports counts as well.
   */
  namesIn(file: string, passesOn: boolean): string[] {
    const { program, scope } = this.evaluator.module(file) ?? {};
    if (!program || !scope) return [];
    const imported = new Set(
      program.body.flatMap((node) =>
        node.kind === "declare" && node.value.kind === "import" && node.target.kind === "name" ? [node.target.name] : []
      ),
    );
    const own = program.exports?.map(([name]) => name) ??
      [...scope.keys()].filter((name) => passesOn || !imported.has(name));
    const carries = (name: string): boolean =>
      this.#carries(this.evaluator.calls.bounded(file, () => this.evaluator.exported(file, name) ?? NOTHING), 0);
    return [...new Set([...own, "default"])].filter(carries);
  }

  #carries(value: Value, depth: number): boolean {
    if (value.type === "native") return true;
    if (depth > MAX_DEPTH || !/^(oneOf|list|object|function|class|module)$/.test(value.type)) return false;
    const key = value.type === "function" && !value.stack ? value.node : value;
    const known = this.#known.get(key);
    if (known !== undefined) return known;
    this.#known.set(key, false);
    const carries = this.#isCarrier(value) || this.#partsOf(value).some((part) => this.#carries(part, depth + 1));
    this.#known.set(key, carries);
    return carries;
  }

  #isCarrier(value: Value): boolean {
    if (value.type === "module") return true;
    if (value.type !== "function") return false;
    const { hasEffects, needsArguments, callsSupplied } = this.evaluator.calls.summaryOf(value);
    // A subclass, or the call that made the function, may give it another path.
    return callsSupplied ||
      (hasEffects && (needsArguments || value.stack !== undefined || value.owner?.type === "class"));
  }

  #partsOf(value: Value): Value[] {
    const valuesOf = (slots: Slots): Value[] => slots.all().map(([, one]) => one);
    switch (value.type) {
      case "oneOf":
      case "list":
        return itemsOf(value);
      case "object":
        return [value.base ?? NOTHING, value.class ?? NOTHING, ...valuesOf(value.fields)];
      case "function":
        return [this.evaluator.calls.summaryOf(value).result];
      case "class": {
        const instance = someInstance(value, this.evaluator);
        const own = lineageOf(value)
          .flatMap(({ members, bases }) => [...bases.filter(({ type }) => type === "native"), ...valuesOf(members)]);
        return [...own, ...instance?.type === "object" ? valuesOf(instance.fields) : []];
      }
      default:
        return [];
    }
  }
}
