import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { coalesce } from "../../lib/async/serial.ts";
import { messageOf } from "../../lib/text/words.ts";
import type { Backend, Method, Params, Result } from "../backend/backend.ts";

/** Neither field is set while the first answer is on its way. */
export interface Answer<Value> {
  value?: Value;
  error?: string;
}

interface LiveAnswer<Value> {
  answer: ReadonlySignal<Answer<Value>>;
  stop(): void;
}

/**
 * Asks the server, and asks again when the parameters or `trigger` change or the connection returns. The last answer
 * stays up while the same question is asked again. Without parameters nothing is asked.
 */
export function liveAnswer<M extends Method>(
  backend: Backend,
  method: M,
  params: () => Params<M> & object | undefined,
  trigger: () => unknown,
): LiveAnswer<Result<M>> {
  const key = computed(() => JSON.stringify(params()));
  const cause = computed(trigger);
  const last = signal<Answer<Result<M>> & { key?: string }>({});
  const ask = coalesce(async () => {
    const [asked, given] = [key.peek(), params()];
    if (!given) return;
    const outcome = await backend.request(method, given).then(
      (value) => ({ value }),
      (error) => ({ error: messageOf(error) }),
    );
    if (backend.connection.peek() === "open") last.value = { ...outcome, key: asked };
  });
  const stop = effect(() => {
    // Reading the last two makes the effect run again when they change.
    const [connection] = [backend.connection.value, key.value, cause.value];
    if (connection === "open") ask();
  });
  return { answer: computed(() => last.value.key === key.value ? last.value : {}), stop };
}
