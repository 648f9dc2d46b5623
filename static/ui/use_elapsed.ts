import { useLayoutEffect, useState } from "preact/hooks";

/** Whether a wait is over. It starts again when one of `causes` changes, and never ends without a length. */
export function useElapsed(milliseconds: number | undefined, causes: unknown[]): boolean {
  const [elapsed, setElapsed] = useState(false);
  useLayoutEffect(() => {
    setElapsed(false);
    if (milliseconds === undefined) return;
    const timer = setTimeout(() => setElapsed(true), milliseconds);
    return () => clearTimeout(timer);
  }, causes);
  return elapsed;
}
