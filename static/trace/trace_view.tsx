import { ArrowUpDown, X } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { type TraceEnds, traceTitle } from "../../lib/protocol/flow.ts";
import { useApp } from "../state/app.ts";
import { tracePointer } from "../state/pointers.ts";
import { useAnswer } from "../state/use_answer.ts";
import { Awaited } from "../ui/awaited.tsx";
import { Button } from "../ui/button.tsx";
import { FoldScope } from "../ui/folds.tsx";
import { EndPicker } from "./end_picker.tsx";
import { TraceSteps } from "./trace_figure.tsx";

/** The trace that is open on the selection, and lit on the map. `Moves.trace` opens it. */
export function TraceView({ from, to }: TraceEnds): JSX.Element {
  const { moves } = useApp();
  const answer = useAnswer("trace", { from, to });
  useEffect(() => {
    if (answer.value) moves.updatePointer(tracePointer({ from, to }, answer.value.paths));
  }, [answer.value]);
  return (
    <section class="trace" aria-label="Trace">
      <header>
        <h3>{traceTitle({ from, to })}</h3>
        {to && (
          <>
            <Button icon={ArrowUpDown} label="Swap the ends" onClick={() => moves.trace({ from: to, to: from })} />
            <Button icon={X} label="Remove the other end" onClick={() => moves.trace({ from })} />
          </>
        )}
      </header>
      <EndPicker onPick={(end) => moves.trace({ from, to: end })} />
      <FoldScope name={`${from} ${to}`}>
        <Awaited answer={answer}>{(trace) => <TraceSteps trace={trace} />}</Awaited>
      </FoldScope>
    </section>
  );
}
