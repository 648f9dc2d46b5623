import { computed, type ReadonlySignal } from "@preact/signals";

/** A computed value that notifies its readers only when its JSON changes. */
export function stable<Value>(compute: () => Value): ReadonlySignal<Value> {
  let last: { json: string | undefined; value: Value } | undefined;
  return computed(() => {
    const value = compute();
    const json = JSON.stringify(value);
    if (!last || last.json !== json) last = { json, value };
    return last.value;
  });
}
