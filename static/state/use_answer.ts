import { useEffect, useMemo } from "preact/hooks";
import type { Method, Params, Result } from "../backend/backend.ts";
import { type Answer, liveAnswer } from "./answer.ts";
import { useApp } from "./app.ts";

/**
 * The server's answer to a request. It is asked again when `trigger` changes, by default after any edit. Without
 * parameters nothing is asked.
 */
export function useAnswer<M extends Method>(
  method: M,
  params: Params<M> & object | undefined,
  trigger?: () => unknown,
): Answer<Result<M>> {
  const { backend, graph } = useApp();
  const live = useMemo(
    () => liveAnswer(backend, method, () => params, trigger ?? (() => graph.revision.value)),
    [method, JSON.stringify(params)],
  );
  useEffect(() => live.stop, [live]);
  return live.answer.value;
}
