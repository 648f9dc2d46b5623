import { useEffect, useMemo } from "preact/hooks";
import type { Method, Params, Result } from "../backend/backend.ts";
import { type Answer, liveAnswer } from "./answer.ts";
import { useApp } from "./app.ts";

/** The server's answer to a request, which follows edits to the work tree. Without parameters nothing is asked. */
export function useAnswer<M extends Method>(
  method: M,
  params: Params<M> & object | undefined,
  trigger?: () => unknown,
): Answer<Result<M>> {
  const { backend, graph } = useApp();
  const live = useMemo(
    () => liveAnswer(backend, method, () => params, () => [graph.revision.value, trigger?.()]),
    [method, JSON.stringify(params)],
  );
  useEffect(() => live.stop, [live]);
  return live.answer.value;
}
